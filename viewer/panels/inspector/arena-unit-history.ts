import { css, html, nothing, svg } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { MatchEvent } from '../../../packages/core/events.ts';
import { formatCount } from '../../../packages/core/text.ts';
import { Voice, type Language } from '../../../packages/words/voice.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import '../arena-event-list.ts';
import type { MarginOf } from '../arena-event-list.ts';
import { memoizeLast } from '../throttle.ts';
import { pathOf } from '../models/chart.ts';
import { unitsIn } from '../../../packages/reading/event-facts.ts';
import { contains, percentOf, roundAt } from '../models/scale.ts';
import type { UnitSnapshot, UnitLife } from '../models/unit-life.ts';
import { chartStyles, goToEvent, panelStyles, teamStyle } from '../parts.ts';
import { adjacentEvent, currentEventIndex } from '../event-position.ts';
import { cardStyles, section } from './blocks.ts';
import { text } from './strings.ts';

function hpChart(snapshots: readonly UnitSnapshot[], count: number) {
  const rounds = { from: snapshots[0].round, to: snapshots[count - 1].round };
  const top = snapshots.reduce((most, { state }) => Math.max(most, state.maxHp, state.hp), 1);
  const path = pathOf(
    snapshots.map(({ round, state }) => [round, state.hp]),
    rounds,
    top,
  );
  return { rounds, shapes: svg`<path class="area" d="${path}V100H0z" /><path class="line" d=${path} />` };
}

/** A unit's hp over its life, and its events to click through. */
@customElement('arena-unit-history')
export class ArenaUnitHistory extends PlaybackElement {
  @property({ attribute: false }) life!: UnitLife;
  @state() private onlyNotable = false;
  #picked: MatchEvent | undefined;
  readonly #chart = memoizeLast(hpChart);
  readonly #voice = memoizeLast(
    (life: UnitLife, language: Language) =>
      new Voice(
        life.replay.stage,
        language,
        (id) => life.named.get(id),
        (failure) => life.failedBySplit.has(failure),
      ),
  );
  /** The list of events grows as it is read, so its length is part of the key. */
  readonly #filter = memoizeLast((events: MatchEvent[], length: number, onlyNotable: boolean) =>
    events.slice(0, length).filter(({ type }) => !onlyNotable || (type !== 'move' && type !== 'idle')),
  );
  readonly #marginOf: MarginOf = (event) => ({
    number: event.round,
    team: this.life.named.get(unitsIn(event)[0])?.team,
  });

  protected override signals() {
    return [...super.signals(), this.life];
  }

  get #events() {
    return this.#filter(this.life.events, this.life.events.length, this.onlyNotable);
  }

  /** Past the rounds that are loaded, it goes to the first round of the next one. */
  step(direction: 1 | -1): void {
    const { playback, life } = this;
    const neighbour = adjacentEvent(playback, this.#events, this.#picked, direction);
    if (neighbour) return this.#pick(neighbour);
    if (!life.held || !life.span || life.status !== 'read') return;
    const beyond = direction > 0 ? life.held.to + 1 : life.held.from - 1;
    if (contains(life.span, beyond)) void playback.seek(beyond);
  }

  #pick(event: MatchEvent): void {
    this.#picked = event;
    void goToEvent(this.playback, event);
  }

  /** Fires `history-seek` first, so that the inspector can hold the history still. */
  #seekFromHere(seek: () => unknown): void {
    this.dispatchEvent(new Event('history-seek', { bubbles: true }));
    seek();
  }

  override render() {
    const { life, onlyNotable } = this;
    const { held, span, snapshots } = life;
    const isStretch = held && span && (held.from > span.from || held.to < span.to);
    const filter = html`<button
      class="chip"
      aria-pressed=${onlyNotable}
      @click=${() => (this.onlyNotable = !onlyNotable)}
    >
      ${text().notable}
    </button>`;
    const body = html`${snapshots.length > 1 ? this.#hp() : nothing}
      ${isStretch ? html`<p class="muted small">${text().stretch(formatCount(held.from), formatCount(held.to))}</p>` : nothing}
      <arena-event-list
        .label=${text().history}
        .events=${this.#events}
        .marginOf=${this.#marginOf}
        .voice=${this.#voice(life, preferences.language)}
        .current=${currentEventIndex(this.playback, this.#events, this.#picked)}
        @pick=${({ detail }: CustomEvent<MatchEvent>) => this.#seekFromHere(() => this.#pick(detail))}
      ></arena-event-list>
      ${life.status === 'reading' ? html`<p class="muted small">${text().reading}</p>` : nothing}`;
    return section('history', text().history, body, filter);
  }

  #hp() {
    const { playback, life } = this;
    const { rounds, shapes } = this.#chart(life.snapshots, life.snapshots.length);
    const [from, to] = [rounds.from, rounds.to].map(formatCount);
    const x = percentOf(rounds, playback.round);
    const seek = ({ currentTarget, clientX, buttons }: PointerEvent) => {
      if (buttons !== 1) return;
      const { left, width } = (currentTarget as Element).getBoundingClientRect();
      playback.pause();
      this.#seekFromHere(() => playback.seek(roundAt(rounds, (clientX - left) / width)));
    };
    return html`<svg
        class="hp"
        role="img"
        aria-label=${text().hpChart(from, to)}
        viewBox="0 -6 100 109"
        preserveAspectRatio="none"
        .style=${teamStyle(playback.stage, life.snapshots[0].state.team)}
        @pointerdown=${seek}
        @pointermove=${seek}
      >
        ${shapes}
        <path class="line now" d="M${x} -6V103" />
      </svg>
      <div class="row muted small axis" aria-hidden="true">
        <span>${from}</span><span>${this.#voice(life, preferences.language).say('stat.hp')}</span><span>${to}</span>
      </div>`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    chartStyles,
    cardStyles,
    css`
      .hp {
        display: block;
        width: 100%;
        height: 48px;
        border-radius: var(--radius);
        background: var(--surface-sunken);
        cursor: col-resize;
        touch-action: pan-y;
      }
      .now {
        stroke: var(--accent);
      }
      .axis {
        justify-content: space-between;
        margin-bottom: 4px;
      }
      arena-event-list {
        max-height: 266px;
        margin: 0 -12px;
      }
    `,
  ];
}
