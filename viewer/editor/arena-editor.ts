import { html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { arenaCommand } from '../../packages/core/shell.ts';
import type { MatchInput } from '../../packages/engine/match-input.ts';
import { seedInComment, withRecordComment } from '../../packages/scenario/record-comment.ts';
import { strategiesUsed } from '../../packages/tools/replay-input.ts';
import { problemText } from '../../packages/words/problems.ts';
import { bytesOrigin } from '../app/replay-files.ts';
import { SessionElement } from '../app/session-element.ts';
import { download } from '../ui/files.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-editor-board.ts';
import type { ArenaEditorBoard } from './arena-editor-board.ts';
import './arena-editor-form.ts';
import './arena-scenario-text.ts';
import type { ArenaScenarioText } from './arena-scenario-text.ts';
import './arena-start-sheet.ts';
import type { ArenaStartSheet } from './arena-start-sheet.ts';
import { DraftStore } from './draft-store.ts';
import { editorStyles } from './editor-styles.ts';
import { fieldStyles } from './fields.ts';
import { answerKey, KEY_GROUPS } from './keys.ts';
import { Draft } from './model/draft.ts';
import { BLANK, SNAPSHOT, snapshotOfFile, snapshotOfReplay, snapshotOfText } from './model/snapshot.ts';
import { TOOL_NAMES, TOOLS } from './model/strokes.ts';
import { Workbench } from './model/workbench.ts';
import { strategyFlags, type Recorded } from './run/job.ts';
import { progressStyles, progressView, Recorder } from './run/recorder.ts';
import { text } from './strings.ts';

// These outlive the element, which is gone while the match that it ran is watched.
const store = new DraftStore('arena.draft', SNAPSHOT);
const draft = new Draft(store.recall() ?? { now: snapshotOfText(BLANK), past: [] }, store);
const bench = new Workbench(draft);

addEventListener('beforeunload', (event) => draft.isSaved || event.preventDefault());

export async function openScenario(file: File): Promise<void> {
  bench.start(await snapshotOfFile(file));
}

/** The scenario editor. */
@customElement('arena-editor')
export class ArenaEditor extends SessionElement {
  static override styles = [sharedStyles, fieldStyles, progressStyles, editorStyles];

  readonly keyGroups = KEY_GROUPS;
  readonly #recorder = new Recorder();
  /** Shown in place of a run that needs a user's strategy. */
  @state() private command = '';
  @state() private otherDrafts = 0;
  @query('arena-editor-board') private board!: ArenaEditorBoard;
  @query('arena-start-sheet') private startSheet!: ArenaStartSheet;
  @query('arena-scenario-text') private source!: ArenaScenarioText;

  protected override signals() {
    return [this.session, bench, this.#recorder];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.#onKey);
    addEventListener('storage', this.#countDrafts);
    this.#countDrafts();
  }

  protected override firstUpdated(): void {
    const header = this.session.playback?.replay.header;
    if (header && draft.now.text === BLANK && !draft.canUndo) bench.start(() => snapshotOfReplay(header));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.#onKey);
    removeEventListener('storage', this.#countDrafts);
    this.#recorder.cancel();
  }

  protected override render() {
    const tools = TOOL_NAMES.map((tool) =>
      iconButton(tool, text().tools[tool], () => bench.pickTool(tool), {
        key: TOOLS[tool],
        pressed: tool === bench.tool,
      }),
    );
    return html`<div class="top">
        ${this.#bar()}
        <div role="alert">${this.#notices()}</div>
      </div>
      <div class="tools" role="group" aria-label=${text().toolbox}>${tools}</div>
      <arena-editor-board .bench=${bench}></arena-editor-board>
      ${this.#recorder.busy ? html`<div class="job floating">${progressView(this.#recorder)}</div>` : nothing}
      <arena-editor-form .bench=${bench}></arena-editor-form>
      <arena-scenario-text .bench=${bench}></arena-scenario-text>
      <arena-start-sheet
        .bench=${bench}
        .replayFile=${this.session.playback?.file}
        @close=${this.#countDrafts}
      ></arena-start-sheet>`;
  }

  #bar() {
    const words = text();
    const { busy } = this.#recorder;
    const mirror = (axis: 0 | 1) =>
      iconButton(axis === 0 ? 'mirror' : 'mirrorDown', words.mirror[axis], () => bench.mirror(axis), {
        disabled: draft.hasError,
      });
    const format = draft.format.toUpperCase();
    const setSeed = ({ target }: Event) => draft.setSeed((target as HTMLInputElement).value);
    return html`<div class="bar">
      <button class="quiet" aria-haspopup="dialog" @click=${() => this.startSheet.show()}>
        ${icon('file')}${words.startFrom}
        ${this.otherDrafts > 0 ? html`<span class="badge">${words.draftCount(this.otherDrafts)}</span>` : nothing}
      </button>
      <span class="rule"></span>
      ${iconButton('undo', words.undo, () => draft.undo(), { key: 'Ctrl+Z', disabled: !draft.canUndo })}
      ${iconButton('redo', words.redo, () => draft.redo(), { key: 'Ctrl+Y', disabled: !draft.canRedo })}
      <span class="rule"></span>
      ${mirror(0)} ${mirror(1)}
      <div class="outputs">
        <button
          class="quiet"
          title=${words.downloadText(format)}
          aria-label=${words.downloadText(format)}
          @click=${downloadScenario}
        >
          ${icon('download')}${format}
        </button>
        <button
          class="quiet"
          title=${words.downloadReplay}
          aria-label=${words.downloadReplay}
          ?disabled=${busy}
          @click=${() => this.#downloadReplay()}
        >
          ${icon('download')}${words.replay}
        </button>
        <label class="muted"
          >${words.seed}<input placeholder="1" spellcheck="false" .value=${draft.now.seed} @input=${setSeed}
        /></label>
        <button class="primary" title="${words.run} (Ctrl+Enter)" ?disabled=${busy} @click=${() => this.#run()}>
          ${icon('play')}${words.run}
        </button>
      </div>
    </div>`;
  }

  #notices() {
    const words = text();
    const { error } = this.#recorder;
    const notice = (message: string, dismiss?: () => unknown, extra?: unknown) =>
      html`<div class="notice">
        ${icon('warning')}<span>${message}</span>${dismiss && iconButton('close', words.close, dismiss)}${extra}
      </div>`;
    const command = html`<code class="command">${this.command}</code>`;
    return [
      bench.notice ? notice(bench.notice, () => bench.showNotice('')) : nothing,
      error ? notice(problemText(error, preferences.language), () => this.#recorder.cancel()) : nothing,
      draft.isSaved ? nothing : notice(words.notSaved),
      this.command ? notice(words.needsFiles, () => (this.command = ''), command) : nothing,
    ];
  }

  async #record(): Promise<Recorded | undefined> {
    const scenario = draft.settle()?.scenario;
    this.command = '';
    if (!scenario) {
      this.source.showProblem(draft.problems[0]);
      return undefined;
    }
    const input: MatchInput = { scenario, seed: draft.now.seed || '1', interventions: [], trace: 'auto' };
    const needed = draft.now.usersStrategies.filter((name) => strategiesUsed(input).has(name));
    if (needed.length === 0) return this.#recorder.record(() => ({ kind: 'record', input }));
    this.command = arenaCommand(
      'record',
      fileName(draft.format),
      '--seed',
      input.seed,
      ...strategyFlags(needed),
      '-o',
      fileName('rpl'),
    );
    return undefined;
  }

  async #run(): Promise<void> {
    const { session } = this;
    const recorded = await this.#record();
    if (!recorded) return;
    if (recorded.result.rounds === 0 && recorded.result.outcome !== 'limit') return bench.showNotice(text().noBattle);
    const isOpen = await session.open([bytesOrigin(recorded.bytes, fileName('rpl'))]);
    session.setEditing(false);
    if (isOpen) session.playback?.play();
  }

  async #downloadReplay(): Promise<void> {
    const recorded = await this.#record();
    if (recorded) download(new File([recorded.bytes], fileName('rpl')));
  }

  readonly #countDrafts = (): void => {
    this.otherDrafts = store.others(draft.now.text).length;
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const zoom = (factor: number) => this.board.zoom(factor);
    answerKey(event, bench, { run: () => this.#run(), downloadScenario, zoom, escape: () => this.#escape() });
  };

  #escape(): void {
    if (this.#recorder.busy) this.#recorder.cancel();
    else if (bench.stroke) bench.cancelStroke();
    else bench.select(undefined);
  }
}

function fileName(ending: string): string {
  const words = draft.preview?.scenario.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['scenario'];
  return `${words.join('-').slice(0, 60).toWellFormed()}.${ending}`;
}

function downloadScenario(): void {
  draft.settle();
  const { text: written, usersStrategies } = draft.now;
  const [name, seed] = [fileName(draft.format), draft.now.seed || '1'];
  const used = draft.preview && strategiesUsed({ scenario: draft.preview.scenario, interventions: [] });
  const strategies = usersStrategies.filter((strategy) => used?.has(strategy));
  // Other programs refuse JSON with a comment, and the default seed needs none.
  const isPlain = draft.format === 'json' && seed === '1' && seedInComment(written) === undefined;
  const contents = isPlain ? written : withRecordComment(written, name, { seed, strategies });
  download(new File([contents], name, { type: `application/${draft.format}` }));
}
