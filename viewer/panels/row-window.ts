import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { clamp } from '../ui/clamp.ts';

const SPARE_ROWS = 4;
/** Browsers cannot lay out a box much taller, so past it the scrollbar moves faster than the rows. */
const TALLEST_PX = 8_000_000;

/** Renders only those rows of a long list that its scrolling box shows. All rows have one height. */
export class RowWindow implements ReactiveController {
  /** Goes on the scrolling box. */
  readonly box = ref((element) => this.watch(element as HTMLElement | undefined));
  private element: HTMLElement | undefined;
  private count = 0;
  private rendered = { first: 0, length: 0 };
  private scrollPx = 0;
  private measuredScrollPx = 0;
  private heightPx = 0;
  private wantedRow: number | undefined;
  private readonly resizes = new ResizeObserver(() => this.measure());

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly rowPx: number,
  ) {
    host.addController(this);
  }

  get pageRows(): number {
    return Math.max(1, Math.floor(this.heightPx / this.rowPx) - 1);
  }

  shows(row: number): boolean {
    return row >= this.rendered.first && row < this.rendered.first + this.rendered.length;
  }

  /** Scrolls a row into view with the host's next update, unless it is in view. */
  reveal(row: number): void {
    this.wantedRow = row;
    this.host.requestUpdate();
  }

  render(count: number, renderRow: (row: number) => TemplateResult): TemplateResult {
    this.count = count;
    const fullPx = Math.min(count * this.rowPx, TALLEST_PX);
    const range = Math.max(0, fullPx - this.heightPx);
    this.scrollPx = Math.min(this.scrollPx, range);
    if (this.wantedRow !== undefined && this.heightPx > 0)
      this.scrollPx = clamp(this.showing(this.wantedRow), 0, range);
    const listPx = this.scrollPx * this.stretch;
    const first = Math.max(0, Math.floor(listPx / this.rowPx) - SPARE_ROWS);
    const length = Math.min(count - first, Math.ceil(this.heightPx / this.rowPx) + 2 * SPARE_ROWS);
    this.rendered = { first, length };
    const abovePx = Math.max(0, this.scrollPx - listPx + first * this.rowPx);
    const box = `box-sizing: border-box; overflow: clip; height: ${fullPx}px; padding-top: ${abovePx}px`;
    return html`<div role="none" .style=${`${box}; --row: ${this.rowPx}px`}>
      ${Array.from({ length }, (_, index) => renderRow(first + index))}
    </div>`;
  }

  hostUpdated(): void {
    if (this.wantedRow === undefined || !this.element || this.heightPx === 0) return;
    this.wantedRow = undefined;
    // Setting it forces a layout, even to the value that it has.
    if (this.scrollPx !== this.measuredScrollPx) this.element.scrollTop = this.measuredScrollPx = this.scrollPx;
  }

  /** Pixels of rows for each pixel scrolled. */
  private get stretch(): number {
    return Math.max(1, (this.count * this.rowPx - this.heightPx) / (TALLEST_PX - this.heightPx));
  }

  private showing(row: number): number {
    const rowTopPx = row * this.rowPx;
    const shownPx = rowTopPx - this.scrollPx * this.stretch;
    if (shownPx >= 0 && shownPx + this.rowPx <= this.heightPx) return this.scrollPx;
    return Math.round((rowTopPx - (this.heightPx - this.rowPx) / 2) / this.stretch);
  }

  private watch(element: HTMLElement | undefined): void {
    this.resizes.disconnect();
    this.element = element;
    this.scrollPx = this.measuredScrollPx = 0;
    if (!element) return;
    this.resizes.observe(element);
    element.onscroll = () => this.measure();
  }

  private measure(): void {
    this.scrollPx = this.measuredScrollPx = this.element?.scrollTop ?? 0;
    this.heightPx = this.element?.clientHeight ?? 0;
    this.host.requestUpdate();
  }
}
