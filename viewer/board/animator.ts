import type { RoundView } from '../playback/round-view.ts';
import { sceneOf, stillOf, type Scene } from './scene.ts';

/** A round, or a turn within it, whose scene is worked out on first use. */
class Step {
  #scene?: Scene;

  constructor(
    readonly transition: RoundView,
    readonly turn: number | undefined,
  ) {}

  get scene(): Scene {
    return (this.#scene ??= sceneOf(this.transition, this.turn));
  }

  /** Whether this step's scene starts where the other's ends. */
  follows({ transition, turn }: Step): boolean {
    if (turn !== undefined) return this.transition === transition && this.turn === turn + 1;
    return this.transition.round.number === transition.round.number + 1 && !this.turn;
  }
}

/** Animates a step forward, and a step back in reverse. A longer jump is shown at once. */
export class Animator {
  #step!: Step;
  #motion?: { step: Step; reversed: boolean; startMs: number; durationMs: number };

  get moving(): boolean {
    return this.#motion !== undefined;
  }

  goTo(transition: RoundView, turn: number | undefined, durationMs: number): void {
    const [old, next] = [this.#step as Step | undefined, new Step(transition, turn)];
    if (old?.transition === transition && old.turn === turn) return;
    this.#step = next;
    this.#motion = undefined;
    if (!old || durationMs === 0) return;
    const timing = { startMs: performance.now(), durationMs };
    if (next.follows(old)) this.#motion = { step: next, reversed: false, ...timing };
    else if (old.follows(next)) this.#motion = { step: old, reversed: true, ...timing };
  }

  /** The scene after its animation. `still` leaves out the actions, which are costly to work out for a crowd. */
  atRest(still: boolean): Scene {
    const { transition, turn } = this.#step;
    return still && turn === undefined && !transition.round.rewind ? stillOf(transition) : this.#step.scene;
  }

  /** What to paint now. */
  current(still: boolean): { scene: Scene; progress: number } {
    if (this.#motion && !still) {
      const { step, reversed, startMs, durationMs } = this.#motion;
      const elapsed = (performance.now() - startMs) / durationMs;
      if (elapsed < 1) return { scene: step.scene, progress: reversed ? 1 - elapsed : elapsed };
    }
    this.#motion = undefined;
    return { scene: this.atRest(still), progress: 1 };
  }
}
