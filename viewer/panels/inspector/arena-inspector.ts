import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCount } from '../../../packages/core/text.ts';
import { problemText } from '../../../packages/words/problems.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { icon } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { findUnits, findUnitsInRounds } from '../../../packages/reading/find-unit.ts';
import { scan } from '../models/background.ts';
import { panelStyles } from '../parts.ts';
import { selectedLife } from '../models/unit-life.ts';
import type { ArenaUnitHistory } from './arena-unit-history.ts';
import { unitChips } from './blocks.ts';
import { cardStyles } from './card-styles.ts';
import { cellCard, spawnerCard } from './places.ts';
import { text } from './strings.ts';
import { unitCard } from './unit-card.ts';

/** With nothing selected, a board with no more units than this offers them all. */
const FEW_UNITS = 16;
/** Every kind of unit first appears at placement or with a spawner's first firing. */
const SEARCHED_ROUNDS = 2000;

@customElement('arena-inspector')
export class ArenaInspector extends PlaybackElement {
  @state() private query = '';

  /** Selects the first match after the selected unit, so that searching again goes through them all. */
  readonly #search = new Task(this, {
    autoRun: false,
    task: async ([query]: [string], { signal }) => {
      const { playback } = this;
      const { replay, stage, frame } = playback;
      const opening = scan(replay, { from: replay.firstRound, to: replay.firstRound + SEARCHED_ROUNDS }, signal);
      const present = findUnits(stage, frame, query);
      const ids = present.length > 0 ? present : await findUnitsInRounds(stage, opening, query);
      const next = ids[(ids.indexOf(playback.selectedUnit ?? -1) + 1) % ids.length];
      if (ids.length > 0) playback.selectUnit(next);
      return { query, ids };
    },
  });

  focusSearch(): void {
    const box = this.renderRoot.querySelector('input');
    box?.focus();
    box?.select();
  }

  stepEvent(direction: 1 | -1): void {
    this.renderRoot.querySelector<ArenaUnitHistory>('arena-unit-history')?.step(direction);
  }

  protected override signals() {
    return [...super.signals(), selectedLife(this.playback)];
  }

  override render() {
    const onKey = ({ key, isComposing }: KeyboardEvent) => {
      if (key === 'Enter' && !isComposing && this.query.trim()) void this.#search.run([this.query]);
    };
    return html`<div class="search">
        <label class="row">
          ${icon('search')}
          <input
            class="grow"
            type="search"
            spellcheck="false"
            aria-label=${text().find}
            placeholder=${text().find}
            @input=${({ target }: Event) => (this.query = (target as HTMLInputElement).value)}
            @keydown=${onKey}
          />
        </label>
        <div class="muted small" role="status">${this.#searchStatus()}</div>
      </div>
      <div class="scroll" role="group" tabindex="0" aria-label=${text().details}>${this.#card()}</div>`;
  }

  #searchStatus(): string {
    const { value, status, error } = this.#search;
    if (status === TaskStatus.ERROR) return problemText(error, preferences.language);
    if (value?.query !== this.query) return '';
    if (value.ids.length === 0) return text().noMatch(value.query);
    const place = value.ids.indexOf(this.playback.selectedUnit ?? -1) + 1;
    return value.ids.length > 1 && place > 0 ? text().match(place, formatCount(value.ids.length)) : '';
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
      .search {
        padding: 8px 12px 2px;
      }
      /* Going through the history changes the height of all above it, which must not move it from under the pointer. */
      .scroll:has(arena-unit-history:is(:hover, :focus-within)) {
        overflow-anchor: auto;
      }
      .scroll > :not(arena-unit-history) {
        overflow-anchor: none;
      }
      .search label {
        position: relative;
      }
      .search svg {
        position: absolute;
        left: 8px;
        color: var(--text-muted);
      }
      .search input {
        padding-left: 30px;
      }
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
        padding: 4px 8px 6px 12px;
        background: var(--surface);
      }
      .heading + section {
        padding-top: 2px;
        border: 0;
      }
      .buttons {
        display: flex;
      }
      .subtitle {
        margin-top: -4px;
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
        gap: 8px;
        margin-bottom: 6px;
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
