import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { isTurnEvent } from '../../core/events.ts';
import { explainDecision } from '../decision.ts';
import { explainInReplay } from '../explain.ts';
import { explanationLines } from '../lines.ts';

async function explained(scenario, round, unit, options = {}) {
  const { replay } = await play({ map: { width: 9, height: 3 }, rules: { order: 'id' }, ...scenario }, options);
  return explainInReplay(replay, { round, unit });
}

const AT_ONCE = { set: ['rules.turns=simultaneous'] };
const DUEL = {
  units: [
    { at: [0, 1], name: 'Ada', atk: 100 },
    { at: [4, 1], name: 'Bob', team: 1 },
    { at: [8, 0], name: 'Cy', team: 1, atk: 0, range: 20, hp: 500 },
  ],
};

describe('a pawn', () => {
  test('that walks', async () => {
    expect(explanationLines(await explained(DUEL, 1, 0))).toEqual([
      'Round 1 · Ada #0 (Team 0, pawn) at [0, 1], with 100/100 hp',
      'Ada #0 stepped from [0, 1] to [1, 1], with Bob #1 as its target.',
      '',
      'Why',
      '  Its target was Bob #1: no enemy was nearer.',
      '  Bob #1 was 4 away at [4, 1], beyond its range of 1.5, so it had to get closer.',
      '',
      'What came of it',
      '  It was then 3 from its target.',
      '',
      'After it decided',
      '  Cy #2 attacked Ada #0 for 0 damage, leaving 100 hp.',
    ]);
  });

  test('of a team that is named after its strategy has that name said once', async () => {
    expect((await explained({ ...DUEL, teams: ['pawn'] }, 1, 0)).who).toBe('Ada #0 (pawn) at [0, 1], with 100/100 hp');
  });

  test('sees the moves before its own, unless turns are simultaneous', async () => {
    expect((await explained(DUEL, 1, 1)).reasons[1]).toContain('3 away at [1, 1]');
    expect((await explained(DUEL, 1, 1, AT_ONCE)).reasons[1]).toContain('4 away at [0, 1]');
  });

  test('that kills', async () => {
    expect((await explained(DUEL, 4, 0)).results).toEqual([
      'Attack 100 against defence 25 deals 50: 100 × 25 ÷ (25 + 25), rounded down.',
      'Bob #1 was killed by Ada #0.',
    ]);
  });

  test('that is blocked names what is in the way', async () => {
    const units = [{ at: [0, 0] }, { at: [3, 0], team: 1 }];
    const { reasons, results, summary } = await explained({ map: { rows: ['.#..'] }, units }, 1, 0, { rounds: 1 });
    expect(summary).toContain('the way was blocked');
    expect(reasons).toContain('The straight step was blocked: [1, 0] is a mountain.');
    expect(results).toEqual([expect.stringMatching(/is off the map|is a mountain/)]);
  });

  test('that loses a race for a cell', async () => {
    const { results } = await explained(
      {
        units: [
          { at: [0, 0], name: 'Ada' },
          { at: [2, 0], team: 1 },
        ],
      },
      1,
      1,
      AT_ONCE,
    );
    expect(results).toEqual([expect.stringContaining('All units chose at once'), 'Ada #0 stood on [1, 0].']);
  });

  test('that is killed between its choice and its turn names the killer', async () => {
    const units = [
      { at: [0, 0], name: 'Ada', atk: 500 },
      { at: [1, 0], name: 'Bob', team: 1 },
    ];
    const { summary, later } = await explained({ units }, 1, 1, AT_ONCE);
    expect(summary).toBe('Bob #1 could not attack Ada #0: it was killed first.');
    expect(later.at(-1)).toBe('Bob #1 was killed by Ada #0.');
  });

  test('that passes a nearer enemy says that it keeps its target', async () => {
    const { reasons } = await explained(DUEL, 2, 0, {
      interventions: [{ round: 2, type: 'place', unit: 2, at: [1, 0] }],
    });
    expect(reasons[0]).toContain('still Bob #1, though Cy #2 was nearer');
  });
});

describe('a unit that takes no turn', () => {
  const spawners = [{ at: [0, 0], delay: 4, count: 1, unit: { team: 0 } }];

  test('is told apart by its cause', async () => {
    const fate = ['Ada #0 attacked Bob #1 for 50 damage, leaving 0 hp.', 'Bob #1 was killed by Ada #0.'];
    expect(await explained(DUEL, 0, 1)).toMatchObject({ status: 'newborn' });
    expect(await explained(DUEL, 4, 1)).toMatchObject({ status: 'killed', reasons: fate });
    expect(await explained(DUEL, 9, 1)).toMatchObject({
      status: 'gone',
      reasons: ['It left the board in round 4.', ...fate],
    });
    expect(await explained({ ...DUEL, spawners }, 2, 3)).toMatchObject({
      status: 'unborn',
      reasons: ['It appears in round 5.'],
    });
  });

  test('is refused if it never exists', async () => {
    await expect(explained(DUEL, 1, 3)).rejects.toThrow('There is no unit 3: the replay has units 0 to 2.');
  });
});

describe('a user’s strategy', () => {
  const bot = {
    decide({ trace }) {
      trace.candidate({ label: 'flee', terms: { safety: 1, loot: 0 } });
      trace.candidate({ label: 'stay', terms: { safety: 0.5, loot: 3 }, chosen: true });
      trace.note('red \u001b[31m');
      return { type: 'idle', why: 'greed' };
    },
  };
  const options = { strategies: { bot }, use: ['0=bot'], rounds: 1 };

  test('shows its options, and what decided between them', async () => {
    const { reasons, options: weighed } = await explained(DUEL, 1, 0, options);
    expect(reasons).toEqual([
      'Its strategy, bot, gave the reason "greed".',
      'red \\u001b[31m',
      'Of 2 recorded options, "stay" scored best: 3.5, against 1 for "flee".',
      'The part of the score that told them apart most was "loot": 3 against 0.',
    ]);
    expect(weighed[0]).toMatchObject({ label: 'stay', chosen: true, terms: 'safety 0.5, loot 3' });
  });

  test('is not given the words of the hero whose name it takes', async () => {
    const tracker = { decide: () => ({ type: 'idle', why: 'scout' }) };
    const { reasons } = await explained(DUEL, 1, 0, { strategies: { tracker }, use: ['0=tracker'], rounds: 1 });
    expect(reasons).toEqual(['Its strategy, tracker, gave the reason "scout".']);
  });

  test('that misses is told the distance and its range', async () => {
    const strategies = { bot: { decide: () => ({ type: 'attack', target: 1 }) } };
    const { results } = await explained(DUEL, 1, 0, { ...options, strategies });
    expect(results).toEqual(['Bob #1 was 4 away at [4, 1], beyond its range of 1.5.']);
  });

  test.each([
    ['closer', 2, 1, []],
    ['away', 1, 2, [expect.stringContaining('All units chose at once')]],
  ])('that misses as its target steps %s is told the distance that made it miss', async (_, from, to, before) => {
    const units = [
      { at: [from, 1], name: 'Bob', team: 1, strategy: 'walker' },
      { at: [0, 1], team: 0 },
    ];
    const strategies = {
      bot: { decide: () => ({ type: 'attack', target: 0 }) },
      walker: { decide: () => ({ type: 'move', to: { x: to, y: 1 } }) },
    };
    const { results } = await explained({ units }, 1, 1, { ...options, ...AT_ONCE, strategies });
    expect(results).toEqual([...before, 'Bob #0 was 2 away at [2, 1], beyond its range of 1.5.']);
  });

  test('with a basic trace says how to get more', async () => {
    const { details } = await explained(DUEL, 1, 0, { ...options, trace: 'basic' });
    expect(details).toEqual([expect.stringContaining('--trace full')]);
  });

  test('that traces nothing is not sent to a full trace that it already has', async () => {
    const strategies = { bot: { decide: () => ({ type: 'idle' }) } };
    expect((await explained(DUEL, 1, 0, { ...options, strategies, trace: 'full' })).details).toEqual([]);
  });
});

test.each(['blinker', 'prophet', 'splitter', 'thief'])(
  'the %s’s options name the enemy that it strikes',
  async (strategy) => {
    const units = [
      { at: [0, 0], strategy },
      { at: [1, 0], team: 1, name: 'Bob' },
    ];
    const { options } = await explained({ units }, 1, 0, { rounds: 1 });
    expect(options.map(({ label }) => label)).toContain('attack Bob #1');
  },
);

test('every sort of turn of the heroes has a worded motive in both languages, and each algorithm is named', async () => {
  const said = new Set();
  for (const seed of [1, 2]) {
    const { replay, stage, events } = await play(10, { seed, rounds: 150 });
    const sorts = new Map(events.filter(isTurnEvent).map((turn) => [`${turn.unit} ${turn.type} ${turn.why}`, turn]));
    const cursor = replay.cursor();
    for (const { round, unit } of [...sorts.values()].sort((a, b) => a.round - b.round)) {
      const transition = await cursor.seek(round);
      const [english, chinese] = ['en', 'zh'].map((language) => explainDecision(stage, transition, unit, language));
      expect(english.reasons.join()).not.toMatch(/gave the reason|undefined|NaN/);
      expect(chinese.reasons).toHaveLength(english.reasons.length);
      for (const reason of english.reasons) said.add(reason.split(':')[0]);
    }
  }
  const methods = ['Greedy', 'Dynamic programming', 'Shortest path', 'Chance', 'Divide and conquer', 'Backtracking'];
  expect([...said]).toEqual(expect.arrayContaining([...methods, 'Annealing']));
});

test('a target that had split is not called dead', async () => {
  const halves = { abilities: ['halve'], decide: () => ({ type: 'ability', name: 'halve' }) };
  const { replay } = await play(
    `
map: { width: 5, height: 5 }
rules: { turns: simultaneous, maxRounds: 1 }
abilities: { halve: { effect: split, cost: 0 } }
units: [{ at: [2, 2], team: 0, strategy: halves, speed: 9 }, { at: [3, 2], team: 1 }]`,
    { strategies: { halves } },
  );
  const summaryIn = async (language) => (await explainInReplay(replay, { round: 1, unit: 1 }, language)).summary;
  expect(await summaryIn('en')).toMatch(/its target had split in two\.$/);
  expect(await summaryIn('zh')).toContain('一分为二');
});
