import type { Transition } from '../../packages/core/round.ts';
import type { Units } from '../../packages/core/units.ts';
import { RoundPlaces } from '../../packages/reading/places.ts';
import type { Cursor, ReplayReader } from '../../packages/replay/replay.ts';
import { Signal } from '../ui/signal.ts';
import { takeBreaks } from '../ui/take-breaks.ts';

const TRAIL_ROUNDS = 8;

export type Footprints = Pick<Units, 'count' | 'id' | 'x' | 'y'>;

/** What the layers need from rounds other than the one on show, read in the background. */
export class LayerHistory extends Signal {
  /** Each death so far found, in order: its round, its cell's index on the map, and the round of a rewind that undid it. */
  readonly deaths = { rounds: [] as number[], cells: [] as number[], undoneIn: [] as number[] };
  readonly #footprints = new Map<number, Footprints | undefined>();
  readonly #cursor: Cursor;
  #trailRounds: number[] = [];
  #deathsReadTo: number;
  #deathsWantedTo = -1;
  #reading = false;

  constructor(readonly replay: ReplayReader) {
    super();
    this.#cursor = replay.cursor();
    this.#deathsReadTo = replay.firstRound - 1;
  }

  get reading(): boolean {
    return this.#reading;
  }

  /** Says what is needed now. Anything else that is being read is dropped. */
  want(round: number, { trails, deaths }: { trails: boolean; deaths: boolean }): void {
    const from = Math.max(this.replay.firstRound, round - TRAIL_ROUNDS);
    this.#trailRounds = trails ? Array.from({ length: round - from }, (_, index) => from + index) : [];
    for (const kept of this.#footprints.keys()) if (!this.#trailRounds.includes(kept)) this.#footprints.delete(kept);
    this.#deathsWantedTo = deaths ? round : -1;
    if (!this.#reading && this.#nextJob()) void this.#read();
  }

  /** Where everyone stood in the rounds before the wanted one, the latest first. */
  get trails(): Footprints[] {
    return this.#trailRounds.flatMap((round) => this.#footprints.get(round) ?? []).reverse();
  }

  #nextJob(): (() => Promise<void>) | undefined {
    const round = this.#trailRounds.find((wanted) => !this.#footprints.has(wanted));
    if (round !== undefined) return () => this.#readFootprints(round);
    return this.#deathsReadTo < this.#deathsWantedTo ? () => this.#readDeaths() : undefined;
  }

  async #read(): Promise<void> {
    this.#reading = true;
    for (let job = this.#nextJob(); job; job = this.#nextJob()) await job();
    this.#reading = false;
    this.notify();
  }

  async #readFootprints(round: number): Promise<void> {
    // A lost round leaves a gap in the layers. Playback is what reports damage.
    const units = (await this.#cursor.seek(round).catch(() => undefined))?.after.units;
    this.#footprints.set(
      round,
      units && { count: units.count, id: units.id.slice(), x: units.x.slice(), y: units.y.slice() },
    );
  }

  async #readDeaths(): Promise<void> {
    const range = { from: this.#deathsReadTo + 1, to: this.#deathsWantedTo };
    const pause = takeBreaks();
    try {
      for await (const transition of this.replay.transitions({ ...range, onLost: () => {} })) {
        this.#noteDeaths(transition);
        if (this.#deathsReadTo >= this.#deathsWantedTo) return;
        await pause();
      }
    } catch {
      // As above: the file changed or went away, and playback says so.
    }
    this.#deathsReadTo = range.to;
  }

  #noteDeaths(transition: Transition): void {
    const { rounds, cells, undoneIn } = this.deaths;
    const { number, rewind } = transition.round;
    this.#deathsReadTo = number;
    for (let death = rounds.length - 1; rewind && rounds[death] > rewind.to; death--) undoneIn[death] = number;
    for (const [x, y] of new RoundPlaces(transition).deathCells()) {
      rounds.push(number);
      cells.push(y * this.replay.stage.width + x);
      undoneIn.push(Infinity);
    }
  }
}
