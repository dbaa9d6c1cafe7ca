import { html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { unitState, type UnitState } from '../../../packages/core/figures.ts';
import { MOUNTAIN } from '../../../packages/core/grid.ts';
import { NO_UNIT, slotOf } from '../../../packages/core/units.ts';
import { describeOutcome } from '../../../packages/words/endings.ts';
import { Voice } from '../../../packages/words/voice.ts';
import { bytesOrigin } from '../../app/replay-files.ts';
import { SessionElement } from '../../app/session-element.ts';
import type { Playback } from '../../playback/playback.ts';
import type { ReplayFile } from '../../playback/track.ts';
import { download } from '../../ui/files.ts';
import { icon, iconButton } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { fieldStyles } from '../fields.ts';
import { HAS_ENGINE } from '../load-editor.ts';
import { progressStyles, progressView, Recorder } from '../run/recorder.ts';
import { effectiveChanges, forkCommand, forkName, plannedChange, planOf, recallWhatIf, saveWhatIf } from './plan.ts';
import type { Change, ForkPlan, WhatIf } from './plan.ts';
import { refusalText, text } from './strings.ts';
import { whatIfStyles } from './styles.ts';
import { describeChange, unitForm, valueBefore } from './unit-form.ts';

/** Gathers changes to the units of the round on show, and opens their fork beside the original. */
@customElement('arena-what-if')
export class ArenaWhatIf extends SessionElement {
  static override styles = [sharedStyles, fieldStyles, progressStyles, whatIfStyles];

  @state() private copied = '';
  @query('section') private sheet!: HTMLElement;
  readonly #recorder = new Recorder();
  readonly #whatIfs = new WeakMap<ReplayFile, WhatIf>();
  /** The changes that the board was last told to draw. */
  #drawn = '';
  /** The unit that a click on a free cell moves. */
  #movableUnit?: number;

  protected override signals() {
    return [...super.signals(), this.#recorder];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#recorder.cancel();
    this.session.playback?.setPlanned([]);
  }

  get #playback(): Playback {
    return this.session.playback!;
  }

  /** The fork that this panel has made, while it is on show beside its source. */
  get #fork(): { source: ReplayFile; file: ReplayFile; round: number } | undefined {
    const [source, file] = this.#playback.files;
    const round = file?.name === forkName(source) ? this.#whatIfOf(source).forkRound : undefined;
    return round === undefined ? undefined : { source, file, round };
  }

  get #whatIf(): WhatIf {
    return this.#whatIfOf(this.#playback.file);
  }

  /** Those that are listed, drawn and played. */
  get #changes(): Change[] {
    return this.#effective(this.#whatIf.changes);
  }

  get #plan(): ForkPlan {
    return planOf(this.#playback.transition.round.number, this.#changes, this.#whatIf.dropLater);
  }

  protected override shouldUpdate(): boolean {
    return this.session.playback !== undefined;
  }

  protected override willUpdate(): void {
    const playback = this.#playback;
    const { selection, stage } = playback;
    const unit = this.#movableUnit;
    if (selection?.kind === 'cell' && unit !== undefined && this.#stateOf(unit) && !this.#fork) {
      const [x, y] = selection.at;
      if (stage.terrain[y * stage.width + x] !== MOUNTAIN) this.#make({ unit, field: 'at', value: selection.at });
      playback.selectUnit(unit);
    }
    this.#movableUnit = playback.selectedUnit;
  }

  protected override firstUpdated(): void {
    this.sheet.focus();
  }

  protected override updated(): void {
    if (!this.isConnected) return;
    const planned = this.#fork ? [] : this.#changes.map(plannedChange);
    if (JSON.stringify(planned) === this.#drawn) return;
    this.#drawn = JSON.stringify(planned);
    this.#playback.setPlanned(planned);
  }

  protected override render() {
    const { stage, transition } = this.#playback;
    const voice = new Voice(stage, preferences.language, [transition.after, transition.before]);
    const fork = this.#fork;
    return html`<section
      class="floating ${this.session.comparison ? 'under-notice' : ''}"
      role="dialog"
      aria-labelledby="title"
      tabindex="-1"
      @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
    >
      <div class="row">
        <h2 id="title" class="grow">${text().after(fork?.round ?? transition.round.number)}</h2>
        ${iconButton('close', text().close, () => this.#close(), { key: 'Esc' })}
      </div>
      ${fork ? this.#outcomes(voice, fork.source, fork.file, fork.round) : [this.#form(voice), this.#changeList(voice), this.#ending(voice)]}
    </section>`;
  }

  #form(voice: Voice) {
    const { selectedUnit } = this.#playback;
    const unit = selectedUnit === undefined ? undefined : this.#stateOf(selectedUnit);
    if (unit) return unitForm(voice, unit, this.#changes, (change) => this.#make(change));
    return html`<p class="muted">${selectedUnit === undefined ? text().choose : text().absent}</p>`;
  }

  #changeList(voice: Voice) {
    const typed = this.#whatIf.changes;
    const items = this.#changes.map((change) => {
      const words = describeChange(voice, this.#stateOf(change.unit), change);
      const others = withoutField(typed, change);
      // A value that only follows another goes when that one is taken back.
      const takeBack =
        others.length < typed.length && iconButton('undo', text().takeBack(words), () => this.#setChanges(others));
      return html`<li class="row"><span class="grow">${words}</span>${takeBack || nothing}</li>`;
    });
    return items.length > 0
      ? html`<ul aria-label=${text().changes}>
          ${items}
        </ul>`
      : nothing;
  }

  #ending(voice: Voice) {
    const { header, result } = this.#playback.replay;
    const { round, dropLater } = this.#plan;
    const { busy, error } = this.#recorder;
    if (round === result.rounds && result.outcome !== 'stopped') {
      return html`<footer><p role="alert">${text().ended}</p></footer>`;
    }
    const toggle = () => this.#update(this.#playback.file, { dropLater: !dropLater });
    const laterChanges = header.interventions.some((change) => change.round > round)
      ? html`<label class="row"
          ><input type="checkbox" .checked=${dropLater} @change=${toggle} />${text().dropLater}</label
        >`
      : nothing;
    const lacksBot = header.strategies.some((stamp) => !this.session.bots?.some(({ name }) => name === stamp.name));
    if (!HAS_ENGINE || lacksBot) return [laterChanges, this.#command()];
    const play = html`<button class="primary" @click=${() => this.#playOn()}>${icon('play')}${text().play}</button>`;
    return html`${laterChanges}
      <footer>
        ${error ? html`<p role="alert">${refusalText(voice, error)}</p>` : nothing}
        ${busy ? progressView(this.#recorder) : play}
      </footer>`;
  }

  #command() {
    const command = forkCommand(this.#playback.file, this.#plan);
    const copy = () => navigator.clipboard.writeText(command).then(() => (this.copied = command));
    const [name, label] =
      this.copied === command ? (['check', text().copied] as const) : (['file', text().copy] as const);
    return html`<p>${HAS_ENGINE ? text().needsFiles : text().noEngine}</p>
      <code class="command">${command}</code>
      ${isSecureContext ? html`<button @click=${copy}>${icon(name)}${label}</button>` : nothing}`;
  }

  #outcomes(voice: Voice, source: ReplayFile, fork: ReplayFile, round: number) {
    const again = async () => {
      const playback = this.#playback;
      playback.pause();
      playback.inspect(0);
      await playback.seek(round);
      this.#update(source, { forkRound: undefined });
      this.sheet.focus();
    };
    const save = async () => download(new File([(await bytesOf(fork)).slice()], fork.name));
    return html`<dl>
        <dt class="muted">A · ${text().original}</dt>
        <dd>${describeOutcome(voice, source.replay.result)}</dd>
        <dt class="muted">B · ${text().fork}</dt>
        <dd><strong>${describeOutcome(voice, fork.replay.result)}</strong></dd>
      </dl>
      <div class="row">
        <button class="grow" @click=${again}>${icon('undo')}${text().again}</button>
        <button class="grow" @click=${save}>${icon('download')}${text().download}</button>
      </div>`;
  }

  #stateOf(unit: number): UnitState | undefined {
    const { stage, after } = this.#playback.transition;
    const slot = slotOf(after.units, unit);
    return slot === NO_UNIT ? undefined : unitState(stage, after, slot);
  }

  #effective(changes: readonly Change[]): Change[] {
    const isReal = (change: Change) => {
      const state = this.#stateOf(change.unit);
      return !state || String(valueBefore(state, change)) !== String(change.value);
    };
    return effectiveChanges(changes, (unit) => this.#stateOf(unit)).filter(isReal);
  }

  /** A value that is set back to what it was is no change, unless it overrules another. */
  #make(change: Change): void {
    const others = withoutField(this.#whatIf.changes, change);
    const isIdle = JSON.stringify(this.#effective([...others, change])) === JSON.stringify(this.#effective(others));
    this.#setChanges(isIdle ? others : [...others, change]);
  }

  #setChanges(changes: readonly Change[]): void {
    this.#update(this.#playback.file, { changes });
    this.#recorder.cancel();
  }

  #whatIfOf(file: ReplayFile): WhatIf {
    if (!this.#whatIfs.has(file)) this.#whatIfs.set(file, recallWhatIf(file));
    return this.#whatIfs.get(file)!;
  }

  #update(file: ReplayFile, change: Partial<WhatIf>): void {
    const whatIf = { ...this.#whatIfOf(file), ...change };
    this.#whatIfs.set(file, whatIf);
    saveWhatIf(file, whatIf);
    this.requestUpdate();
  }

  async #playOn(): Promise<void> {
    if (![...this.sheet.querySelectorAll('input')].every((input) => input.reportValidity())) return;
    const playback = this.#playback;
    const [plan, source] = [this.#plan, playback.file];
    playback.pause();
    this.sheet.focus();
    const recorded = await this.#recorder.record(async () => {
      const bots = source.replay.header.strategies.length > 0 ? this.session.bots : undefined;
      return { kind: 'fork', source: await bytesOf(source), file: source.name, bots, ...plan } as const;
    });
    if (!recorded) return;
    playback.inspect(Math.max(0, playback.files.indexOf(source)));
    if (!(await this.session.compareWith(bytesOrigin(recorded.bytes, forkName(source))))) return;
    this.#update(source, { forkRound: plan.round });
    this.#playback.inspect(1);
  }

  /** Escape cancels a run, or else leaves a field, or else closes the panel. */
  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    if (this.#recorder.busy) this.#recorder.cancel();
    else if (event.target instanceof Element && event.target.matches('input, select')) this.#leaveField();
    else this.#close();
  }

  /** Rendering puts the last valid value back in the field. */
  #leaveField(): void {
    this.sheet.focus();
    this.requestUpdate();
  }

  #close(): void {
    this.dispatchEvent(new Event('close'));
  }
}

function withoutField(changes: readonly Change[], { unit, field }: Change): Change[] {
  return changes.filter((other) => other.unit !== unit || other.field !== field);
}

async function bytesOf({ source }: ReplayFile): Promise<Uint8Array> {
  return source.read(0, source.sizeBytes);
}
