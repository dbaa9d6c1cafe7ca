import { applyChange } from '../../../packages/core/apply-change.ts';
import { createFrame, type Frame } from '../../../packages/core/frame.ts';
import { PLAIN, type Cell } from '../../../packages/core/grid.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import { setUpMatch } from '../../../packages/engine/setup.ts';
import type { Layout, Scenario } from '../../../packages/scenario/scenario.ts';
import { withoutShape } from '../../../packages/scenario/schema.ts';
import { BUILT_IN_STRATEGIES } from '../../../packages/strategies/built-in.ts';
import type { PieceId } from './pieces.ts';
import { isSameCell } from './shapes.ts';

/** A scenario as it stands in round 0. */
export class Preview {
  readonly stage: Stage;
  readonly layout: Layout;
  readonly frame: Frame;

  /** Users' strategies are only named here, and never asked to decide. */
  constructor(
    readonly scenario: Scenario,
    usersStrategies: readonly string[] = [],
  ) {
    const strategies = new Map([...BUILT_IN_STRATEGIES, ...usersStrategies.map((name) => [name, {}] as const)]);
    const { stage, layout, kindOfGroup } = setUpMatch({ scenario, interventions: [] }, strategies);
    const { count, group, team, x, y } = layout.units;
    const frame = createFrame(stage);
    frame.spawners.active.fill(1);
    for (let id = 0; id < count; id++) {
      applyChange(stage, frame, { type: 'spawn', kind: kindOfGroup[group[id]], team: team[id], at: [x[id], y[id]] });
    }
    this.stage = stage;
    this.layout = layout;
    this.frame = frame;
  }

  terrainAt([x, y]: Cell): number {
    return this.stage.terrain[y * this.stage.width + x];
  }

  /** The id of the unit there, or -1. */
  unitAt(at: Cell): number {
    const { x, y } = this.layout.units;
    return x.findIndex((column, id) => column === at[0] && y[id] === at[1]);
  }

  pieceAt(at: Cell): PieceId | undefined {
    const spawner = this.layout.spawners.find((index) => isSameCell(this.scenario.spawners[index].at, at));
    if (spawner !== undefined) return { list: 'spawners', index: spawner };
    const unit = this.unitAt(at);
    return unit < 0 ? undefined : { list: 'units', index: this.layout.units.group[unit] };
  }

  /** Counts what this has that another scenario of the same size does not have in the same place. */
  missingFrom(other: Preview): { units: number; spawners: number; terrain: number } {
    const missing = (describe: (preview: Preview) => string[]) => {
      const others = new Set(describe(other));
      return describe(this).filter((item) => !others.has(item)).length;
    };
    const unitsOf = ({ scenario, layout: { units } }: Preview) => {
      const kinds = scenario.units.map((group) => JSON.stringify(withoutShape(group)));
      return Array.from(units.group, (group, id) => `${units.x[id]} ${units.y[id]} ${kinds[group]}`);
    };
    return {
      units: missing(unitsOf),
      spawners: missing(({ scenario, layout }) =>
        layout.spawners.map((index) => JSON.stringify(scenario.spawners[index])),
      ),
      terrain: this.stage.terrain.filter((code, cell) => code !== PLAIN && code !== other.stage.terrain[cell]).length,
    };
  }

  /** The cells where it is placed, without those that were taken or are off the map. */
  cellsOf({ list, index }: PieceId): Cell[] {
    if (list === 'spawners') return [this.scenario.spawners[index].at];
    const { group, x, y } = this.layout.units;
    const cells: Cell[] = [];
    for (let id = group.indexOf(index); id >= 0 && group[id] === index; id++) cells.push([x[id], y[id]]);
    return cells;
  }
}
