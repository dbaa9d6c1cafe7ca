import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { formatCount } from '../../../packages/core/text.ts';
import { findUnits, typedId } from '../../../packages/reading/find-unit.ts';
import { problemText } from '../../../packages/words/problems.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { icon } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { unitsCalled } from '../models/background.ts';
import { text } from './strings.ts';

/** The box that finds a unit by id or name. Where it has little room, it is an icon that widens over its row. */
@customElement('arena-unit-search')
export class ArenaUnitSearch extends PlaybackElement {
  @state() private typed = '';
  @query('input') private input!: HTMLInputElement;

  /** Selects the hit after the selected unit, so that searching again goes through them all. */
  readonly #search = new Task(this, {
    autoRun: false,
    task: async ([typed, direction]: [string, 1 | -1], { signal }) => {
      const { playback } = this;
      const { selection } = playback;
      const ids = await this.#hits(typed, signal);
      // A long search must not undo what the user has selected meanwhile.
      if (playback.selection !== selection) return { typed, ids };
      const place = ids.indexOf(playback.selectedUnit ?? -1);
      const next = ids.at((place < 0 && direction < 0 ? -1 : place + direction) % ids.length);
      if (next !== undefined) playback.selectUnit(next);
      return { typed, ids };
    },
  });

  override focus(): void {
    this.input.focus();
    this.input.select();
  }

  /** The units on the board come first. Past the last of them, the search goes on to the dead and the unborn. */
  async #hits(typed: string, signal: AbortSignal): Promise<number[]> {
    const { replay, stage, frame, selectedUnit = -1 } = this.playback;
    const present = findUnits(stage, frame, typed);
    if (typedId(typed) !== undefined) return present;
    const earlier = this.#search.value?.typed === typed ? this.#search.value.ids : [];
    if (earlier.length > present.length && earlier.includes(selectedUnit)) return earlier;
    if (present.length > 0 && selectedUnit !== present.at(-1)) return present;
    return [...new Set([...present, ...(await unitsCalled(replay, typed, signal))])];
  }

  override render() {
    const onKey = ({ key, isComposing, shiftKey }: KeyboardEvent) => {
      if (key === 'Enter' && !isComposing && this.typed.trim()) void this.#search.run([this.typed, shiftKey ? -1 : 1]);
    };
    const problem = this.#problem();
    return html`<div class="box">
      ${icon('search')}
      <input
        type="search"
        spellcheck="false"
        enterkeyhint="search"
        aria-label=${text().find}
        title="${text().find} (/)"
        placeholder=${text().findHint}
        @input=${() => (this.typed = this.input.value)}
        @keydown=${onKey}
      />
      <span role="status">
        ${problem ? html`<span class="floating">${problem}</span>` : nothing}
        <span class="count muted">${this.#count()}</span>
      </span>
    </div>`;
  }

  #problem(): string | undefined {
    const { value, status, error } = this.#search;
    if (status === TaskStatus.ERROR) return problemText(error, preferences.language);
    return value?.typed === this.typed && value.ids.length === 0 ? text().noMatch(value.typed) : undefined;
  }

  #count(): string {
    const { value } = this.#search;
    if (value?.typed !== this.typed) return '';
    const place = value.ids.indexOf(this.playback.selectedUnit ?? -1) + 1;
    return value.ids.length > 1 && place > 0 ? `${formatCount(place)} / ${formatCount(value.ids.length)}` : '';
  }

  static override styles = [
    sharedStyles,
    css`
      .box {
        position: relative;
        display: flex;
        align-items: center;
      }
      svg {
        position: absolute;
        left: 8px;
        color: var(--text-muted);
        pointer-events: none;
      }
      input {
        width: 100%;
        padding-left: 30px;
      }
      .count {
        position: absolute;
        top: 50%;
        right: 28px;
        translate: 0 -50%;
        background: var(--surface);
        font-size: 11.5px;
        pointer-events: none;
      }
      .floating {
        position: absolute;
        z-index: 4;
        top: calc(100% + 6px);
        right: 0;
        padding: 6px 10px;
        overflow-wrap: anywhere;
      }
      .box:not(:focus-within) .floating {
        display: none;
      }
      :host([narrow]) .box:focus-within {
        position: absolute;
        inset: 0 8px;
      }
      :host([narrow]) .box:not(:focus-within) {
        width: 32px;
        margin-left: auto;
        input {
          padding: 0;
          border-color: transparent;
          opacity: 0;
          cursor: pointer;
        }
        .count {
          display: none;
        }
      }
    `,
  ];
}
