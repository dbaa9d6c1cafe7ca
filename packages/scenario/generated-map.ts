// A fair duel from a seed alone: a half turn about the centre takes the map, and each squad, onto the other.
import tychei from 'seedrandom/lib/tychei.js';

type Cell = readonly [x: number, y: number];
/** Gives a whole number from `lowest` to `highest`. */
type Roll = (lowest: number, highest: number) => number;

/** Where many seeds are played, the map of one seed stands for them all, under this name. */
export const GENERATED_MAPS = { name: 'Generated maps', sampleSeed: '1' } as const;

/** Columns at each end that stay plain, for the squads. */
const HOME_COLUMNS = 4;
const SIDE_STEPS: readonly Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The scenario file of the generated map with this seed. */
export function generatedMapText(seed: string): string {
  const random = tychei(`map:${seed}`);
  const roll: Roll = (lowest, highest) => lowest + Math.floor(random() * (highest - lowest + 1));
  const terrain = drawTerrain(roll);
  const squad = drawSquad(roll, terrain.height);
  // Strategies break ties towards one corner. Drawing the ends by lot keeps that from favouring a team.
  const westernTeam = roll(0, 1);
  const units = [0, 1].flatMap((team) =>
    squad.map(({ at, fields }) => {
      const [x, y] = team === westernTeam ? at : terrain.opposite(at);
      return `  - { at: [${x}, ${y}], team: ${team}, strategy: soldier, ${fields} }`;
    }),
  );
  return [
    `name: ${JSON.stringify(`Generated map ${seed}`.slice(0, 200))}`,
    'map:',
    '  rows: |',
    ...terrain.rows.map((row) => `    ${row.join('')}`),
    'rules: { maxRounds: 200, springHeal: 4 }',
    'crystals: { rate: 0.2, max: 4 }',
    'units:',
    ...units,
    '',
  ].join('\n');
}

class Terrain {
  rows: string[][];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.rows = Array.from({ length: height }, () => Array.from({ length: width }, () => '.'));
  }

  opposite([x, y]: Cell): Cell {
    return [this.width - 1 - x, this.height - 1 - y];
  }

  /** Marks the plain ones among these cells and their opposites, unless that would cut the map in two. */
  paint(cells: readonly Cell[], mark: string): void {
    const before = this.rows.map((row) => [...row]);
    for (const [x, y] of cells.flatMap((cell) => [cell, this.opposite(cell)])) {
      const isBetweenHomes = x >= HOME_COLUMNS && x < this.width - HOME_COLUMNS;
      if (isBetweenHomes && this.rows[y]?.[x] === '.') this.rows[y][x] = mark;
    }
    if (!this.#isConnected()) this.rows = before;
  }

  /** Whether every cell but the mountains can be reached without a diagonal step. */
  #isConnected(): boolean {
    const unseen = this.rows.map((row) => row.map((mark) => mark !== '#'));
    const waiting: Cell[] = [[0, 0]];
    for (const [x, y] of waiting) {
      if (!unseen[y]?.[x]) continue;
      unseen[y][x] = false;
      waiting.push(...SIDE_STEPS.map(([dx, dy]): Cell => [x + dx, y + dy]));
    }
    return !unseen.flat().includes(true);
  }
}

function drawTerrain(roll: Roll): Terrain {
  const terrain = new Terrain(2 * roll(10, 13) + 1, 2 * roll(6, 8) + 1);
  // West of the middle column, so that a cell is never its own opposite.
  const anyCell = (): Cell => [roll(HOME_COLUMNS, (terrain.width - 3) / 2), roll(0, terrain.height - 1)];
  const walk = (length: number, turnOneIn: number): Cell[] => {
    const cells = [anyCell()];
    for (let heading = roll(0, 3); cells.length < length;) {
      if (roll(1, turnOneIn) === 1) heading = roll(0, 3);
      const [[x, y], [dx, dy]] = [cells.at(-1)!, SIDE_STEPS[heading]];
      cells.push([x + dx, y + dy]);
    }
    return cells;
  };
  const repeat = (count: number, paint: () => void) => Array.from({ length: count }, paint);
  repeat(roll(1, 2), () => terrain.paint([anyCell()], '+'));
  repeat(roll(4, 6), () => terrain.paint(walk(roll(4, 8), 3), '#'));
  repeat(roll(3, 4), () => terrain.paint(walk(roll(6, 12), 1), 'f'));
  return terrain;
}

/** The western squad: a line of foot soldiers, with a captain and two archers behind it. */
function drawSquad(roll: Roll, height: number): { at: Cell; fields: string }[] {
  const middle = roll(3, height - 4);
  const footSoldiers = roll(2, 4);
  const archer = 'icon: 弓, hp: 60, atk: 20, def: 10, range: 3.5';
  return [
    { at: [1, middle], fields: 'icon: 将, hp: 160, atk: 35' },
    { at: [1, middle - 2], fields: archer },
    { at: [1, middle + 2], fields: archer },
    ...Array.from({ length: footSoldiers }, (_, index) => ({
      at: [2, middle - footSoldiers + 1 + 2 * index] as const,
      fields: 'icon: 兵, hp: 80',
    })),
  ];
}
