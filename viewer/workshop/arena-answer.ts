import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatCount, printable } from '../../packages/core/text.ts';
import { explainDecision } from '../../packages/words/decision.ts';
import '../panels/inspector/arena-decision.ts';
import { cardStyles, section } from '../panels/inspector/blocks.ts';
import { text as inspectorText } from '../panels/inspector/strings.ts';
import { panelStyles, voiceOf } from '../panels/parts.ts';
import type { RoundView } from '../playback/round-view.ts';
import { PlaybackElement } from '../ui/element.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { ShownAnswer } from './live-answers.ts';
import { text } from './strings.ts';

/** A recorded decision beside the edited bot's answer. The trace under them is that of the one which is pressed, and a press sends `side`. */
@customElement('arena-answer')
export class ArenaAnswer extends PlaybackElement {
  @property({ attribute: false }) answer!: ShownAnswer;
  @property() side: 'did' | 'now' = 'now';

  override render() {
    const { playback, answer } = this;
    const sides = { did: playback.transition, now: answer.transition };
    const rows = html`<div class="sides ${answer.differs ? 'differs' : ''}" role="group" aria-label=${text().decisions}>
      ${this.#row('did', sides.did)}${this.#row('now', sides.now)}
    </div>`;
    const round = html`<span class="muted small">${inspectorText().round(formatCount(answer.round))}</span>`;
    return html`${section('answer', inspectorText().decision, rows, round)}
      <arena-decision .playback=${playback} .unit=${answer.unit} .only=${sides[this.side]}></arena-decision>`;
  }

  #row(side: 'did' | 'now', transition: RoundView) {
    const { playback, answer } = this;
    const { summary, event } = explainDecision(
      playback.stage,
      transition,
      answer.unit,
      preferences.language,
      playback.replay.header,
    );
    // The card's heading has named the unit, and no line should break within a cell.
    const deed = summary.replace(voiceOf(transition).unit(answer.unit), '').replace(/(?<=\[\d+,) /g, '\u00a0');
    const why =
      event && event.why !== 'unstated' && answer.recorded.why !== answer.answer.why
        ? html`<code class="badge">${printable(event.why)}</code>`
        : nothing;
    return html`<button
      class=${side}
      aria-pressed=${side === this.side}
      @click=${() => this.dispatchEvent(new CustomEvent('side', { detail: side }))}
    >
      <b>${text()[side]}</b>
      <span>${side === 'now' && !answer.differs ? text().unchanged : deed} ${why}</span>
    </button>`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    cardStyles,
    css`
      section {
        padding-block: 0;
        border: 0;
      }
      .title {
        margin-bottom: 3px;
      }
      .sides {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 4px 8px;
      }
      .sides button,
      .sides button:hover:enabled {
        display: grid;
        grid-column: 1 / -1;
        grid-template-columns: subgrid;
        align-items: baseline;
        padding: 6px 8px 6px 10px;
        border-color: transparent;
        background: var(--surface-sunken);
        color: inherit;
        text-align: left;
        white-space: normal;
        --tone: var(--text-muted);
      }
      .differs button.now,
      .differs button.now:hover:enabled {
        background: color-mix(in srgb, var(--changed) 9%, var(--surface));
        font-weight: 500;
        --tone: var(--changed);
      }
      .sides button[aria-pressed='true'],
      .sides button[aria-pressed='true']:hover:enabled {
        border-color: var(--tone);
      }
      b {
        color: var(--tone);
      }
      code.badge {
        display: inline-block;
        padding-block: 0;
        background: var(--hover);
      }
      :host([stale]) .now {
        border-style: dashed;
      }
    `,
  ];
}
