import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { formatCount } from '../../../packages/core/text.ts';
import type { RoundRange, Summary } from '../../../packages/replay/replay.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { latinKey } from '../../ui/key-name.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { EXACT_VIEW_ROUNDS, exactSamples, type Metric, type Samples } from '../models/chart.ts';
import { contains, percentOf, roundAt } from '../models/scale.ts';
import { chartStyles, panelStyles } from '../parts.ts';
import { selectedLife } from '../models/unit-life.ts';
import { axisLayer, chartLayer, lifeLayer, markLayer, placedAt, placedOver, tipLayer } from './layers.ts';
import { markColors, scrubberStyles } from './scrubber-styles.ts';
import { text } from './strings.ts';

/** Asks for a narrower or wider view around `anchor`, moved along by a fraction of its width. */
export interface ViewChange {
  readonly factor: number;
  readonly anchor: number;
  readonly shift: number;
}

const WHEEL_PX_PER_DOUBLING = 200;
const GRIP_PX = 7;

/** The chart to drag on, with its marks, the loop and the selected unit's life. Fires `view` to zoom or pan. */
@customElement('arena-scrubber')
export class ArenaScrubber extends PlaybackElement {
  @property({ attribute: false }) view!: RoundRange;
  @property() metric: Metric = 'alive';
  @state() private widthPx = 0;
  @state() private hovered: number | undefined;
  /** What a drag does with each round that it passes. */
  #drag: ((round: number) => unknown) | undefined;

  readonly #summary = new Task(this, {
    args: () => [this.playback.replay],
    task: ([replay]) => replay.summary(),
  });

  readonly #exact = new Task(this, {
    args: () => [this.#summary.value, this.view.from, this.view.to] as const,
    task: async ([summary, from, to], { signal }) => {
      const { replay } = this.playback;
      const isCoarse = summary && summary.rounds.length <= replay.lastRound - replay.firstRound;
      const isZoomed = to - from <= Math.min(EXACT_VIEW_ROUNDS, replay.lastRound - replay.firstRound - 1);
      if (!isCoarse || !isZoomed) return undefined;
      return { summary, from, to, samples: await exactSamples(replay, summary, { from, to }, signal) };
    },
  });

  constructor() {
    super();
    new ResizeObserver(([{ contentRect }]) => (this.widthPx = contentRect.width)).observe(this);
  }

  protected override signals() {
    return [...super.signals(), selectedLife(this.playback)];
  }

  #samples(summary: Summary | undefined): Samples | undefined {
    const exact = this.#exact.value;
    const fits = exact && exact.summary === summary && contains(exact, this.view.from) && contains(exact, this.view.to);
    return fits ? exact.samples : summary;
  }

  override render() {
    const { playback, view, metric, widthPx, hovered } = this;
    const { stage, wantedRound, firstRound, lastRound, loop } = playback;
    const summary = this.#summary.value;
    const samples = this.#samples(summary);
    const layout = [view.from, view.to, widthPx, text()];
    return html`<div class="marks" role="group" aria-label=${text().marksLabel}>
        ${guard([summary, ...layout], () => markLayer(playback, summary?.marks ?? [], view, widthPx))}
      </div>
      <div
        class="track"
        role="slider"
        tabindex="0"
        aria-label=${text().round}
        aria-valuemin=${firstRound}
        aria-valuemax=${lastRound}
        aria-valuenow=${wantedRound}
        aria-valuetext=${text().position(formatCount(wantedRound), formatCount(lastRound))}
        @pointerdown=${this.#onPress}
        @pointermove=${this.#onMove}
        @pointerleave=${() => (this.hovered = undefined)}
        @lostpointercapture=${() => (this.#drag = undefined)}
        @wheel=${this.#onWheel}
        @keydown=${this.#onKey}
      >
        <div class="plot">
          ${guard([samples, metric, ...layout], () => samples && chartLayer(stage, samples, metric, view))}
          ${guard([playback.overlay, ...layout], () => playback.overlay?.timeline(view))}
        </div>
        ${guard(layout, () => axisLayer(view, widthPx))}
        ${loop && loop.to >= view.from && loop.from <= view.to ? html`<div class="loop" .style=${placedOver(view, loop)}></div>` : nothing}
        ${hovered === undefined ? nothing : tipLayer(stage, samples, metric, view, hovered)}
        <div class="playhead" ?hidden=${!contains(view, wantedRound)} .style=${placedAt(view, wantedRound)}></div>
      </div>
      ${lifeLayer(playback, selectedLife(playback), view)}`;
  }

  #roundUnder({ clientX }: MouseEvent): number {
    const { left, width } = this.getBoundingClientRect();
    return roundAt(this.view, (clientX - left) / width);
  }

  /** The end of the loop that stays put, if this press draws a loop or takes one by its other end. */
  #loopAnchor(press: PointerEvent): number | undefined {
    if (press.shiftKey) return this.#roundUnder(press);
    const { loop } = this.playback;
    const { left, width } = this.getBoundingClientRect();
    const grips = (round: number) =>
      Math.abs(left + (width * percentOf(this.view, round)) / 100 - press.clientX) <= GRIP_PX;
    if (loop && grips(loop.to)) return loop.from;
    return loop && grips(loop.from) ? loop.to : undefined;
  }

  readonly #onPress = (press: PointerEvent) => {
    if (press.button !== 0) return;
    const { playback } = this;
    const anchor = this.#loopAnchor(press);
    (press.currentTarget as Element).setPointerCapture(press.pointerId);
    if (anchor !== undefined) {
      this.#drag = (to) => playback.setLoop({ from: anchor, to });
      return;
    }
    playback.pause();
    void playback.seek(this.#roundUnder(press));
    this.#drag = (round) => round !== playback.wantedRound && playback.seek(round);
  };

  readonly #onMove = (move: PointerEvent) => {
    this.hovered = this.#roundUnder(move);
    this.#drag?.(this.hovered);
  };

  readonly #onWheel = (wheel: WheelEvent) => {
    wheel.preventDefault();
    const { deltaX, deltaY, shiftKey } = wheel;
    const sideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
    const factor = sideways ? 1 : 2 ** (-deltaY / WHEEL_PX_PER_DOUBLING);
    this.#askView({ factor, anchor: this.#roundUnder(wheel), shift: sideways ? (deltaX || deltaY) / this.widthPx : 0 });
  };

  /** Left, right, Home and End are the whole page's keys. */
  readonly #onKey = (press: KeyboardEvent) => {
    if (press.ctrlKey || press.metaKey) return;
    const page = Math.ceil((this.view.to - this.view.from) / 10);
    const steps: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1, PageUp: page, PageDown: -page };
    const zooms: Record<string, number | undefined> = { '+': 2, '=': 2, '-': 0.5, '0': 0 };
    const key = latinKey(press);
    const [rounds, factor] = [steps[key], zooms[key]];
    if (rounds !== undefined) void this.playback.step(rounds);
    else if (factor !== undefined) this.#askView({ factor, anchor: this.playback.round, shift: 0 });
    else return;
    press.preventDefault();
  };

  #askView(detail: ViewChange): void {
    this.dispatchEvent(new CustomEvent('view', { detail }));
  }

  static override styles = [sharedStyles, panelStyles, chartStyles, scrubberStyles, markColors];
}
