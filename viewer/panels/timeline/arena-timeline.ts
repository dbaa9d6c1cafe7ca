import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { RoundRange } from '../../../packages/replay/replay.ts';
import { clamp } from '../../ui/clamp.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { iconButton } from '../../ui/icons.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { METRICS, type Metric } from '../models/chart.ts';
import { following, viewFrom, zoomed } from '../models/scale.ts';
import { panelStyles } from '../parts.ts';
import './arena-scrubber.ts';
import type { ViewChange } from './arena-scrubber.ts';
import { text } from './strings.ts';
import { loopControls, playBackButton, playButtons, roundControls, speedControl, turnControls } from './transport.ts';

const BUTTON_ZOOM = 4;

@customElement('arena-timeline')
export class ArenaTimeline extends PlaybackElement {
  @state() private metric: Metric = 'alive';
  /** Absent while the whole match is in view, so that a growing one stays so. */
  @state() private zoom: RoundRange | undefined;
  /** On a small screen, the controls that are used less are folded away until asked for. */
  @state() private showsAll = false;
  #followedRound = -1;

  focusRound(): void {
    this.renderRoot.querySelector<HTMLElement>('.round input')?.focus();
  }

  get #whole(): RoundRange {
    return { from: this.playback.firstRound, to: this.playback.lastRound };
  }

  get #view(): RoundRange {
    const { zoom } = this;
    return zoom ? viewFrom(zoom.from, zoom.to - zoom.from, this.#whole) : this.#whole;
  }

  /** The view may be panned away from the round on show, until that round changes. */
  protected override willUpdate(): void {
    const { wantedRound } = this.playback;
    if (this.zoom && wantedRound !== this.#followedRound) this.zoom = following(this.zoom, wantedRound, this.#whole);
    this.#followedRound = wantedRound;
  }

  override render() {
    const { playback } = this;
    const view = this.#view;
    return html`<div class="row wrap controls" role="group" aria-label=${text().timeline}>
        ${playButtons(playback)} ${roundControls(playback)} ${turnControls(playback)}
        <span class="narrow">
          ${iconButton('sliders', text().moreControls, () => (this.showsAll = !this.showsAll), { pressed: this.showsAll })}
        </span>
        <div class="row wrap extras ${this.showsAll ? '' : 'wide'}">
          <span class="narrow">${playBackButton(playback)}</span>
          ${speedControl(playback)} ${loopControls(playback, view)} ${this.#metrics()} ${this.#zoomButtons()}
        </div>
      </div>
      <arena-scrubber
        .playback=${playback}
        .view=${view}
        .metric=${this.metric}
        @view=${({ detail }: CustomEvent<ViewChange>) => this.#changeView(detail)}
      ></arena-scrubber>
      ${this.zoom ? this.#panner(view) : nothing}`;
  }

  #metrics() {
    const buttons = METRICS.map(
      (metric) =>
        html`<button class="quiet" aria-pressed=${metric === this.metric} @click=${() => (this.metric = metric)}>
          ${text().metrics[metric]}
        </button>`,
    );
    return html`<div class="group metrics" role="group" aria-label=${text().chart}>${buttons}</div>`;
  }

  #zoomButtons() {
    const zoomBy = (factor: number) => () => this.#changeView({ factor, anchor: this.playback.round, shift: 0 });
    return html`<div class="group">
      ${iconButton('minus', text().zoomOut, zoomBy(1 / BUTTON_ZOOM))}
      ${iconButton('plus', text().zoomIn, zoomBy(BUTTON_ZOOM))} ${iconButton('fit', text().zoomAll, zoomBy(0))}
    </div>`;
  }

  #panner({ from, to }: RoundRange) {
    const whole = this.#whole;
    const pan = ({ target }: Event) => {
      this.zoom = viewFrom((target as HTMLInputElement).valueAsNumber, to - from, whole);
    };
    return html`<input
      type="range"
      aria-label=${text().pan}
      min=${whole.from}
      max=${whole.to - (to - from)}
      .value=${String(from)}
      .style=${`--thumb: max(28px, ${(100 * (to - from)) / (whole.to - whole.from)}%)`}
      @input=${pan}
    />`;
  }

  #changeView({ factor, anchor, shift }: ViewChange): void {
    const [whole, old] = [this.#whole, this.#view];
    const { from, to } = factor > 0 ? zoomed(old, factor, clamp(anchor, old.from, old.to), whole) : whole;
    const span = to - from;
    const rounds = Math.sign(shift) * Math.ceil(Math.abs(shift) * span);
    this.zoom = span < whole.to - whole.from ? viewFrom(from + rounds, span, whole) : undefined;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    css`
      :host {
        position: relative;
        min-height: auto;
        padding: 6px 16px 4px;
      }
      .controls {
        gap: 4px 8px;
        margin: 0 -6px;
        white-space: nowrap;
      }
      .group {
        display: flex;
        align-items: center;
        gap: 2px;
      }
      button.play {
        width: 40px;
        border-radius: 14px;
      }
      input {
        font-weight: 600;
        text-align: center;
      }
      select {
        width: 76px;
        padding-inline: 4px 0;
      }
      .turns span {
        min-width: 56px;
        text-align: center;
      }
      .extras {
        flex: 1 1 auto;
        gap: 2px 8px;
      }
      .loop-ends {
        margin-right: auto;
      }
      .narrow {
        display: none;
      }
      span.wide {
        display: flex;
      }
      .metrics button {
        padding: 0 8px;
        font-size: 12px;
      }
      input[type='range'] {
        position: absolute;
        inset: auto 16px 1px;
        width: calc(100% - 32px);
        height: 8px;
        min-height: 0;
        margin: 0;
        padding: 0;
        border: 0;
        appearance: none;
        background: var(--surface-sunken);
        cursor: grab;
      }
      ::-webkit-slider-thumb {
        width: var(--thumb);
        height: 8px;
        border-radius: 4px;
        appearance: none;
        background: var(--border-strong);
      }
      @media (width < 760px), (height < 560px) {
        :host {
          padding: 3px 14px 2px;
        }
        .controls,
        .extras {
          justify-content: space-between;
          gap: 2px 0;
        }
        .extras {
          flex-basis: 100%;
        }
        .group {
          gap: 0;
        }
        .round {
          gap: 3px;
        }
        .controls button,
        .controls select {
          min-height: 32px;
        }
        button.icon {
          width: 28px;
        }
        .loop-ends {
          margin: 0;
        }
        .metrics button {
          padding: 0 6px;
        }
        .narrow {
          display: flex;
        }
        .controls .wide,
        .turns span {
          display: none;
        }
      }
    `,
  ];
}
