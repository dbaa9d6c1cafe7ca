import { below } from '../core/draws.ts';
import { mix } from '../core/shuffle.ts';
import { squaredLength, type Cell } from '../core/grid.ts';
import type { Intervention } from '../core/intervention.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { layOut } from '../scenario/layout.ts';
import type { Layout, UnitGroup } from '../scenario/scenario.ts';

/** One removable thing in a match: a placed unit or a spawner by id, or a fork's change by its index. */
export interface Part {
  readonly type: 'unit' | 'spawner' | 'change';
  readonly id: number;
}

/** Placed units of one group and team that stand in a straight line, in the order of their ids. */
interface Run {
  readonly group: number;
  readonly team: number;
  readonly from: Cell;
  to: Cell;
}

const SHAPE_KEYS = new Set(['at', 'line', 'circle', 'diamond', 'rect']);

/** In ascending order. */
export function idsOf(parts: readonly Part[], type: Part['type']): number[] {
  return parts
    .filter((part) => part.type === type)
    .map(({ id }) => id)
    .sort((a, b) => a - b);
}

/** Takes a match apart, and builds smaller ones from its parts. */
export class ScenarioParts {
  readonly all: readonly Part[];
  private readonly source: MatchInput;
  private readonly layout: Layout;

  constructor(source: MatchInput) {
    this.source = source;
    this.layout = layOut(source.scenario);
    const partsOf = (type: Part['type'], length: number) => Array.from({ length }, (_, id) => ({ type, id }));
    this.all = [
      ...partsOf('unit', this.layout.units.count),
      ...partsOf('spawner', this.layout.spawners.length),
      ...partsOf('change', source.interventions.length),
    ];
  }

  /** All the parts, nearest first to one that `key` draws, so that a cut from the end leaves a corner of the battle. */
  around(key: number): Part[] {
    const [x, y] = this.cellOf(this.all[below(mix(key), this.all.length)]);
    const distanceOf = (part: Part) => squaredLength(this.cellOf(part)[0] - x, this.cellOf(part)[1] - y);
    return this.all.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  }

  /** Each kept unit has the cell, team and stats that it had. Ids are renumbered without gaps, in the same order. */
  inputWith(kept: readonly Part[], maxRounds: number): MatchInput {
    const { scenario } = this.source;
    const units = idsOf(kept, 'unit');
    return {
      ...this.source,
      scenario: {
        ...scenario,
        rules: { ...scenario.rules, rotate: 0, maxRounds },
        units: this.runsOf(units).map((run) => this.groupOf(run)),
        spawners: idsOf(kept, 'spawner').map((id) => scenario.spawners[this.layout.spawners[id]]),
      },
      interventions: idsOf(kept, 'change')
        .flatMap((index) => this.renumbered(this.source.interventions[index], units))
        .filter(({ round }) => round <= maxRounds),
    };
  }

  private cellOf({ type, id }: Part): Cell {
    const { units, spawners } = this.layout;
    if (type === 'change') return [0, 0];
    return type === 'unit' ? [units.x[id], units.y[id]] : this.source.scenario.spawners[spawners[id]].at;
  }

  private runsOf(ids: readonly number[]): Run[] {
    const { group, team, x, y } = this.layout.units;
    const runs: Run[] = [];
    for (const id of ids) {
      const [run, cell]: [Run | undefined, Cell] = [runs.at(-1), [x[id], y[id]]];
      if (run?.group === group[id] && run.team === team[id] && goesOnTo(run, cell)) run.to = cell;
      else runs.push({ group: group[id], team: team[id], from: cell, to: cell });
    }
    return runs;
  }

  private groupOf({ group, team, from, to }: Run): UnitGroup {
    const template = Object.entries(this.source.scenario.units[group]).filter(([key]) => !SHAPE_KEYS.has(key));
    return {
      ...(from === to ? { at: from } : { line: { from, to } }),
      ...Object.fromEntries(template),
      team,
    } as UnitGroup;
  }

  private renumbered(change: Intervention, units: readonly number[]): Intervention[] {
    if (change.type === 'seed') return [change];
    const placed = this.layout.units.count;
    // A unit born later keeps its place among the births, which is the best guess before the match is played.
    const unit = change.unit < placed ? units.indexOf(change.unit) : change.unit - placed + units.length;
    return unit < 0 ? [] : [{ ...change, unit }];
  }
}

function goesOnTo({ from, to }: Run, [x, y]: Cell): boolean {
  return (y === from[1] && y === to[1] && x === to[0] + 1) || (x === from[0] && x === to[0] && y === to[1] + 1);
}
