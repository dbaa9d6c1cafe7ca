import { html, nothing } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { messageOf } from '../../packages/core/errors.ts';
import { isPythonName } from '../../packages/core/script-name.ts';
import { arenaCommand } from '../../packages/core/shell.ts';
import { hashOfSources } from '../../packages/core/source-hash.ts';
import { SessionElement } from '../app/session-element.ts';
import type { Session, Visitor } from '../app/session.ts';
import { fieldStyles } from '../editor/fields.ts';
import { link } from '../panels/parts.ts';
import { memoizeLast } from '../panels/throttle.ts';
import type { Playback } from '../playback/playback.ts';
import type { ReplayFile } from '../playback/track.ts';
import { download } from '../ui/files.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { latinKey } from '../ui/key-name.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-bot-sheet.ts';
import type { ArenaBotSheet } from './arena-bot-sheet.ts';
import './arena-bot-source.ts';
import type { ArenaBotSource } from './arena-bot-source.ts';
import { challengeOf, CHALLENGES } from './challenges.ts';
import { botFile, botInFile, readText, scenarioName, verifyCommand } from './files.ts';
import { mayHoldBots } from './load-workshop.ts';
import { overlayOf } from './overlay.ts';
import { findSource, projectInLink, starter, type Project } from './project.ts';
import { commandLine, strip, verdictStrip, winRate } from './results.ts';
import type { BotCode, MatchSetup } from './run/bot-job.ts';
import { text } from './strings.ts';
import { stripStyles, workshopStyles } from './styles.ts';
import { SEED_COUNT, Workshop } from './workshop.ts';

// These outlive the element, which is gone while the workshop is closed.
const workshop = new Workshop();
const { draft, live } = workshop;
let lastVisitor: Visitor | undefined;

addEventListener('beforeunload', (event) => draft.isAllStored || event.preventDefault());

/** The file may be a stranger's, so it waits to be run like a link's bot. */
export async function openBotFile(file: File): Promise<void> {
  if (isPythonName(file.name)) {
    const command = arenaCommand(
      'record',
      '--save',
      9,
      '--strategy',
      `bot=${file.name}`,
      '--use',
      '0=bot',
      '-o',
      'match.rpl',
    );
    return workshop.showNotice({ message: () => text().pythonFile, command });
  }
  try {
    const setup = draft.now.team === undefined ? starter() : draft.now;
    draft.start({ ...setup, bots: [await botInFile(file)], isHeld: true });
  } catch (error) {
    workshop.showNotice({ message: () => messageOf(error) });
  }
}

function receive(visitor: Visitor | undefined): void {
  if (visitor === lastVisitor) return;
  lastVisitor = visitor;
  if (!visitor) return draft.endVisit();
  if ('link' in visitor) {
    const project = projectInLink(visitor.link);
    return project ? draft.visit(project, visitor.link) : workshop.showNotice({ message: () => text().badLink });
  }
  const { name, source, replay } = visitor.file;
  const { scenario, seed } = replay.header;
  const project = { bots: visitor.bots, scenario: JSON.stringify(scenario), seed, isHeld: true };
  draft.visit(project, `${source.sizeBytes}:${name}`);
}

/** Whether a bot's source is not the one that played this replay. */
const isEdited = memoizeLast((bots: readonly BotCode[], { replay }: ReplayFile) =>
  bots.some(({ name, files }) =>
    replay.header.strategies.some(
      (stamp) => stamp.name === name && stamp.hash !== hashOfSources(files.map((file) => file.text)),
    ),
  ),
);

/** The pane beside the match in which a bot is written. */
@customElement('arena-workshop')
export class ArenaWorkshop extends SessionElement {
  static override styles = [sharedStyles, fieldStyles, stripStyles, workshopStyles];

  @query('arena-bot-source') private source!: ArenaBotSource;
  @query('arena-bot-sheet') private sheet!: ArenaBotSheet;
  #hasSettled = false;
  /** What the overlay was last made from. */
  #overlaid: unknown[] = [];

  protected override signals() {
    return [...super.signals(), workshop];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.#onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.#onKey);
    workshop.stop();
    live.follow(undefined, undefined);
    this.session.playback?.setOverlay(undefined);
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(): void {
    const { session } = this;
    const { playback, visitor } = session;
    receive(visitor);
    session.bots = workshop.releasedBots;
    live.follow(workshop.releasedBots, playback);
    if (this.#hasSettled || session.loading !== undefined) return;
    this.#hasSettled = true;
    if (!visitor && !session.failure && !playback?.replay.header.strategies.length) this.#preview();
  }

  protected override updated(): void {
    const { playback } = this.session;
    const { bots } = draft.now;
    const inputs = [playback, playback?.file, bots, live.file, live.survey, live.answer, live.isStale, live.side];
    if (!playback || inputs.every((input, index) => input === this.#overlaid[index])) return;
    this.#overlaid = inputs;
    playback.setOverlay(
      overlayOf(playback, live, isEdited(bots, playback.file), (source, strategy) => {
        const place = findSource(bots, source, strategy);
        return place && link(text().showLine(source), () => this.source.goTo(place));
      }),
    );
  }

  protected override render() {
    const { session } = this;
    const { verdict } = workshop;
    return html`${this.#top()}
      <arena-bot-source .session=${session} .workshop=${workshop}></arena-bot-source>
      <div role="alert">${this.#notices()}</div>
      ${winRate(workshop, (seed) => this.#openSeed(seed))}
      <div role="status">
        ${verdict && verdict.file === session.playback?.file ? verdictStrip(verdict.file, verdict.verdict) : nothing}
      </div>
      ${this.#status(session)} ${workshop.releasedBots ? this.#buttons() : nothing}
      <arena-bot-sheet
        .workshop=${workshop}
        @started=${() => this.#preview()}
        @bot-file=${({ detail }: CustomEvent<File>) => openBotFile(detail)}
        @scenario-file=${({ detail }: CustomEvent<File>) => this.#openScenario(detail)}
      ></arena-bot-sheet>`;
  }

  #top() {
    const project = draft.now;
    const words = text();
    const current = challengeOf(project);
    const steps = CHALLENGES.map((challenge, index) => {
      const isWon = workshop.hasWon(challenge);
      const label = words.challenge(index + 1, challenge[preferences.language].title, isWon);
      return html`<button
        class=${isWon ? 'won' : ''}
        aria-label=${label}
        title=${label}
        aria-current=${challenge === current ? 'step' : nothing}
        @click=${() => this.#choose({ ...challenge, team: 0 })}
      >
        ${isWon ? icon('check') : index + 1}
      </button>`;
    });
    const own = ownScenarioOf(project);
    if (own) {
      const label = scenarioName(own) ?? words.scenario;
      steps.push(
        html`<button
          aria-label=${label}
          title=${label}
          aria-current=${current ? nothing : 'step'}
          @click=${() => this.#choose(own)}
        >
          ${icon('file')}
        </button>`,
      );
    }
    const { title, lesson } = current?.[preferences.language] ?? {
      title: scenarioName(project) ?? words.scenario,
      lesson: project.team === undefined ? words.recordedScenario : words.ownScenario(project.team),
    };
    const parts = lesson.split('`').map((part, index) => (index % 2 === 0 ? part : html`<code>${part}</code>`));
    return html`<div class="top">
      <div class="row">
        ${workshop.canRun ? html`<div class="ladder" role="group" aria-label=${words.ladder}>${steps}</div>` : nothing}
        <h2 class="grow ellipsis" title=${title}>${title}</h2>
        ${iconButton('open', words.open, () => this.sheet.show('open'))}
        ${workshop.canRun ? iconButton('download', words.share, () => this.sheet.show('share')) : nothing}
        ${iconButton('close', words.close, () => this.session.setWorkshop(false))}
      </div>
      <p class="lesson">${parts}</p>
    </div>`;
  }

  #notices() {
    const { notice } = workshop;
    const save = html`<button @click=${() => download(botFile(draft.now))}>${text().download}</button>`;
    const dismiss = iconButton('close', text().dismiss, () => workshop.showNotice(undefined));
    return [
      notice ? strip('warning', 'warning', notice.message(), dismiss, commandLine(notice.command)) : nothing,
      draft.isAllStored ? nothing : strip('warning', 'warning', text().notSaved, save),
    ];
  }

  #status({ playback, loading }: Session) {
    const words = text();
    const { running } = workshop;
    const project = draft.now;
    const report = playback && mayHoldBots(playback.file) ? playback.file : undefined;
    if (!workshop.canRun) {
      const isProgram = project.bots.some(({ kind }) => kind === 'program');
      return strip(
        'held',
        'file',
        isProgram ? words.program : words.python,
        commandLine(verifyCommand(report?.name ?? 'report.zip', project)),
      );
    }
    if (project.isHeld) {
      const release = () => (report ? workshop.verify(report) : this.#run());
      return strip(
        'held',
        'bolt',
        words.held,
        html`<button class="primary" ?disabled=${loading !== undefined} @click=${release}>${words.release}</button>`,
      );
    }
    if (running) return strip('', 'dots', running.progress ? words.playing(running.progress.round) : words.starting);
    if (!playback || !live.file) return strip('', 'play', words.otherMatch);
    if (live.isStale) return strip('', 'dots', live.busy ? words.asking : words.stale);
    return this.#changes(playback) ?? this.#outcome(playback, project);
  }

  /** Undefined while the bot is the one that played, and would play as it did. */
  #changes(playback: Playback) {
    const words = text();
    const { survey } = live;
    if (!survey || (survey.differing === 0 && !isEdited(draft.now.bots, playback.file))) return undefined;
    const { asked, differing, differences, stoppedIn } = survey;
    const cut = stoppedIn === undefined ? '' : words.stoppedIn(stoppedIn);
    if (differing === 0) return strip('', 'check', cut || words.same(asked));
    const showNext = () => {
      const { round, unit } = differences.find((each) => each.round > playback.round) ?? differences[0];
      return playback.show({ round, selection: { kind: 'unit', id: unit }, side: playback.moment.side });
    };
    const playOn = html`<button title=${words.playOnHint} @click=${() => workshop.playOn(this.session)}>
      ${icon('fork')}${words.playOn}
    </button>`;
    const summary = html`${words.differs(differing, asked)} ${cut} ${link(words.nextDifference, showNext)}`;
    return strip('changed', 'edit', summary, playOn);
  }

  #outcome({ replay, file, selectedUnit, playing }: Playback, project: Project) {
    const words = text();
    const hint = selectedUnit === undefined ? words.selectHint : playing ? words.pauseHint : words.editHint;
    const challenge = challengeOf(project);
    if (!challenge || file !== workshop.played) return strip('', 'edit', hint);
    if (replay.result.winner !== project.team) return strip('', 'edit', html`<strong>${words.notWon}</strong> ${hint}`);
    const next = CHALLENGES[CHALLENGES.indexOf(challenge) + 1];
    const onward =
      next && html`<button @click=${() => this.#choose({ ...next, team: 0 })}>${words.next}${icon('arrow')}</button>`;
    return strip('good', 'trophy', html`<strong>${words.won(replay.result.rounds)}</strong>`, onward);
  }

  #buttons() {
    const words = text();
    const { running } = workshop;
    const file = this.session.playback?.file;
    const setSeed = ({ target }: Event) => draft.change({ seed: (target as HTMLInputElement).value });
    const verify =
      file &&
      mayHoldBots(file) &&
      html`<button title=${words.verifyHint} @click=${() => workshop.verify(file)}>${words.verify}</button>`;
    return html`<div class="row buttons ${verify ? 'crowded' : ''}">
      <button class="primary" title="${words.run} (Ctrl+Enter)" @click=${() => this.#run()}>
        ${icon('play')}${words.run}
      </button>
      ${verify || nothing}
      <button @click=${() => workshop.playSeeds()}>${words.playSeeds(SEED_COUNT)}</button>
      <button class="stop" aria-label=${words.stop} ?disabled=${!running && !live.busy} @click=${() => workshop.stop()}>
        ${icon('stop')}<span>${words.stop}</span>
      </button>
      <label class="muted"
        >${words.seed}<input placeholder="1" spellcheck="false" .value=${draft.now.seed} @input=${setSeed}
      /></label>
    </div>`;
  }

  #run(): void {
    if (workshop.canRun) void workshop.run(this.session);
  }

  /** Shows the match paused at its start, unless the bot is still waiting for the user's word. */
  #preview(): void {
    if (workshop.releasedBots) void workshop.run(this.session, { thenPlay: false });
  }

  #choose({ scenario, team }: Omit<MatchSetup, 'seed'>): void {
    draft.change({ scenario, team, own: ownScenarioOf(draft.now) });
    this.#preview();
  }

  #openSeed(seed: string): void {
    draft.change({ seed });
    this.#run();
  }

  async #openScenario(file: File): Promise<void> {
    try {
      draft.change({ scenario: await readText(file), team: draft.now.team ?? 0 });
      this.#preview();
    } catch (error) {
      workshop.showNotice({ message: () => messageOf(error) });
    }
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && latinKey(event).toLowerCase();
    if (key !== 'enter' && key !== 's') return;
    event.preventDefault();
    if (key === 's') download(botFile(draft.now));
    else if (!draft.now.isHeld) this.#run();
  };
}

function ownScenarioOf(project: Project): Project['own'] {
  return challengeOf(project) ? project.own : { scenario: project.scenario, team: project.team };
}
