import { expect, test } from 'vitest';
import { describeOutcome, describeStop } from '../endings.ts';
import { describeEvent } from '../events.ts';
import { numberText, PHRASES, Voice } from '../voice.ts';

const stage = { teams: [{ team: 0, name: 'Red' }, { team: 3 }], abilities: [{ name: 'bolt', effect: 'damage' }] };
const units = [{ name: 'Ada', icon: '将' }, { icon: '兵' }];
const [english, chinese] = ['en', 'zh'].map((language) => new Voice(stage, language, (id) => units[id]));
const buff = { ability: 'ward', stat: 'def', amount: 5 };
const [from, to, at] = [
  [1, 2],
  [2, 2],
  [4, 4],
];

test.each([
  [{ type: 'move', from, to }, 'Ada #0 stepped from [1, 2] to [2, 2].'],
  [{ type: 'attack', target: 1, damage: 12, hp: 3 }, 'Ada #0 attacked 兵 #1 for 12 damage, leaving 3 hp.'],
  [{ type: 'ability', ability: 'bolt', cost: 4, target: 1 }, 'Ada #0 used bolt on 兵 #1 for 4 energy.'],
  [{ type: 'ability', ability: 'blink', cost: 4, at }, 'Ada #0 used blink at [4, 4] for 4 energy.'],
  [{ type: 'idle', unit: 9, why: 'forest' }, '#9 lost its turn in the forest.'],
  [{ type: 'fail', action: 'move', reason: 'blocked', at }, 'Ada #0 could not step to [4, 4]: the way was blocked.'],
  [
    { type: 'fail', action: 'unknown', reason: 'error', message: 'No.', source: 'bot.ts:3' },
    'Ada #0 could not act: its strategy threw an error (bot.ts:3: No).',
  ],
  [{ type: 'spawner', spawner: 2, team: 3, at }, 'Spawner 2 of Team 3 was placed at [4, 4].'],
  [{ type: 'spent', spawner: 2 }, 'Spawner 2 has made all its units and left the board.'],
  [{ type: 'spawn', spawner: 2, team: 0, at }, 'Spawner 2 made Ada #0 of Red at [4, 4].'],
  [{ type: 'spawn', parent: 1, team: 0, at, hp: 5 }, 'Ada #0 split off from 兵 #1 at [4, 4], with 5 hp.'],
  [{ type: 'death', by: 1 }, 'Ada #0 was killed by 兵 #1.'],
  [{ type: 'damage', target: 1, damage: 9, hp: 0 }, 'Ada #0 hit 兵 #1 for 9 damage, leaving 0 hp.'],
  [{ type: 'heal', amount: 4, hp: 9 }, 'A spring healed Ada #0 by 4, to 9 hp.'],
  [{ type: 'heal', amount: 4, hp: 9, by: 1 }, '兵 #1 healed Ada #0 by 4, to 9 hp.'],
  [{ type: 'teleport', from, to, cause: 'fork' }, 'The fork moved Ada #0 from [1, 2] to [2, 2].'],
  [{ type: 'buff', ...buff, by: 0, rounds: 2 }, 'Ada #0 gained 5 defence from ward, until the end of round 9.'],
  [{ type: 'expire', ...buff }, 'ward wore off, and Ada #0 lost 5 defence.'],
  [{ type: 'crystal', at, stat: 'vision' }, 'A crystal of vision appeared at [4, 4].'],
  [
    { type: 'pickup', at, energy: 10, stat: 'atk', amount: 3 },
    'Ada #0 took the crystal at [4, 4], gaining 10 energy and 3 attack.',
  ],
  [{ type: 'split', children: [1, 2] }, 'Ada #0 split into 兵 #1 and #2.'],
  [{ type: 'rewind', toRound: 5 }, 'Ada #0 put the world back to the end of round 5.'],
  [{ type: 'set', stat: 'vision', was: null, value: 4 }, 'The fork changed the vision of Ada #0 from unlimited to 4.'],
  [{ type: 'strategy', was: 'pawn', strategy: 'thief' }, 'The fork changed the strategy of Ada #0 from pawn to thief.'],
  [{ type: 'remove' }, 'The fork removed Ada #0.'],
  [{ type: 'seed', seed: '{unit}\u001b[2J' }, 'The fork changed the seed to "{unit}\\u001b[2J".'],
  [{ type: 'round', teams: [{ alive: 2 }, { alive: 3 }] }, 'Round 7 ended with 5 alive.'],
])('%j is worded in both languages', (fields, sentence) => {
  const event = { round: 7, unit: 0, ...fields };
  expect(describeEvent(english, event)).toBe(sentence);
  expect(describeEvent(chinese, event)).toMatch(/。$/);
});

test('both languages fill in the same values', () => {
  const namesIn = (phrase) => new Set(phrase.match(/\{\w+\}/g));
  for (const [name, phrase] of Object.entries(PHRASES.en)) {
    expect([name, namesIn(PHRASES.zh[name])]).toEqual([name, namesIn(phrase)]);
  }
});

test('outcomes and stops', () => {
  expect(describeOutcome(english, { outcome: 'win', winner: 0, rounds: 9 })).toBe('Red won in round 9.');
  expect(describeOutcome(chinese, { outcome: 'win', winner: 3, rounds: 9 })).toBe('队伍 3 在第 9 回合获胜。');
  expect(describeOutcome(english, { outcome: 'limit', winner: null, rounds: 9 })).toContain('limit at round 9');
  expect(describeStop(english, { cause: 'hang', round: 4, unit: 2, strategy: 'bot' })).toBe(
    'A strategy hung in round 4. It was the turn of unit 2, which plays bot.',
  );
});

test('numbers are short, and a small one does not become 0', () => {
  expect([3, 1.41421, -0.5, 0.00042, 0].map(numberText)).toEqual(['3', '1.41', '-0.5', '0.00042', '0']);
  expect([-Number.MAX_VALUE, Infinity, NaN].map(numberText)).toEqual(['-1.8e+308', 'Infinity', 'NaN']);
});
