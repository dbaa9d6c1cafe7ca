import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { momentHash } from '../../packages/core/moment.ts';
import { formatBytes } from '../../packages/core/text.ts';
import type { RoundRange } from '../../packages/replay/replay.ts';
import { problemText } from '../../packages/words/problems.ts';
import { clamp } from '../ui/clamp.ts';
import { download } from '../ui/files.ts';
import { PlaybackElement } from '../ui/element.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { ProductName } from './products.ts';
import { describeMoment, text } from './strings.ts';
import { panelStyles } from './styles.ts';

@customElement('arena-share-panel')
export class ArenaSharePanel extends PlaybackElement {
  static override styles = [sharedStyles, panelStyles];

  /** The ends that were typed. The others follow the loop, or the replay. */
  @state() private typed: Partial<RoundRange> = {};
  @state() private job?: AbortController;
  @state() private progress?: number;
  @state() private news = '';
  @state() private problem = '';
  @state() private markdown?: string;
  private note = '';
  private subject = '';

  /** A range, a report's text and news of a saved file belong to the moment that they were made at. */
  protected override willUpdate(): void {
    const { file, loop, moment } = this.playback;
    const subject = JSON.stringify([file.name, loop, moment]);
    if (subject === this.subject) return;
    [this.subject, this.typed, this.markdown] = [subject, {}, undefined];
    if (!this.job) [this.news, this.problem] = ['', ''];
  }

  private get range(): RoundRange {
    const { firstRound, lastRound } = this.playback.replay;
    const { from, to } = { from: firstRound, to: lastRound, ...this.playback.loop, ...this.typed };
    return { from: clamp(from, firstRound, lastRound), to: clamp(to, firstRound, lastRound) };
  }

  private async save(name: ProductName): Promise<void> {
    if (this.job) return;
    const { subject } = this;
    const { file, transition, moment } = this.playback;
    const { signal } = (this.job = new AbortController());
    const onProgress = (fraction: number) => (this.progress = fraction);
    const order = {
      file,
      // Each product holds one replay, so it has no side.
      moment: { round: transition.round.number, turn: moment.turn, selection: moment.selection },
      range: this.range,
      note: this.note,
      signal,
      onProgress,
    };
    [this.news, this.problem, this.progress] = [text().working, '', undefined];
    try {
      const product = await (await import('./products.ts')).PRODUCTS[name](order);
      signal.throwIfAborted();
      download(product.file);
      if (subject === this.subject) this.markdown = product.markdown ?? this.markdown;
      const saved = text().saved(product.file.name, formatBytes(product.file.size));
      this.news = [saved, ...(product.remarks ?? [])].join(' ');
    } catch (error) {
      [this.news, this.problem] = ['', signal.aborted ? '' : text().failed(problemText(error, preferences.language))];
    } finally {
      this.job = undefined;
    }
  }

  /** A page that is served without TLS from another machine has no clipboard. */
  private async copy(fieldId: string, done: string): Promise<void> {
    const field = this.renderRoot.querySelector<HTMLInputElement>(`#${fieldId}`)!;
    try {
      await navigator.clipboard.writeText(field.value);
      [this.news, this.problem] = [done, ''];
    } catch {
      field.select();
      [this.news, this.problem] = ['', text().copyByHand];
    }
  }

  override render() {
    const words = text();
    const { transition, moment, replay } = this.playback;
    const round = transition.round.number;
    const { from, to } = this.range;
    const whole = from === replay.firstRound && to === replay.lastRound;
    return html`
      <section>
        <h2 class="caption">${describeMoment({ ...moment, round })}</h2>
        ${this.link()} ${this.product('picture', 'picture', words.picture, '.png')}
      </section>
      <section>
        <h2 class="caption">${words.rounds}</h2>
        <div class="row">${this.end('from')}<span aria-hidden="true">–</span>${this.end('to')}</div>
        ${round < from || round > to ? html`<p class="muted">${words.outside(round, clamp(round, from, to))}</p>` : nothing}
        ${this.product('gif', 'film', words.gif, '.gif')}
        ${this.product('replay', 'download', whole ? words.replay : words.clip, '.rpl')}
        ${this.product('page', 'file', words.page, '.html')}
      </section>
      <section>
        <h2 class="caption">${words.report}</h2>
        <textarea
          rows="2"
          aria-label=${words.note}
          placeholder=${words.note}
          @input=${(event: Event) => (this.note = (event.target as HTMLTextAreaElement).value)}
        ></textarea>
        ${this.product('report', 'bug', words.saveReport, '.zip')} ${this.pasteText()}
      </section>
      ${this.footer()}
    `;
  }

  private link() {
    const words = text();
    if (this.playback.files.some(({ onlyInTab }) => onlyInTab)) return html`<p class="muted">${words.noLink}</p>`;
    return html`<div class="row">
      <input
        id="link"
        class="mono"
        readonly
        aria-label=${words.link}
        .value=${new URL(momentHash(this.playback.moment), location.href).href}
      />
      <button @click=${() => this.copy('link', words.linkCopied)}>${icon('link')}${words.copyLink}</button>
    </div>`;
  }

  /** Not `disabled` during a job, since that would drop the keyboard's focus. */
  private product(name: ProductName, symbol: IconName, label: string, ending: string) {
    return html`<button class="quiet product" aria-disabled=${!!this.job} @click=${() => this.save(name)}>
      ${icon(symbol)}${label} <span class="mono muted">${ending}</span>
    </button>`;
  }

  private end(end: keyof RoundRange) {
    const { firstRound, lastRound } = this.playback.replay;
    const onChange = ({ target }: Event) => {
      const round = Math.round((target as HTMLInputElement).valueAsNumber);
      const { from, to } = this.range;
      const pushed = { from: Math.min(from, round), to: Math.max(to, round) };
      this.typed = Number.isNaN(round) ? { ...this.typed } : { ...pushed, [end]: round };
    };
    return html`<input
      type="number"
      aria-label=${text()[end]}
      min=${firstRound}
      max=${lastRound}
      .value=${live(String(this.range[end]))}
      @change=${onChange}
    />`;
  }

  private pasteText() {
    if (this.markdown === undefined) return nothing;
    const words = text();
    return html`
      <textarea
        id="text"
        class="mono"
        rows="3"
        readonly
        aria-label=${words.markdown}
        .value=${this.markdown}
      ></textarea>
      <button @click=${() => this.copy('text', words.markdownCopied)}>${words.copyMarkdown}</button>
    `;
  }

  private footer() {
    const { job, progress, news, problem } = this;
    return html`<footer class=${news || problem ? 'filled' : ''}>
      <p role="status" class="muted">${news}</p>
      <p role="alert">${problem}</p>
      ${
        job &&
        html`<div class="row">
          <progress aria-label=${text().working} value=${progress ?? nothing}></progress>
          <button @click=${() => job.abort()}>${text().cancel}</button>
        </div>`
      }
    </footer>`;
  }
}
