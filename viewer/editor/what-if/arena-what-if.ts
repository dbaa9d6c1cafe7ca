import { html, nothing, type PropertyValues } from 'lit';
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
import { download } from '../../ui/download.ts';
import { icon, iconButton } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { fieldStyles } from '../fields.ts';
import { HAS_ENGINE } from '../load-editor.ts';
import type { Recorded } from '../run/job.ts';
import { progressStyles, progressView, Recorder } from '../run/recorder.ts';
import { forkCommand, forkName, plannedChange, planOf, type Change, type Plan } from './plan.ts';
import { text } from './strings.ts';
import { whatIfStyles } from './styles.ts';
import { describeChange, unitForm, valueBefore } from './unit-form.ts';

/** Gathers changes to the units of the round on show, and opens their fork beside the original. */
@customElement('arena-what-if')
export class ArenaWhatIf extends SessionElement {
  static override styles = [sharedStyles, fieldStyles, progressStyles, whatIfStyles];

  @state() private changes: readonly Change[] = [];
  @state() private dropLater = false;
  @state() private copied = '';
  @state() private fork?: Recorded & { readonly source: ReplayFile; readonly round: number };
  @query('section') private sheet!: HTMLElement;
  readonly #recorder = new Recorder();
  /** The unit that a click on a free cell moves. */
  #inHand?: number;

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

  get #plan(): Plan {
    return planOf(this.#playback.transition.round.number, this.changes, this.dropLater);
  }

  protected override shouldUpdate(): boolean {
    return this.session.playback !== undefined;
  }

  protected override willUpdate(): void {
    const playback = this.#playback;
    const { selection, stage } = playback;
    // Only the fork is left, and it has these changes already.
    if (this.fork && !playback.files.includes(this.fork.source)) [this.fork, this.changes] = [undefined, []];
    const unit = this.#inHand;
    if (selection?.kind === 'cell' && unit !== undefined && this.#stateOf(unit) && !this.fork) {
      const [x, y] = selection.at;
      if (stage.terrain[y * stage.width + x] !== MOUNTAIN) this.#make({ unit, field: 'at', value: selection.at });
      playback.selectUnit(unit);
    }
    this.#inHand = playback.selectedUnit;
  }

  protected override firstUpdated(): void {
    this.sheet.focus();
  }

  protected override updated(changed: PropertyValues): void {
    if (!changed.has('changes') && !changed.has('fork')) return;
    this.#playback.setPlanned(this.fork ? [] : this.changes.map(plannedChange));
  }

  protected override render() {
    const { stage, transition } = this.#playback;
    const voice = new Voice(stage, preferences.language, [transition.after, transition.before]);
    return html`<section
      class="floating ${this.session.comparison ? 'under-notice' : ''}"
      role="dialog"
      aria-labelledby="title"
      tabindex="-1"
      @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
    >
      <div class="row">
        <h2 id="title" class="grow">${text().after(this.fork?.round ?? transition.round.number)}</h2>
        ${iconButton('close', text().close, () => this.#close(), { key: 'Esc' })}
      </div>
      ${this.fork ? this.#outcomes(voice, this.fork) : [this.#form(voice), this.#changeList(voice), this.#ending()]}
    </section>`;
  }

  #form(voice: Voice) {
    const { selectedUnit } = this.#playback;
    const unit = selectedUnit === undefined ? undefined : this.#stateOf(selectedUnit);
    if (unit) return unitForm(voice, unit, this.changes, (change) => this.#make(change));
    return html`<p class="muted">${selectedUnit === undefined ? text().choose : text().absent}</p>`;
  }

  #changeList(voice: Voice) {
    const items = this.changes.map((change) => {
      const words = describeChange(voice, this.#stateOf(change.unit), change);
      const takeBack = () => (this.changes = this.changes.filter((other) => other !== change));
      return html`<li class="row">
        <span class="grow">${words}</span>${iconButton('undo', text().takeBack(words), takeBack)}
      </li>`;
    });
    return items.length > 0
      ? html`<ul aria-label=${text().changes}>
          ${items}
        </ul>`
      : nothing;
  }

  #ending() {
    const { header, result } = this.#playback.replay;
    const { round } = this.#plan;
    const { busy, problem } = this.#recorder;
    if (round === result.rounds && result.outcome !== 'stopped') return html`<p role="alert">${text().ended}</p>`;
    const play = html`<button class="primary" @click=${() => this.#playOn()}>${icon('play')}${text().play}</button>`;
    const toggle = () => (this.dropLater = !this.dropLater);
    return html`${
      header.interventions.some((change) => change.round > round)
        ? html`<label class="row"
            ><input type="checkbox" .checked=${this.dropLater} @change=${toggle} />${text().dropLater}</label
          >`
        : nothing
    }
    ${problem ? html`<p role="alert">${problem}</p>` : nothing}
    ${!HAS_ENGINE || header.strategies.length > 0 ? this.#command() : busy ? progressView(this.#recorder) : play}`;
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

  #outcomes(voice: Voice, { source, result, bytes, round }: NonNullable<ArenaWhatIf['fork']>) {
    const again = async () => {
      const playback = this.#playback;
      playback.pause();
      playback.inspect(Math.max(0, playback.files.indexOf(source)));
      await playback.seek(round);
      this.fork = undefined;
      this.sheet.focus();
    };
    return html`<dl>
        <dt class="muted">A · ${text().original}</dt>
        <dd>${describeOutcome(voice, source.replay.result)}</dd>
        <dt class="muted">B · ${text().fork}</dt>
        <dd><strong>${describeOutcome(voice, result)}</strong></dd>
      </dl>
      <div class="row">
        <button class="grow" @click=${again}>${icon('undo')}${text().again}</button>
        <button class="grow" @click=${() => download(new File([bytes], forkName(source)))}>
          ${icon('download')}${text().download}
        </button>
      </div>`;
  }

  #stateOf(unit: number): UnitState | undefined {
    const { stage, after } = this.#playback.transition;
    const slot = slotOf(after.units, unit);
    return slot === NO_UNIT ? undefined : unitState(stage, after, slot);
  }

  /** A value that is set back to what it was is no change. */
  #make(change: Change): void {
    const others = this.changes.filter(({ unit, field }) => unit !== change.unit || field !== change.field);
    const isSame = String(valueBefore(this.#stateOf(change.unit)!, change)) === String(change.value);
    this.changes = isSame ? others : [...others, change];
    this.#recorder.cancel();
  }

  async #playOn(): Promise<void> {
    if (![...this.sheet.querySelectorAll('input')].every((input) => input.reportValidity())) return;
    const playback = this.#playback;
    const [plan, source] = [this.#plan, playback.file];
    playback.pause();
    this.sheet.focus();
    const recorded = await this.#recorder.record(async () => {
      const bytes = await source.source.read(0, source.source.sizeBytes);
      return { kind: 'fork', source: bytes, file: source.name, ...plan };
    });
    if (!recorded) return;
    playback.inspect(Math.max(0, playback.files.indexOf(source)));
    this.fork = { ...recorded, source, round: plan.round };
    if (await this.session.compareWith(bytesOrigin(recorded.bytes, forkName(source)))) playback.inspect(1);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    if (this.#recorder.busy) this.#recorder.cancel();
    else this.#close();
  }

  #close(): void {
    this.dispatchEvent(new Event('close'));
  }
}
