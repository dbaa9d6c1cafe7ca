import { expect, test } from 'vitest';
import { parseCondition } from '../parse.ts';

const shapeOf = (text) =>
  JSON.stringify(parseCondition(text).expression, (key, value) => (key === 'column' ? undefined : value));

test.each([
  ['x < 1 or x > 2 and not y == 3', 'x < 1 or (x > 2 and (not (y == 3)))'],
  ["TYPE = 'Death' AND Team <> 1", 'type == "death" and team != 1'],
  ['type==="death"&&!(hp!==0)||self_hp<=.5', 'type == "death" and not hp != 0 or selfHp <= 0.5'],
  ['name == “Ada”\n', 'name == "Ada"'],
  ['why == "say \\"no\\""', 'why == \'say "no"\''],
  ['unit == "7" and name == 7', 'unit == 7 and name == "7"'],
  ['reason == "Cell Taken"', 'reason == "cell-taken"'],
])('%s means %s', (typed, plain) => {
  expect(shapeOf(typed)).toBe(shapeOf(plain));
});

test.each([
  ['', 1, 'Expected a name, a number or quoted text, found the end.'],
  ['team == 1 and', 14, 'found the end'],
  ['team == 1 team', 11, 'Expected "and", "or" or the end, found "team".'],
  ['(team == 1', 11, '")"'],
  ['why == "flee', 8, 'never closed'],
  ['1 < x < 3', 7, 'do not chain'],
  ['x + 1 > 3', 3, 'no arithmetic'],
  ['x > 5abc', 5, 'Expected a number'],
  ['team == 1 or 2', 14, 'A value alone is no condition.'],
  ['stuck', 1, `quote the whole condition: 'stuck > 3'`],
  ['by and not kills', 12, 'kills alone holds for every turn'],
  ['unit == #7', 9, 'as in unit == 7'],
  ['at == [3, 4]', 7, 'x == 3 and y == 4'],
  ['tpye == "death"', 1, 'Did you mean "type"?'],
  ['hp > 0 and dammage > 5', 12, 'Did you mean "damage"?'],
  ['stuk >= 5', 1, 'write trace.stuk'],
  ['unit.team == 1', 1, 'Did you mean "team"?'],
  ['type == "deth"', 9, 'No type is "deth". Did you mean "death"?'],
  ['"blokced" == reason', 1, 'Did you mean "blocked"?'],
  ['terrain == "lava"', 12, 'plain, forest, mountain, spring'],
  ['type == death', 9, 'Text needs quotes: type == "death".'],
  ['type == damage', 9, 'Text needs quotes: type == "damage".'],
  ['unit == "Ada"', 9, 'write name == "Ada"'],
  ['process.exit(1)', 1, 'Unknown name "process.exit".'],
  ['('.repeat(999), 66, 'limit of 64 levels'],
  ['not '.repeat(999), 261, 'limit of 64 levels'],
  ['x'.repeat(5000), 4097, 'limit of 4,096 characters'],
])('mistake %#', (text, column, problem) => {
  const error = { code: 'condition', place: { line: 1, column }, message: expect.stringContaining(problem) };
  expect(() => parseCondition(text)).toThrow(expect.objectContaining(error));
});
