import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { MatchEvent } from '../../packages/core/events.ts';
import { formatCount } from '../../packages/core/text.ts';
import { describeEvent } from '../../packages/words/events.ts';
import type { Voice } from '../../packages/words/voice.ts';
import { clamp } from '../ui/clamp.ts';
import { ArenaElement } from '../ui/element.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import { kindOf, type Kind } from '../../packages/reading/event-facts.ts';
import { panelStyles, teamStyle } from './parts.ts';
import { RowWindow } from './row-window.ts';

/** What stands in a row's margin: a team's colour, and a round's number or a turn's. */
export type MarginOf = (event: MatchEvent) => { readonly team?: number; readonly number?: number };

const ROW_PX = 38;

export const KIND_ICONS: Record<Kind, IconName> = {
  move: 'arrow',
  attack: 'sword',
  death: 'skull',
  ability: 'bolt',
  fail: 'blocked',
  idle: 'dots',
  spawn: 'plus',
  other: 'gem',
};

/** A virtual list box of events. A click or an arrow key fires `pick` with the event. */
@customElement('arena-event-list')
export class ArenaEventList extends ArenaElement {
  @property({ attribute: false }) events: readonly MatchEvent[] = [];
  @property({ attribute: false }) marginOf!: MarginOf;
  @property({ attribute: false }) voice!: Voice;
  @property() label = '';
  /** The row to mark and keep in view, or -1. */
  @property({ attribute: false }) current = -1;
  readonly #window = new RowWindow(this, ROW_PX);

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('current') && this.current >= 0) this.#window.reveal(this.current);
  }

  override render() {
    const rows = this.#window.render(this.events.length, (index) => this.#row(index));
    return html`<div
      role="listbox"
      class="scroll"
      tabindex="0"
      aria-label=${this.label}
      aria-activedescendant=${this.#window.shows(this.current) ? `row-${this.current}` : nothing}
      @keydown=${this.#onKey}
      ${this.#window.box}
    >
      ${rows}
    </div>`;
  }

  #row(index: number) {
    const event = this.events[index];
    const { team, number } = this.marginOf(event);
    const sentence = describeEvent(this.voice, event);
    const kind = kindOf(event);
    return html`<div
      role="option"
      id="row-${index}"
      class="row ${kind}"
      title=${sentence}
      aria-selected=${index === this.current}
      aria-posinset=${index + 1}
      aria-setsize=${this.events.length}
      .style=${teamStyle(this.voice.stage, team)}
      @click=${() => this.#pick(index)}
    >
      <span class="number muted">${number === undefined ? '' : formatCount(number)}</span>
      ${icon(KIND_ICONS[kind])}
      <span class="sentence grow">${sentence}</span>
    </div>`;
  }

  readonly #onKey = (press: KeyboardEvent) => {
    const page = this.#window.pageRows;
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
      Enter: 0,
    };
    const move = (moves as Record<string, number | undefined>)[press.key];
    if (move === undefined || this.events.length === 0) return;
    press.preventDefault();
    this.#pick(clamp(this.current + move, 0, this.events.length - 1));
  };

  #pick(index: number): void {
    this.dispatchEvent(new CustomEvent('pick', { detail: this.events[index] }));
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    css`
      [role='option'] {
        position: relative;
        gap: 8px;
        height: var(--row);
        padding: 0 8px 0 10px;
        border-bottom: 1px solid color-mix(in srgb, var(--border) 50%, transparent);
        font-size: 12px;
        line-height: 15px;
        cursor: pointer;
      }
      [role='option']::before {
        content: '';
        position: absolute;
        inset: 7px auto 7px 4px;
        width: 3px;
        border-radius: 2px;
        background: var(--team);
      }
      [role='option']:hover {
        background: var(--hover);
      }
      [role='option'][aria-selected='true'] {
        background: var(--accent-soft);
      }
      .number {
        min-width: 24px;
        font-size: 11px;
        text-align: right;
      }
      .sentence {
        display: -webkit-box;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
        overflow: hidden;
        overflow-wrap: anywhere;
      }
      .icon {
        color: var(--text-muted);
      }
      .attack .icon {
        color: var(--text);
      }
      .death .icon {
        color: var(--danger);
      }
      .death .sentence {
        font-weight: 600;
      }
      .fail .icon {
        color: var(--warning);
      }
      .ability .icon {
        color: var(--accent);
      }
      .spawn .icon {
        color: var(--good);
      }
    `,
  ];
}
