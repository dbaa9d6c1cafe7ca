import { Signal } from '../ui/signal.ts';
import { Camera } from './camera.ts';
import type { LayerName, Layers } from './layers.ts';

/** How the board is looked at. Two boards that are compared share it. */
export class BoardSettings extends Signal {
  readonly camera = new Camera();
  layers: Layers = { collision: false, trails: false, targets: false, deaths: false };

  toggle(layer: LayerName): void {
    this.layers = { ...this.layers, [layer]: !this.layers[layer] };
    this.notify();
  }
}
