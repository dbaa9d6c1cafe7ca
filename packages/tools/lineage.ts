import type { Change } from '../core/changes.ts';
import type { Round } from '../core/round.ts';
import { idsOf, type Part } from './scenario-parts.ts';

/**
 * Says which unit or spawner of a source match each one of a smaller match stands for. A unit that is born in play is
 * known by its origin, such as the third of spawner 5 or the first child of unit 7.
 */
export class Lineage {
  /** Units born in play so far. */
  births = 0;
  private readonly units: number[];
  private readonly spawners: readonly number[];
  private readonly source: Lineage | undefined;
  private readonly birthCounts = new Map<string, number>();
  private readonly idByOrigin = new Map<string, number>();

  /** Without a `source`, this match is the source, and `kept` is all of it. */
  constructor(kept: readonly Part[], source?: Lineage) {
    this.units = idsOf(kept, 'unit');
    this.spawners = idsOf(kept, 'spawner');
    this.source = source;
  }

  readonly unit = (id: number): number => this.units[id];
  readonly spawner = (id: number): number => this.spawners[id];

  isInSource(unit: number): boolean {
    return !this.source || this.unit(unit) < this.source.units.length;
  }

  /** Takes note of each round's births. */
  follow(round: Round): void {
    for (const change of birthsOf(round)) {
      if (change.type !== 'spawn') continue;
      if (change.child) this.addBirth(`unit ${this.unit(change.child.parent)}`);
      else if (change.spawner !== undefined) this.addBirth(`spawner ${this.spawner(change.spawner)}`);
    }
  }

  private addBirth(maker: string): void {
    const nth = this.birthCounts.get(maker) ?? 0;
    this.birthCounts.set(maker, nth + 1);
    this.births++;
    const origin = `${maker} ${nth}`;
    const { source, units } = this;
    if (!source) this.idByOrigin.set(origin, units.length);
    // A unit with no counterpart in the source gets an id that the source never used.
    units.push(source ? (source.idByOrigin.get(origin) ?? source.units.length + units.length) : units.length);
  }
}

/** A round's changes that can be births, in the order of the ids that they give. */
function birthsOf({ opening, details }: Round): Change[] {
  const splits = [...details.values()].flatMap(({ changes = [] }) => {
    const split = changes.find((change) => change.type === 'split');
    return split ? [{ firstChild: split.children[0], changes }] : [];
  });
  return [...opening, ...splits.sort((a, b) => a.firstChild - b.firstChild).flatMap(({ changes }) => changes)];
}
