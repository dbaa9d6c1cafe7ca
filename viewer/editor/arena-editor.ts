import { html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { arenaCommand } from '../../packages/core/shell.ts';
import type { MatchInput } from '../../packages/engine/match-input.ts';
import { strategiesUsed } from '../../packages/tools/replay-input.ts';
import { bytesOrigin } from '../app/replay-files.ts';
import { SessionElement } from '../app/session-element.ts';
import { download } from '../ui/download.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-editor-board.ts';
import type { ArenaEditorBoard } from './arena-editor-board.ts';
import './arena-editor-form.ts';
import './arena-start-sheet.ts';
import type { ArenaStartSheet } from './arena-start-sheet.ts';
import './arena-yaml.ts';
import type { ArenaYaml } from './arena-yaml.ts';
import { editorStyles } from './editor-styles.ts';
import { fieldStyles } from './fields.ts';
import { answerKey, KEY_GROUPS } from './keys.ts';
import { recallDraft } from './model/draft-store.ts';
import { Draft } from './model/draft.ts';
import { mirrored } from './model/mirror.ts';
import { BLANK, versionOfFile, versionOfReplay, versionOfText } from './model/starts.ts';
import { TOOL_NAMES, TOOLS } from './model/strokes.ts';
import { Workbench } from './model/workbench.ts';
import type { Recorded } from './run/job.ts';
import { progressStyles, progressView, Recorder } from './run/recorder.ts';
import { strategyFlags } from './run/strategy-flags.ts';
import { text } from './strings.ts';

// These outlive the element, which is gone while the match that it ran is watched.
const bench = new Workbench(new Draft(recallDraft() ?? { now: versionOfText(BLANK), past: [] }));
const { draft } = bench;

addEventListener('beforeunload', (event) => draft.isKept || event.preventDefault());

export async function openScenario(file: File): Promise<void> {
  bench.start(await versionOfFile(file));
}

/** The scenario editor. */
@customElement('arena-editor')
export class ArenaEditor extends SessionElement {
  static override styles = [sharedStyles, fieldStyles, progressStyles, editorStyles];

  readonly keyGroups = KEY_GROUPS;
  readonly #recorder = new Recorder();
  /** Shown in place of a run that needs a user's strategy. */
  @state() private command = '';
  @query('arena-editor-board') private board!: ArenaEditorBoard;
  @query('arena-start-sheet') private startSheet!: ArenaStartSheet;
  @query('arena-yaml') private yaml!: ArenaYaml;

  protected override signals() {
    return [this.session, bench, this.#recorder];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.#onKey);
  }

  protected override firstUpdated(): void {
    const header = this.session.playback?.replay.header;
    if (header && draft.now.text === BLANK && !draft.canUndo) bench.start(() => versionOfReplay(header));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.#onKey);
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
      <arena-yaml .bench=${bench}></arena-yaml>
      <arena-start-sheet .bench=${bench} .replayFile=${this.session.playback?.file}></arena-start-sheet>`;
  }

  #bar() {
    const words = text();
    const { busy } = this.#recorder;
    const mirror = (axis: 0 | 1) =>
      iconButton(
        axis === 0 ? 'mirror' : 'mirrorDown',
        words.mirror[axis],
        () => bench.edit((scenario) => mirrored(scenario, axis)),
        {
          disabled: draft.hasError,
        },
      );
    const setSeed = ({ target }: Event) => draft.setSeed((target as HTMLInputElement).value);
    return html`<div class="bar">
      <button class="quiet" aria-haspopup="dialog" @click=${() => this.startSheet.show()}>
        ${icon('file')}${words.startFrom}
      </button>
      <span class="rule"></span>
      ${iconButton('undo', words.undo, () => draft.undo(), { key: 'Ctrl+Z', disabled: !draft.canUndo })}
      ${iconButton('redo', words.redo, () => draft.redo(), { key: 'Ctrl+Y', disabled: !draft.canRedo })}
      <span class="rule"></span>
      ${mirror(0)} ${mirror(1)}
      <div class="outputs">
        <button class="quiet" title=${words.downloadYaml} aria-label=${words.downloadYaml} @click=${downloadScenario}>
          ${icon('download')}YAML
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
    const notice = (message: string, extra?: unknown) =>
      html`<div class="notice">${icon('warning')}<span>${message}</span>${extra}</div>`;
    const dismiss = iconButton('close', words.close, () => (this.command = ''));
    return [
      [bench.refusal, this.#recorder.problem, draft.isKept ? '' : words.notKept]
        .filter(Boolean)
        .map((message) => notice(message)),
      this.command ? notice(words.needsFiles, html`${dismiss}<code class="command">${this.command}</code>`) : nothing,
    ];
  }

  async #record(): Promise<Recorded | undefined> {
    const scenario = draft.settle()?.scenario;
    this.command = '';
    if (!scenario) {
      this.yaml.showProblem(draft.problems[0]);
      return undefined;
    }
    const input: MatchInput = { scenario, seed: draft.now.seed || '1', interventions: [], trace: 'auto' };
    const needed = draft.now.usersStrategies.filter((name) => strategiesUsed(input).has(name));
    if (needed.length === 0) return this.#recorder.record(() => ({ kind: 'record', input }));
    this.command = arenaCommand(
      'record',
      fileName('yaml'),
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
    if (recorded.result.rounds === 0 && recorded.result.outcome !== 'limit') return bench.refuse(text().noBattle);
    const isOpen = await session.open([bytesOrigin(recorded.bytes, fileName('rpl'))]);
    session.setEditing(false);
    if (isOpen) session.playback?.play();
  }

  async #downloadReplay(): Promise<void> {
    const recorded = await this.#record();
    if (recorded) download(new File([recorded.bytes], fileName('rpl')));
  }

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
  download(new File([draft.now.text], fileName('yaml'), { type: 'application/yaml' }));
}
