import type { RoundView } from '../playback/round-view.ts';
import { sceneOf, stillOf, type Scene } from './scene.ts';

/** A round, or a turn within it, and its scene once someone has asked for it. */
class Stop {
  #scene?: Scene;

  constructor(
    readonly transition: RoundView,
    readonly turn: number | undefined,
  ) {}

  get scene(): Scene {
    return (this.#scene ??= sceneOf(this.transition, this.turn));
  }

  /** Whether this stop's scene starts where the other's ends. */
  follows({ transition, turn }: Stop): boolean {
    if (turn !== undefined) return this.transition === transition && this.turn === turn + 1;
    return this.transition.round.number === transition.round.number + 1 && !this.turn;
  }
}

/** Decides what moves: a step forward plays its scene, a step back plays one in reverse, and a jump just cuts. */
export class Director {
  #stop!: Stop;
  #motion?: { stop: Stop; reversed: boolean; startMs: number; durationMs: number };

  get moving(): boolean {
    return this.#motion !== undefined;
  }

  goTo(transition: RoundView, turn: number | undefined, durationMs: number): void {
    const [old, next] = [this.#stop as Stop | undefined, new Stop(transition, turn)];
    if (old?.transition === transition && old.turn === turn) return;
    this.#stop = next;
    this.#motion = undefined;
    if (!old || durationMs === 0) return;
    const timing = { startMs: performance.now(), durationMs };
    if (next.follows(old)) this.#motion = { stop: next, reversed: false, ...timing };
    else if (old.follows(next)) this.#motion = { stop: old, reversed: true, ...timing };
  }

  /** Where the board comes to rest. `still` leaves out the actions, which are costly to work out for a crowd. */
  rest(still: boolean): Scene {
    const { transition, turn } = this.#stop;
    return still && turn === undefined && !transition.round.rewind ? stillOf(transition) : this.#stop.scene;
  }

  /** What to paint now. */
  shot(still: boolean): { scene: Scene; progress: number } {
    if (this.#motion && !still) {
      const { stop, reversed, startMs, durationMs } = this.#motion;
      const elapsed = (performance.now() - startMs) / durationMs;
      if (elapsed < 1) return { scene: stop.scene, progress: reversed ? 1 - elapsed : elapsed };
    }
    this.#motion = undefined;
    return { scene: this.rest(still), progress: 1 };
  }
}
