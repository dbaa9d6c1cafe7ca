import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { ArenaError } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { FIELD_NAMES } from '../check.ts';
import { findEvents } from '../find.ts';
import { parseCondition } from '../parse.ts';

const SCRAPS = [
  ...'()"\'\\=!<>-.,\x1b\n“'.split(''),
  'and',
  'or',
  'not',
  '==',
  '1',
  '1e999',
  '"move"',
  'true',
  'trace.',
  '__proto__',
];
const scrap = fc.oneof(
  fc.constantFrom(...SCRAPS),
  fc.constantFrom(...FIELD_NAMES),
  fc.string({ unit: 'binary', maxLength: 3 }),
);

test('any text parses, or gives one printable line and a column within it', () => {
  fc.assert(
    fc.property(fc.array(scrap), fc.constantFrom('', ' '), (scraps, gap) => {
      const text = scraps.join(gap);
      try {
        expect(parseCondition(text).text).toBe(text);
      } catch (error) {
        if (!(error instanceof ArenaError)) throw error;
        expect(error.message).toBe(printable(error.message));
        expect(error.place.column).toBeLessThanOrEqual(text.length + 1);
      }
    }),
  );
});

const numeric = fc.constantFrom(
  'round',
  'unit',
  'team',
  'stuck',
  'hp',
  'selfHp',
  'distance',
  'x',
  'at.y',
  'by',
  'energy',
);
const comparator = fc.constantFrom('==', '!=', '<', '<=', '>', '>=');
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(numeric, comparator, fc.oneof(fc.nat(8), numeric)).map((parts) => parts.join(' ')),
    fc.constantFrom('move', 'fail', 'death', 'spawn', 'round').map((type) => `type == "${type}"`),
    fc.constantFrom('by', 'target', 'spawner', 'why', 'reason', 'name', 'vision', 'to.x', 'distance'),
    fc.constantFrom(...FIELD_NAMES).map((name) => `${name} != trace.none`),
    tie('condition').map((inner) => `not (${String(inner)})`),
    fc.tuple(tie('condition'), fc.constantFrom('and', 'or'), tie('condition')).map((parts) => `(${parts.join(' ')})`),
  ),
}));

test('each event meets a condition or its negation, never both', async () => {
  const { replay, events } = await play(`
map: { rows: [".f...", "..#+."] }
rules: { maxRounds: 12 }
crystals: { rate: 0.5 }
units: [{ rect: { from: [0, 0], to: [1, 1] }, hp: 20 }]
spawners: [{ at: [4, 0], count: 2, unit: { team: 1, hp: 20 } }]`);
  const count = async (text) => {
    let matches = 0;
    for await (const _event of findEvents(replay, parseCondition(text))) matches++;
    return matches;
  };
  await fc.assert(
    fc.asyncProperty(condition, async (text) => {
      expect((await count(text)) + (await count(`not (${text})`))).toBe(events.length);
    }),
  );
});
