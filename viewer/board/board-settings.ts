import { Signal } from '../ui/signal.ts';
import { Camera } from './camera.ts';
import type { LayerName, Layers } from './layers.ts';
import { inKeyOrder, type Mark } from './marks.ts';

/** The marks that the boards last painted, for the key to list. */
export class MarksOnScreen extends Signal {
  marks: readonly Mark[] = [];
  readonly #bySide: (readonly Mark[])[] = [];

  /** With `keepsOld`, as during playback, no mark is dropped, so that the key does not flicker. */
  report(side: number, marks: readonly Mark[], keepsOld = false): void {
    const kept = keepsOld ? (this.#bySide[side] ?? []).filter(({ detail }) => detail === undefined) : [];
    this.#bySide[side] = inKeyOrder([...kept, ...marks]);
    const all = inKeyOrder(this.#bySide.flat());
    if (JSON.stringify(all) === JSON.stringify(this.marks)) return;
    this.marks = all;
    this.notify();
  }
}

/** The zoom and the layers, which two boards that are compared share. */
export class BoardSettings extends Signal {
  readonly camera = new Camera({ hasButtonsInMargin: false });
  readonly onScreen = new MarksOnScreen();
  layers: Layers = { collision: false, trails: false, targets: false, deaths: false };

  toggle(layer: LayerName): void {
    this.layers = { ...this.layers, [layer]: !this.layers[layer] };
    this.notify();
  }
}
