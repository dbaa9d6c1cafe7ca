import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { ref } from 'lit/directives/ref.js';

/**
 * Keeps a scrolling box where the user left it while its content changes height. A browser would lose the place when
 * the content is shorter for a while, as it is past a unit's death.
 */
export class ScrollKeeper implements ReactiveController {
  /** Goes on the only child of the scrolling box. */
  readonly content = ref((element) => this.#watch(element));
  #box?: HTMLElement;
  #wantedPx = 0;
  #pinned?: { readonly element: Element; topPx: number };
  readonly #resizes = new ResizeObserver(() => this.#restore());
  readonly #unpin = () => (this.#pinned = undefined);

  constructor(host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, this.#unpin, { capture: true });
  }

  hostDisconnected(): void {
    for (const type of ['pointerdown', 'keydown']) removeEventListener(type, this.#unpin, { capture: true });
  }

  /** Until the next click or key, holds this element still in place of the box's top. */
  pin(element: Element): void {
    this.#pinned = { element, topPx: element.getBoundingClientRect().top };
  }

  toTop(): void {
    this.#wantedPx = 0;
    this.#unpin();
    if (this.#box?.scrollTop) this.#box.scrollTop = 0;
  }

  #watch(content: Element | undefined): void {
    this.#resizes.disconnect();
    this.#box = content?.parentElement ?? undefined;
    if (!content || !this.#box) return;
    this.#resizes.observe(content);
    this.#box.onscroll = () => this.#onScroll();
  }

  #onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#box!;
    const wasCutShort = scrollTop < this.#wantedPx && scrollTop >= scrollHeight - clientHeight - 1;
    if (wasCutShort) return;
    if (this.#pinned) this.#pinned.topPx -= scrollTop - this.#wantedPx;
    this.#wantedPx = scrollTop;
  }

  #restore(): void {
    const box = this.#box!;
    if (this.#pinned?.element.isConnected) {
      box.scrollTop += this.#pinned.element.getBoundingClientRect().top - this.#pinned.topPx;
      this.#wantedPx = box.scrollTop;
    } else if (this.#wantedPx > 0) box.scrollTop = this.#wantedPx;
  }
}
