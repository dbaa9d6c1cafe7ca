import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, query as queryElement, state } from 'lit/decorators.js';
import type { MatchEvent } from '../../../packages/core/events.ts';
import { formatCount } from '../../../packages/core/text.ts';
import type { RoundView } from '../../playback/round-view.ts';
import { problemText } from '../../../packages/words/problems.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { iconButton } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import '../arena-event-list.ts';
import type { MarginOf } from '../arena-event-list.ts';
import { Throttle, memoizeLast } from '../throttle.ts';
import { actorOf, teamOfUnit } from '../../../packages/reading/event-facts.ts';
import { goToEvent, link, panelStyles, voiceOf } from '../parts.ts';
import { isAt, currentEventIndex } from '../event-position.ts';
import { filters, isUnfiltered, type Query } from './filters.ts';
import { allEvents } from '../models/background.ts';
import { findNearest, loadFilter } from './search.ts';
import { text } from './strings.ts';

const PROGRESS_EVERY_MS = 150;
/** A condition takes effect once the typing has paused for this long, so that half a word is not called a mistake. */
const TYPING_PAUSE_MS = 600;

function marginsOf(transition: RoundView): MarginOf {
  return (event) => {
    if ('team' in event) return { team: event.team };
    const actor = actorOf(event);
    const turn = actor === undefined ? undefined : transition.turnOf(actor);
    return {
      team: 'unit' in event ? teamOfUnit(transition, event.unit) : undefined,
      number: turn === undefined ? undefined : turn + 1,
    };
  };
}

/**
 * Lists the round's events that fit a query, and finds the next one anywhere in the match.
 * Fires `event-select` when it has selected an event's unit.
 */
@customElement('arena-event-log')
export class ArenaEventLog extends PlaybackElement {
  @state() private query: Query = { where: '', kinds: [] };
  @state() private searchedRound = 0;
  /** Whether the last search was for the current query. */
  @state() private hasSearched = false;
  @queryElement('input.mono') private conditionBox!: HTMLInputElement;
  #picked: MatchEvent | undefined;
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  /** The steps through the hits that were asked for and are still to be made. Negative for backwards. */
  #stepsDue = 0;
  readonly #transition = new Throttle<RoundView>(this);
  readonly #filter = memoizeLast(loadFilter);
  readonly #rowParts = memoizeLast((transition: RoundView, _language: string) => ({
    voice: voiceOf(transition),
    marginOf: marginsOf(transition),
  }));

  readonly #listing = new Task(this, {
    args: () => {
      const { transition, playing } = this.playback;
      return [this.#transition.follow(transition, transition.after.units.count, playing), this.query] as const;
    },
    task: async ([transition, query], { signal }) => {
      const filter = isUnfiltered(query) ? undefined : await this.#filter(this.playback.replay, query);
      signal.throwIfAborted();
      return {
        transition,
        events: await (filter ? filter.matches(transition, signal) : allEvents(transition, signal)),
      };
    },
  });

  /** Looks for mistakes in the query, which would otherwise seem to be a query that nothing fits. */
  readonly #check = new Task(this, {
    args: () => [this.playback.replay, this.query] as const,
    task: async ([replay, query], { signal }) => {
      if (isUnfiltered(query)) return undefined;
      const filter = await loadFilter(replay, query);
      const unknown = await filter.unknownName(signal);
      if (!unknown) await filter.checkCondition(signal);
      return { unknown, isIncomplete: filter.condition.hasUntestedTurns };
    },
  });

  readonly #search = new Task(this, {
    autoRun: false,
    task: async (_: [], { signal }) => {
      const { playback, query } = this;
      playback.pause();
      for (;;) {
        const direction = this.#stepsDue > 0 ? 1 : -1;
        const found = await findNearest(playback, query, this.#picked, {
          direction,
          signal,
          onRound: this.#progress(),
        });
        signal.throwIfAborted();
        if (found.event) await this.#pick(found.event);
        signal.throwIfAborted();
        this.#stepsDue -= direction;
        if (!found.event || this.#stepsDue === 0) return { ...found, direction };
      }
    },
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopSearch();
  }

  #progress(): (round: number) => void {
    let shownAt = performance.now();
    this.searchedRound = this.playback.round;
    return (round) => {
      if (performance.now() - shownAt > PROGRESS_EVERY_MS) [this.searchedRound, shownAt] = [round, performance.now()];
    };
  }

  #stopSearch(): void {
    this.#search.abort();
    this.hasSearched = false;
  }

  /** A press during a search adds a step to it, so that no press is lost. */
  #find(direction: 1 | -1): void {
    const isUnderWay = this.hasSearched && this.#search.status === TaskStatus.PENDING;
    if (isUnderWay && Math.sign(this.#stepsDue) === direction) {
      this.#stepsDue += direction;
      return;
    }
    this.hasSearched = true;
    this.#stepsDue = direction;
    void this.#search.run([]);
  }

  #change(part: Partial<Query>): void {
    this.#stopSearch();
    this.query = { ...this.query, ...part };
  }

  #pick(event: MatchEvent): Promise<void> {
    this.#picked = event;
    if ('unit' in event) this.playback.selectUnit(event.unit);
    else if ('spawner' in event) this.playback.select({ kind: 'spawner', id: event.spawner });
    else if ('at' in event) this.playback.select({ kind: 'cell', at: event.at });
    this.dispatchEvent(new Event('event-select'));
    return goToEvent(this.playback, event);
  }

  override render() {
    const problem = this.#problem();
    return html`<div class="controls" @keydown=${this.#onKey}>
        <div class="row">
          ${this.#whereBox(problem !== undefined && !this.#unknownName)}
          ${iconButton('up', text().previous, () => this.#find(-1), { key: 'Shift+Enter' })}
          ${iconButton('down', text().next, () => this.#find(1), { key: 'Enter' })}
        </div>
        ${problem === undefined ? nothing : html`<div id="problem" class="problem" role="alert">${problem}</div>`}
        ${filters(this.playback, this.query, (part) => this.#change(part))}
      </div>
      ${problem === undefined ? this.#list() : nothing}`;
  }

  get #unknownName() {
    return this.#check.status === TaskStatus.COMPLETE ? this.#check.value?.unknown : undefined;
  }

  #problem(): string | undefined {
    const unknown = this.#unknownName;
    if (unknown) return text()[unknown === 'unit' ? 'noUnit' : 'noTeam'](this.query[unknown]!.trim());
    const failed = [this.#listing, this.#check, ...(this.hasSearched ? [this.#search] : [])].find(
      (task) => task.status === TaskStatus.ERROR,
    );
    return failed && problemText(failed.error, preferences.language);
  }

  readonly #commitCondition = (): void => {
    clearTimeout(this.#typingTimer);
    const where = this.conditionBox.value;
    if (where !== this.query.where) this.#change({ where });
  };

  /** Enter in any of the boxes goes to the next hit. */
  readonly #onKey = ({ key, isComposing, shiftKey, target }: KeyboardEvent): void => {
    if (key !== 'Enter' || isComposing || !(target instanceof HTMLInputElement)) return;
    this.#commitCondition();
    this.#find(shiftKey ? -1 : 1);
  };

  #whereBox(isWrong: boolean) {
    const onInput = () => {
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(this.#commitCondition, this.conditionBox.value === '' ? 0 : TYPING_PAUSE_MS);
    };
    return html`<input
      class="grow mono"
      type="search"
      spellcheck="false"
      autocapitalize="off"
      aria-label=${text().where}
      title=${text().where}
      placeholder=${text().example}
      aria-invalid=${isWrong}
      aria-describedby=${isWrong ? 'problem' : nothing}
      @input=${onInput}
      @change=${this.#commitCondition}
    />`;
  }

  #searchStatus() {
    const { value, status } = this.#search;
    if (!this.hasSearched || status === TaskStatus.ERROR) return nothing;
    if (status === TaskStatus.PENDING) {
      return html`${text().searching(formatCount(this.searchedRound))} ${link(text().stop, () => this.#stopSearch())}`;
    }
    if (!value?.event) return value?.isIncomplete ? text().untested : text().nowhere;
    return value.wrapped && isAt(this.playback, value.event)
      ? text()[value.direction > 0 ? 'fromStart' : 'fromEnd']
      : nothing;
  }

  #whyEmpty(): string {
    if (this.#check.status === TaskStatus.PENDING) return text().checking;
    return this.#check.value?.isIncomplete ? text().untested : text().none;
  }

  #list() {
    const { playback } = this;
    if (!this.#listing.value) return nothing;
    const { transition, events } = this.#listing.value;
    const { voice, marginOf } = this.#rowParts(transition, preferences.language);
    const isWithinRound =
      transition === playback.transition && (playback.turn !== undefined || isAt(playback, this.#picked));
    return html`<div class="row count">
        <b class="grow">${text().count(formatCount(transition.round.number), formatCount(events.length))}</b>
        <span class="muted" role="status">${this.#searchStatus()}</span>
      </div>
      ${events.length === 0 ? html`<p class="empty">${this.#whyEmpty()}</p>` : nothing}
      <arena-event-list
        class="grow"
        ?hidden=${events.length === 0}
        .label=${text().events}
        .events=${events}
        .voice=${voice}
        .marginOf=${marginOf}
        .current=${isWithinRound ? currentEventIndex(playback, events, this.#picked) : -1}
        @pick=${({ detail }: CustomEvent<MatchEvent>) => this.#pick(detail)}
      ></arena-event-list>`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    css`
      .controls {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 6px;
        padding: 8px 12px;
        overflow-wrap: anywhere;
      }
      [aria-invalid='true'] {
        border-color: var(--danger);
        outline-color: var(--danger);
      }
      .kinds {
        display: grid;
        grid-template-columns: repeat(4, auto);
        gap: 4px;
      }
      .kinds button.chip {
        gap: 3px;
        padding: 0 4px;
      }
      .kinds svg.icon {
        width: 13px;
      }
      @media (width < 760px), (height < 560px) {
        .controls {
          gap: 4px;
          padding-block: 6px;
        }
        .controls .row > :is(button, select) {
          min-height: 30px;
        }
      }
      .count {
        padding: 4px 12px;
        border-block: 1px solid var(--border);
        background: var(--surface-sunken);
        font-size: 12px;
      }
    `,
  ];
}
