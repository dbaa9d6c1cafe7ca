import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Cell } from '../../packages/core/grid.ts';
import type { Selection } from '../../packages/core/moment.ts';
import { voiceOf } from '../panels/parts.ts';
import type { Side } from '../playback/playback.ts';
import type { RoundView } from '../playback/round-view.ts';
import { clamp } from '../ui/clamp.ts';
import { PlaybackElement } from '../ui/element.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-hover-card.ts';
import type { ArenaHoverCard } from './arena-hover-card.ts';
import type { BoardSettings } from './board-settings.ts';
import { screenOf, type Viewport } from './camera.ts';
import { BOARD_COLORS } from './colors.ts';
import { Animator } from './animator.ts';
import { listenForGestures } from './gestures.ts';
import { placeOfSelection } from './highlights.ts';
import { LayerHistory } from './layer-history.ts';
import { markLabel, type DrawnMarks } from './marks.ts';
import { Painter } from './painter.ts';
import { pickAt, placeOfUnit, type Pick, type Scene } from './scene.ts';

const STEP_MS = 240;
const REWIND_MS = 700;
/** A step that is shorter than this is over before the eye can follow it. */
const SHORTEST_MOTION_MS = 50;
const MOTION_FROM_CELL_PX = 2;
const AIM_SLACK_PX = 5;
const FOLLOWED_CELL_PX = 32;

const text = defineStrings({
  en: { board: (round: number, units: number) => `The board at round ${round}. Units alive: ${units}.` },
  zh: { board: (round, units) => `第 ${round} 回合的棋盘。存活单位：${units}。` },
});

/** The marks that a finger last touched, whose names stay up until the picture changes. */
interface Tap {
  readonly at: Cell;
  readonly atPx: Cell;
  readonly marks: readonly string[];
  readonly transition: RoundView;
  readonly turn: number | undefined;
}

/** One replay's map on a canvas, painted at most once a frame. */
@customElement('arena-board')
export class ArenaBoard extends PlaybackElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        position: relative;
        display: block;
        min-width: 0;
        min-height: 0;
        overflow: hidden;
        container-type: size;
      }
      canvas {
        position: absolute;
        cursor: grab;
        touch-action: none;
      }
      canvas:active {
        cursor: grabbing;
      }
      canvas.pointing {
        cursor: pointer;
      }
    `,
  ];

  @property({ attribute: false }) settings!: BoardSettings;
  /** An index into `playback.sides`. */
  @property({ attribute: false }) side = 0;
  @property({ attribute: false }) differing?: readonly number[];
  @state() private pointerPx?: Cell;
  @state() private tapped?: Tap;
  @query('canvas') private canvas!: HTMLCanvasElement;

  /** Where the map lay in the last picture. */
  viewport?: Viewport;
  readonly #animator = new Animator();
  readonly #sizes = new ResizeObserver(([{ contentRect }]) => {
    this.#sizePx = contentRect;
    this.tapped = undefined;
    this.#paint();
  });
  #sizePx = { width: 0, height: 0 };
  #painter?: Painter;
  #history!: LayerHistory;

  #drawn?: DrawnMarks;
  #hovered?: Pick;
  #paintIsDue = false;
  #following = false;
  #revealed?: Selection;

  zoom(factor: number, atPx?: Cell): void {
    this.tapped = undefined;
    if (this.viewport) this.settings.camera.zoom(this.viewport, factor, atPx);
  }

  pan(xPx: number, yPx: number): void {
    this.tapped = undefined;
    this.playback.setFollow(false);
    if (this.viewport) this.settings.camera.pan(this.viewport, xPx, yPx);
  }

  /** Selects whatever is this many cells from the selection, starting from the middle of the view. */
  moveSelection(dx: number, dy: number): void {
    if (!this.viewport) return;
    const { selection, stage } = this.playback;
    const [x, y] = (selection && placeOfSelection(this.#scene, selection, 1)) ?? this.viewport.center.map(Math.floor);
    const at: Cell = [clamp(x + dx, 0, stage.width - 1), clamp(y + dy, 0, stage.height - 1)];
    this.playback.select(pickAt(stage, this.#scene.to, at)?.selection);
  }

  protected override signals() {
    return [this.playback, this.settings, this.settings.camera, this.#history];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#sizes.disconnect();
    this.settings.onScreen.report(this.side, []);
    this.#history?.want(0, { trails: false, deaths: false });
  }

  protected override shouldUpdate(): boolean {
    return this.side < this.playback.sides.length;
  }

  protected override willUpdate(): void {
    const { track, transition } = this.#shown;
    if (this.#history?.replay !== track.file.replay) {
      this.#history?.want(0, { trails: false, deaths: false });
      this.#history = new LayerHistory(track.file.replay);
    }
    this.#history.want(transition.round.number, this.settings.layers);
    this.#animator.goTo(transition, this.#turn, this.#motionMs);
    this.#hovered = this.pointerPx && this.#pick(this.pointerPx);
  }

  protected override render() {
    const { transition } = this.#shown;
    const hovered = this.#hovered;
    return html`
      <canvas
        role="img"
        aria-label=${text().board(transition.round.number, transition.after.units.count)}
        class=${hovered && hovered.selection.kind !== 'cell' ? 'pointing' : ''}
      ></canvas>
      ${this.#card()}
    `;
  }

  #card() {
    const { pointerPx, tapped } = this;
    const { transition } = this.#shown;
    if (this.#hovered && pointerPx) {
      return html`<arena-hover-card
        .transition=${transition}
        .frame=${this.#scene.to}
        .pick=${this.#hovered}
        .marks=${this.playback.playing ? [] : this.#marksAt(pointerPx)}
        .pointerPx=${pointerPx}
        .brief=${this.playback.playing}
      ></arena-hover-card>`;
    }
    if (tapped?.transition !== transition || tapped.turn !== this.#turn) return nothing;
    return html`<arena-hover-card
      .transition=${transition}
      .marks=${tapped.marks}
      .pointerPx=${tapped.atPx}
    ></arena-hover-card>`;
  }

  #marksAt(atPx: Cell): string[] {
    if (!this.viewport || !this.#drawn || !this.#pick(atPx)) return [];
    const [x, y] = this.viewport.placeAt(...atPx);
    const { selectedUnit } = this.playback;
    const unit = selectedUnit === undefined ? '' : voiceOf(this.#shown.transition).unit(selectedUnit);
    return this.#drawn.under([x - 0.5, y - 0.5]).map((mark) => markLabel(mark, unit));
  }

  /**
   * A finger cannot hover, so a tap also names the marks under it. Selecting a bare cell would take the selected
   * unit's marks away just as they are named, so that takes a second tap.
   */
  #tap(atPx: Cell, isTouch: boolean): void {
    const { playback } = this;
    const pick = this.#pick(atPx);
    const marks = isTouch ? this.#marksAt(atPx) : [];
    const isSecondTap = String(this.tapped?.at) === String(pick?.at);
    const { transition } = this.#shown;
    this.tapped =
      pick && marks.length > 0 && !isSecondTap ? { at: pick.at, atPx, marks, transition, turn: this.#turn } : undefined;
    if (this.tapped && pick?.selection.kind === 'cell') return;
    playback.select(pick?.selection);
    playback.inspect(this.side);
  }

  protected override firstUpdated(): void {
    this.#painter = new Painter(this.canvas);
    listenForGestures(this.canvas, {
      pan: (xPx, yPx) => this.pan(xPx, yPx),
      zoom: (factor, atPx) => this.zoom(factor, atPx),
      hover: (atPx) => (this.pointerPx = atPx),
      tap: (atPx, isTouch) => this.#tap(atPx, isTouch),
    });
  }

  protected override updated(): void {
    this.#paintSoon();
  }

  get #shown(): Side {
    return this.playback.sides[this.side];
  }

  get #turn(): number | undefined {
    return this.playback.inspected === this.side ? this.playback.turn : undefined;
  }

  get #motionMs(): number {
    const { playing, pace } = this.playback;
    const durationMs = playing ? 1000 / pace : this.#shown.transition.round.rewind ? REWIND_MS : STEP_MS;
    return preferences.reducedMotion || durationMs < SHORTEST_MOTION_MS ? 0 : Math.min(durationMs, REWIND_MS);
  }

  get #scene(): Scene {
    return this.#animator.atRest(this.#tooSmallForMotion);
  }

  get #tooSmallForMotion(): boolean {
    return !this.viewport || this.viewport.cellPx < MOTION_FROM_CELL_PX;
  }

  #pick(atPx: Cell): Pick | undefined {
    if (!this.viewport) return undefined;
    const [x, y] = this.viewport.placeAt(...atPx);
    const slack = Math.floor(AIM_SLACK_PX / this.viewport.cellPx);
    return pickAt(this.#shown.transition.stage, this.#scene.to, [Math.floor(x), Math.floor(y)], slack);
  }

  #paintSoon(): void {
    if (this.#paintIsDue) return;
    this.#paintIsDue = true;
    requestAnimationFrame(() => {
      this.#paintIsDue = false;
      this.#paint();
    });
  }

  #paint(): void {
    const screen = screenOf(this.#sizePx);
    if (!this.#painter || !this.shouldUpdate() || screen.width === 0 || screen.height === 0) return;
    const { playback, settings } = this;
    const { stage } = this.#shown.transition;
    this.viewport = settings.camera.viewport(screen, stage);
    if (playback.follow && !this.#following && settings.camera.fitted) {
      this.zoom(Math.max(1.6, FOLLOWED_CELL_PX / this.viewport.cellPx));
    }
    this.#following = playback.follow;
    const { scene, progress } = this.#animator.current(this.#tooSmallForMotion);
    const followed = playback.follow ? placeOfUnit(scene, playback.selectedUnit!, progress) : undefined;
    if (followed) this.viewport = settings.camera.viewport(screen, stage, followed);

    this.#drawn = this.#painter.paint({
      view: this.viewport,
      colors: BOARD_COLORS[preferences.theme],
      scene,
      progress,
      layers: settings.layers,
      history: this.#history,
      selection: playback.selection,
      hovered: this.#hovered?.at,
      differing: this.differing,
      planned: playback.inspected === this.side ? playback.planned : undefined,
      overlay: playback.inspected === this.side ? playback.overlay : undefined,
    });
    settings.onScreen.report(this.side, this.#drawn.listed, playback.playing);
    this.#revealNewSelection(scene, this.viewport);
    if (this.#animator.moving) this.#paintSoon();
    else this.#renameHoveredMarks();
  }

  /** The card is rendered before the picture is painted, so it would name the marks of the picture before. */
  #renameHoveredMarks(): void {
    const card = this.renderRoot.querySelector<ArenaHoverCard>('arena-hover-card');
    if (card && this.pointerPx && !this.playback.playing) card.marks = this.#marksAt(this.pointerPx);
  }

  /** Something that was picked in a panel or by key may lie out of view. */
  #revealNewSelection(scene: Scene, viewport: Viewport): void {
    const { selection, inspected } = this.playback;
    if (selection === this.#revealed || inspected !== this.side) return;
    this.#revealed = selection;
    const at = selection && placeOfSelection(scene, selection, 1);
    if (at && !viewport.shows(...at, 0)) this.settings.camera.lookAt(viewport, [at[0] + 0.5, at[1] + 0.5]);
  }
}
