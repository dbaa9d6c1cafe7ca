import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { PlaybackElement } from '../../ui/element.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { selectedLife } from '../models/unit-life.ts';
import { panelStyles } from '../parts.ts';
import type { ArenaUnitHistory } from './arena-unit-history.ts';
import { cardStyles, unitChips } from './blocks.ts';
import { cellCard, spawnerCard } from './places.ts';
import { ScrollKeeper } from './scroll-keeper.ts';
import { text } from './strings.ts';
import { unitCard } from './unit-card.ts';

/** With nothing selected, a board with no more units than this offers them all. */
const FEW_UNITS = 16;

/** The card of whatever is selected. */
@customElement('arena-inspector')
export class ArenaInspector extends PlaybackElement {
  readonly #scroll = new ScrollKeeper(this);
  #subject = '';

  stepEvent(direction: 1 | -1): void {
    this.renderRoot.querySelector<ArenaUnitHistory>('arena-unit-history')?.step(direction);
  }

  protected override signals() {
    return [...super.signals(), selectedLife(this.playback)];
  }

  protected override updated(): void {
    const subject = JSON.stringify(this.playback.selection ?? null);
    if (subject !== this.#subject) this.#scroll.toTop();
    this.#subject = subject;
  }

  override render() {
    // Going through the history changes the height of all above it, which must not move it from under the pointer.
    const pinHistory = ({ target }: Event) => this.#scroll.pin(target as Element);
    return html`<div class="scroll" role="group" tabindex="0" aria-label=${text().details}>
      <div ${this.#scroll.content} @history-seek=${pinHistory}>${this.#card()}</div>
    </div>`;
  }

  #card() {
    const { playback } = this;
    const { selection, frame } = playback;
    const life = selectedLife(playback);
    if (life) return unitCard(playback, life, (direction) => this.stepEvent(direction));
    if (selection?.kind === 'spawner') return spawnerCard(playback, selection.id);
    if (selection?.kind === 'cell') return cellCard(playback, selection.at);
    const { id, count } = frame.units;
    return html`<div class="welcome">
      <p class="empty">${text().hint}</p>
      ${count <= FEW_UNITS ? unitChips(playback, [...id.subarray(0, count)]) : nothing}
    </div>`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    cardStyles,
    css`
      p.empty {
        padding: 24px 20px;
      }
      .welcome .chips {
        justify-content: center;
        padding: 0 12px 12px;
      }
      .heading {
        position: sticky;
        top: 0;
        z-index: 1;
        gap: 10px;
        padding: 6px 8px 6px 12px;
        background: var(--surface);
      }
      .heading + section {
        padding-top: 2px;
        border: 0;
      }
      .buttons {
        display: flex;
      }
      .buttons button.icon {
        min-height: 26px;
        width: 30px;
      }
      .subtitle {
        margin-top: -3px;
        padding-right: 4px;
        font-size: 12px;
      }
      h2 {
        margin: 0;
        font-size: 15px;
        line-height: 1.3;
      }
      .avatar {
        flex: none;
        width: 38px;
        height: 38px;
        overflow: hidden;
        border-radius: var(--radius-large);
        background: color-mix(in srgb, var(--team) 22%, var(--surface-sunken));
        box-shadow: inset 0 0 0 2px var(--team);
        font-size: 19px;
        line-height: 38px;
        text-align: center;
      }
      .fate {
        margin-bottom: 8px;
        padding: 6px 10px;
        border-radius: var(--radius);
        background: var(--surface-sunken);
      }
      .dead {
        background: var(--danger-soft);
      }
      .dead b {
        color: var(--danger);
      }
      .health {
        flex: none;
        font-size: 13px;
      }
      .health .bar {
        width: 48px;
      }
      .fate:last-child {
        margin-bottom: 0;
      }
      .figures {
        display: grid;
        grid-template-columns: repeat(5, minmax(0, 1fr));
        gap: 2px 6px;
      }
      .figures > :last-child {
        grid-column-end: span 2;
      }
      dt {
        color: var(--text-muted);
        font-size: 11px;
      }
      dd {
        margin-top: -2px;
        font-weight: 600;
      }
    `,
  ];
}
