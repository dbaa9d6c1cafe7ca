import type { Change } from '../core/changes.ts';
import type { Frame } from '../core/frame.ts';
import { ILLEGAL, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { Summary, TimelineMark } from './replay.ts';

export const MAX_SAMPLES = 1024;
export const MAX_SERIES = 16;
export const MARK_TYPES = ['first-blood', 'elimination', 'rewind', 'strategy-error', 'fork'] as const;
const MAX_MARKS_OF_A_TYPE = 256;
export const MAX_MARKS = 2048;

/** An even selection from a stream of any length: when full, it drops every second item and doubles its stride. */
class Thinned<Item> {
  items: Item[] = [];
  private stride = 1;
  private seen = 0;

  constructor(private readonly capacity: number) {}

  offer(make: () => Item): void {
    if (this.seen++ % this.stride !== 0) return;
    if (this.items.push(make()) < this.capacity) return;
    this.items = this.items.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}

/** Builds a match's summary in bounded memory. The time for a round grows only with the teams still standing. */
export class SummaryBuilder {
  private readonly samples = new Thinned<ReturnType<SummaryBuilder['sample']>>(MAX_SAMPLES);
  private readonly marks = new Map(MARK_TYPES.map((type) => [type, new Thinned<TimelineMark>(MAX_MARKS_OF_A_TYPE)]));
  private readonly spawnersByTeam = new Map<number, number[]>();
  private charted: number[] | undefined;
  private standing: number[] = [];
  private bloodShed = false;
  private lastRound = -2;

  constructor(private readonly stage: Stage) {
    stage.spawners.forEach(({ team }, spawner) => {
      if (!this.spawnersByTeam.get(team)?.push(spawner)) this.spawnersByTeam.set(team, [spawner]);
    });
  }

  /** Takes a round with the frame before it. `endRound` follows. */
  startRound({ number: round, opening, details, turns, rewind }: Round, before: Frame): void {
    if (round !== this.lastRound + 1) this.takeStock(before);
    if (round > 0 && opening.some(isForkChange)) this.mark({ round, type: 'fork' });
    if (rewind) this.mark({ round, type: 'rewind', unit: rewind.unit });
    let failed = Infinity;
    for (const slot of details.keys()) if (turns.result[slot] >= ILLEGAL) failed = Math.min(failed, slot);
    if (failed === Infinity) return;
    this.mark({ round, type: 'strategy-error', unit: before.units.id[failed], team: before.units.team[failed] });
  }

  endRound({ number: round, rewind }: Round, after: Frame): void {
    this.lastRound = round;
    if (!this.bloodShed) this.markFirstBlood(round, after);
    this.markEliminations(round, after);
    if (round === 0 || rewind) this.takeStock(after);
    this.charted ??= this.largestTeams(after);
    this.samples.offer(() => this.sample(round, after));
  }

  /** `last` is the frame after the last round. */
  finish(last: Frame): Summary {
    const samples = this.samples.items.slice();
    if (this.charted && samples.at(-1)?.round !== this.lastRound) samples.push(this.sample(this.lastRound, last));
    return {
      rounds: samples.map(({ round }) => round),
      teams: (this.charted ?? []).map((team, row) => ({
        team,
        alive: samples.map(({ alive }) => alive[row]),
        kills: samples.map(({ kills }) => kills[row]),
        deaths: samples.map(({ deaths }) => deaths[row]),
      })),
      marks: [...this.marks.values()].flatMap(({ items }) => items).toSorted((a, b) => a.round - b.round),
    };
  }

  private markFirstBlood(round: number, { teams: { deaths } }: Frame): void {
    const team = this.standing.find((each) => deaths[each] > 0);
    if (team === undefined) return;
    this.bloodShed = true;
    this.mark({ round, type: 'first-blood', team });
  }

  private markEliminations(round: number, after: Frame): void {
    this.standing = this.standing.filter((team) => {
      const stands = this.stands(team, after);
      if (!stands) this.mark({ round, type: 'elimination', team });
      return stands;
    });
  }

  private sample(round: number, { teams }: Frame) {
    const pick = (column: Int32Array) => this.charted!.map((team) => column[team]);
    return { round, alive: pick(teams.alive), kills: pick(teams.kills), deaths: pick(teams.deaths) };
  }

  private mark(mark: TimelineMark): void {
    this.marks.get(mark.type)!.offer(() => mark);
  }

  private stands(team: number, { teams, spawners }: Frame): boolean {
    return teams.alive[team] > 0 || anyActive(this.spawnersByTeam.get(team), spawners.active);
  }

  private takeStock(frame: Frame): void {
    this.standing = this.stage.teams.map(({ team }) => team).filter((team) => this.stands(team, frame));
    this.bloodShed ||= frame.teams.deaths.some((deaths) => deaths > 0);
  }

  private largestTeams({ teams }: Frame): number[] {
    const size = (team: number) => teams.alive[team] + (this.spawnersByTeam.get(team)?.length ?? 0);
    const bySize = this.stage.teams.map(({ team }) => team).toSorted((a, b) => size(b) - size(a));
    return bySize.slice(0, MAX_SERIES).toSorted((a, b) => a - b);
  }
}

function anyActive(spawners: readonly number[] | undefined, active: Uint8Array): boolean {
  return spawners?.some((id) => active[id]) ?? false;
}

function isForkChange(change: Change): boolean {
  if (change.type === 'remove') return !change.forfeit;
  return change.type !== 'spawn' && change.type !== 'spent' && change.type !== 'spawner';
}
