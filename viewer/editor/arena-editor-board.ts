import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { TERRAIN_NAMES, type Cell } from '../../packages/core/grid.ts';
import { cellText } from '../../packages/words/voice.ts';
import { boardText, ZOOM_STEP } from '../board/arena-boards.ts';
import { screenOf, type Viewport } from '../board/camera.ts';
import { listenForGestures } from '../board/gestures.ts';
import { clamp } from '../ui/clamp.ts';
import { iconButton } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import { pieceOf } from './model/pieces.ts';
import type { Preview } from './model/preview.ts';
import { isSameCell } from './model/shapes.ts';
import type { Tool } from './model/strokes.ts';
import { PreviewPainter } from './paint-preview.ts';
import { text } from './strings.ts';
import { voiceOf, WorkbenchElement } from './workbench-element.ts';

const ARROWS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP_CELLS = 5;
/** From the keyboard, these take one press to begin and another to finish. */
const TWO_PRESS_TOOLS: readonly Tool[] = ['select', 'line', 'circle', 'rect'];

/** The map to draw on, by mouse, touch or keyboard. */
@customElement('arena-editor-board')
export class ArenaEditorBoard extends WorkbenchElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
      }
      .frame {
        position: relative;
        overflow: hidden;
      }
      canvas {
        position: absolute;
        cursor: crosshair;
        touch-action: none;
      }
      canvas:focus-visible {
        outline: 0;
      }
      canvas.keyed:focus {
        outline: 2px solid var(--accent);
        outline-offset: -2px;
      }
      canvas.select {
        cursor: default;
      }
      canvas.locked {
        opacity: 0.45;
        cursor: not-allowed;
      }
      .status {
        display: flex;
        align-items: center;
        gap: 2px;
        height: 40px;
        padding: 0 6px 0 12px;
        font-size: 12px;
        line-height: 1.25;
      }
      .hint {
        flex: 1;
      }
      .place {
        flex: none;
        max-width: 45%;
        padding: 0 8px;
      }
    `,
  ];

  @state() private cursor?: Cell;
  @state() private byKeyboard = false;
  @query('canvas') private canvas!: HTMLCanvasElement;

  /** Where the map lay in the last picture. */
  viewport?: Viewport;
  readonly #sizes = new ResizeObserver(() => this.#paint());
  #painter?: PreviewPainter;
  #paintIsDue = false;

  zoom(factor: number, atPx?: Cell): void {
    if (this.viewport) this.bench.camera.zoom(this.viewport, factor, atPx);
  }

  protected override signals() {
    return [this.bench, this.bench.camera];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#sizes.disconnect();
  }

  protected override render() {
    const { draft, tool, camera } = this.bench;
    const preview = this.#shown;
    const words = text();
    const { width = 0, height = 0 } = preview?.stage ?? {};
    const hint = this.byKeyboard ? words.keys : words.hints[tool];
    return html`<div class="frame">
        <canvas
          tabindex="0"
          role="application"
          aria-label=${words.board(width, height)}
          aria-description=${words.keys}
          class="${draft.hasError ? 'locked' : tool} ${this.byKeyboard ? 'keyed' : ''}"
          @pointerdown=${(event: PointerEvent) => this.#onPress(event)}
          @pointermove=${(event: PointerEvent) => this.#onMove(event)}
          @pointerup=${() => this.bench.finishStroke()}
          @pointercancel=${() => this.bench.cancelStroke()}
          @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
          @keyup=${({ key }: KeyboardEvent) => key === 'Tab' && this.#moveCursor([0, 0])}
          @blur=${() => (this.byKeyboard = false)}
        ></canvas>
      </div>
      <div class="status muted">
        <span class="hint">${draft.hasError ? words.locked : hint}</span>
        <span class="place ellipsis" aria-live=${this.byKeyboard ? 'polite' : 'off'}
          >${preview ? this.#place(preview) : nothing}</span
        >
        ${iconButton('minus', boardText().zoomOut, () => this.zoom(1 / ZOOM_STEP), { key: '-' })}
        ${iconButton('plus', boardText().zoomIn, () => this.zoom(ZOOM_STEP), { key: '+' })}
        ${iconButton('fit', boardText().fit, () => camera.fit(), { key: '0' })}
      </div>`;
  }

  protected override firstUpdated(): void {
    this.#painter = new PreviewPainter(this.canvas);
    listenForGestures(this.canvas, {
      pan: (xPx, yPx) => !this.bench.stroke && this.viewport && this.bench.camera.pan(this.viewport, xPx, yPx),
      zoom: (factor, atPx) => this.zoom(factor, atPx),
      hover: (atPx) => !this.bench.stroke && this.#point(atPx && this.#cellAt(atPx)),
      tap() {},
    });
  }

  protected override updated(): void {
    if (this.#paintIsDue) return;
    this.#paintIsDue = true;
    requestAnimationFrame(() => {
      this.#paintIsDue = false;
      this.#paint();
    });
  }

  get #shown(): Preview | undefined {
    return this.bench.stroke?.preview ?? this.bench.draft.preview;
  }

  #place(preview: Preview): string {
    const { cursor } = this;
    if (!cursor || !this.viewport?.shows(...cursor, 0)) return text().tally(preview.layout.units.count);
    const voice = voiceOf(preview);
    const id = preview.pieceAt(cursor);
    const piece = id && pieceOf(preview.scenario, id);
    let found = [voice.say(`terrain.${TERRAIN_NAMES[preview.terrainAt(cursor)] ?? 'plain'}`)];
    if (piece && 'unit' in piece) found = [voice.team(piece.unit.team), text().tools.spawner];
    else if (piece)
      found = [voice.team(preview.layout.units.team[preview.unitAt(cursor)]), piece.name ?? piece.strategy];
    return [cellText(cursor), ...found].join(' · ');
  }

  /** With `nearest`, a point beside the map counts as the cell at its edge. */
  #cellAt(atPx: Cell, nearest = false): Cell | undefined {
    if (!this.viewport) return undefined;
    const [x, y] = this.viewport.placeAt(...atPx).map(Math.floor);
    const cell = this.#withinMap([x, y]);
    return nearest || isSameCell(cell, [x, y]) ? cell : undefined;
  }

  #withinMap([x, y]: Cell): Cell {
    const { width, height } = this.viewport!.map;
    return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  }

  #point(cell: Cell | undefined): void {
    if (!cell || !this.cursor || !isSameCell(cell, this.cursor)) this.cursor = cell;
    if (cell) this.bench.extendStroke(cell);
  }

  /** A second finger, like any other button, turns drawing into panning. */
  #onPress({ isPrimary, button, offsetX, offsetY }: PointerEvent): void {
    // Moving the focus applies the value of a field that is still being typed in.
    this.canvas.focus({ preventScroll: true });
    this.byKeyboard = false;
    const at = isPrimary && button === 0 ? this.#cellAt([offsetX, offsetY]) : undefined;
    this.bench.cancelStroke();
    if (at) this.bench.beginStroke(at);
  }

  #onMove({ buttons, offsetX, offsetY }: PointerEvent): void {
    if (buttons > 0 && this.bench.stroke) this.#point(this.#cellAt([offsetX, offsetY], true));
  }

  #onKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const isPress = event.key === ' ' || event.key === 'Enter';
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || isPress)) return;
    event.preventDefault();
    const cells = event.shiftKey ? LONG_STEP_CELLS : 1;
    this.#moveCursor(arrow ? [arrow[0] * cells, arrow[1] * cells] : [0, 0]);
    if (!isPress || !this.cursor) return;
    const { bench } = this;
    if (bench.stroke || (bench.beginStroke(this.cursor) && !TWO_PRESS_TOOLS.includes(bench.tool))) bench.finishStroke();
  }

  #moveCursor([dx, dy]: Cell): void {
    const { viewport } = this;
    if (!viewport) return;
    const [x, y] = this.cursor ?? viewport.center.map(Math.floor);
    const to = this.#withinMap([x + dx, y + dy]);
    this.byKeyboard = true;
    this.#point(to);
    if (!viewport.shows(...to, 0)) this.bench.camera.lookAt(viewport, to);
  }

  #paint(): void {
    if (!this.#painter) return;
    const [preview, screen] = [this.#shown, screenOf(this.canvas.parentElement!.getBoundingClientRect())];
    if (!preview || screen.width === 0 || screen.height === 0) return;
    const { camera, selection } = this.bench;
    this.viewport = camera.viewport(screen, preview.stage);
    this.#painter.paint(this.viewport, preview, selection ? preview.cellsOf(selection.id) : [], this.cursor);
  }
}
