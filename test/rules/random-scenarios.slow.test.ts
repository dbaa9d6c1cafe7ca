import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isTurnEvent } from '../../packages/core/events.ts';
import { unitState } from '../../packages/core/figures.ts';
import { MOUNTAIN } from '../../packages/core/grid.ts';
import { hashFrame } from '../../packages/core/hash.ts';
import { Match } from '../../packages/engine/match.ts';
import { BUILT_IN_ABILITIES } from '../../packages/scenario/abilities.ts';
import { BUILT_IN_STRATEGIES } from '../../packages/strategies/built-in.ts';
import { play } from '../support/matches.ts';

const [WIDTH, HEIGHT] = [9, 7];
const whole = (min, max) => fc.noBias(fc.integer({ min, max }));

/** Tries anything at all, legal or not, and notes whatever it learns beyond its vision. */
const reckless = {
  abilities: Object.keys(BUILT_IN_ABILITIES),
  decide(view) {
    const { dice } = view;
    const cell = { x: dice.below(WIDTH), y: dice.below(HEIGHT) };
    const asked = [view.nearestEnemy(), view.unitAt(cell), view.unit(dice.below(12))];
    const known = [...view.enemies(), ...view.allies(), ...view.crystals(), ...view.spawners(), ...asked];
    const isBeyond = ({ x, y }) => (x - view.self.x) ** 2 + (y - view.self.y) ** 2 > view.self.vision ** 2;
    view.trace.value('leaks', known.filter(Boolean).filter(isBeyond).length);
    const aim = { target: dice.pick([...view.enemies(), ...view.allies(), undefined]), at: cell };
    const name = dice.pick(view.abilities()).name;
    return {
      type: dice.pick(['move', 'attack', 'ability', 'ability']),
      to: dice.pick(view.neighbours()),
      name,
      ...aim,
    };
  },
};

const at = fc.tuple(whole(0, WIDTH - 1), whole(0, HEIGHT - 1));
const template = {
  team: whole(0, 2),
  strategy: fc.constantFrom('pawn', 'pawn', 'reckless', 'reckless', ...BUILT_IN_STRATEGIES.keys()),
  hp: whole(1, 90),
  speed: whole(0, 1),
  energy: whole(0, 90),
  range: fc.constantFrom(1, 1.5, 3),
  vision: fc.constantFrom(undefined, 1, 2.5, 4),
};
const row = fc.string({ unit: fc.constantFrom(...'......f#+'.split('')), minLength: WIDTH, maxLength: WIDTH });
const scenarios = fc.record({
  map: fc.record({ rows: fc.array(row, { minLength: HEIGHT, maxLength: HEIGHT }) }),
  rules: fc.record({
    turns: fc.constantFrom('sequential', 'simultaneous'),
    order: fc.constantFrom('shuffled', 'id'),
    moves: fc.constantFrom(4, 8),
    maxRounds: whole(1, 30),
  }),
  crystals: fc.record({ rate: fc.constantFrom(0, 0.5, 2), unlock: whole(0, 2) }),
  units: fc.array(fc.record({ at, ...template }), { minLength: 4, maxLength: 10 }),
  spawners: fc.array(fc.record({ at, delay: whole(0, 3), count: whole(-1, 3), unit: fc.record(template) }), {
    maxLength: 2,
  }),
});

function engineHashes(input) {
  const match = new Match(input, { strategies: new Map([...BUILT_IN_STRATEGIES, ['reckless', reckless]]) });
  const hashes = [];
  while (!match.ending) {
    match.playRound();
    hashes.push(hashFrame(match.stage, match.frame));
  }
  return hashes;
}

function expectSound(stage, frame) {
  const units = Array.from({ length: frame.units.count }, (_, slot) => unitState(stage, frame, slot));
  const spawners = stage.spawners.filter((_, spawner) => frame.spawners.active[spawner]);
  const cells = [...units.map(({ x, y }) => [x, y]), ...spawners.map((spawner) => spawner.at)].map(
    ([x, y]) => y * WIDTH + x,
  );
  expect(new Set(cells).size).toBe(cells.length);
  expect(cells.filter((cell) => (stage.terrain[cell] ?? MOUNTAIN) === MOUNTAIN)).toEqual([]);
  expect(units.filter(({ hp, maxHp, energy }) => hp <= 0 || hp > maxHp || energy < 0)).toEqual([]);
}

test('random matches of heroes and pawns keep the rules, and play back as the engine played them', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.nat(), async (scenario, seed) => {
      const { replay, stage, events, result, input } = await play(scenario, { seed, strategies: { reckless } });
      expect(['win', 'draw', 'limit']).toContain(result.outcome);
      expect(events.filter(({ reason, trace }) => reason === 'error' || trace?.values?.leaks > 0)).toEqual([]);
      const turns = events.filter(isTurnEvent).map(({ round, unit }) => `${round}:${unit}`);
      expect([turns.length, new Set(turns).size]).toEqual([result.unitRounds, result.unitRounds]);

      const hashes = [];
      for await (const { after } of replay.transitions()) {
        expectSound(stage, after);
        hashes.push(hashFrame(stage, after));
      }
      expect(hashes).toEqual(engineHashes({ ...input, trace: 'basic' }));
      const round = seed % hashes.length;
      expect(hashFrame(stage, (await replay.cursor().seek(round)).after)).toBe(hashes[round]);
    }),
  );
});
