import { expect, test } from 'vitest';
import infinite from '../../../test/cases/infinite.ts';
import { play } from '../../../test/support/matches.ts';
import { formatScore, heatOf } from '../../../viewer/board/trace-marks.ts';
import { toJson } from '../../core/text.ts';
import { packTraces } from '../../replay/codec/traces.ts';
import { unpack } from '../../replay/container/plain.ts';
import { explainDecision } from '../../words/decision.ts';
import { findEvents } from '../find.ts';
import { parseCondition } from '../parse.ts';

const DUEL = 'map: { width: 5, height: 1 }\nunits: [{ at: [0, 0], team: 0, strategy: bot }, { at: [4, 0], team: 1 }]';
const { replay, events } = await play(DUEL, { rounds: 1, strategies: { bot: infinite } });
const { trace } = events.find((event) => event.trace);

test('a replay gives back NaN and the infinities, and stores finite stand-ins beside them', async () => {
  expect(trace).toEqual({
    candidates: [
      { label: 'broken', score: NaN, terms: { ratio: NaN } },
      { label: 'wall', score: -Infinity },
    ],
    marks: [{ at: [1, 0], value: Infinity }],
    values: { dist: Infinity },
  });
  const [[, stored]] = unpack(packTraces((await replay.cursor().seek(1)).round));
  expect(stored).toEqual({
    candidates: [
      { label: 'broken', score: 0, terms: { ratio: 0 }, trueScore: 'NaN', trueTerms: { ratio: 'NaN' } },
      { label: 'wall', score: -Number.MAX_VALUE, trueScore: '-Infinity' },
    ],
    marks: [{ at: [1, 0], value: Number.MAX_VALUE, trueValue: 'Infinity' }],
    values: { dist: 'Infinity' },
    trueValues: { dist: 'Infinity' },
  });
});

test('they are worded as what they are, and are text in JSON', async () => {
  const { options, details } = explainDecision(replay.stage, await replay.cursor().seek(1), 0);
  expect(options.map(({ score, terms }) => [score, terms])).toEqual([
    ['-Infinity', ''],
    ['NaN', 'ratio NaN'],
  ]);
  expect(details).toContain('dist = Infinity');
  expect(JSON.parse(toJson({ vision: Infinity, trace }))).toMatchObject({
    vision: null,
    trace: { candidates: [{ score: 'NaN' }, { score: '-Infinity' }], values: { dist: 'Infinity' } },
  });
});

test('the board orders them, and no score is wider than its cell', () => {
  const marks = [1, NaN, Infinity, -Infinity, Infinity].map((value) => ({ at: [0, 0], value }));
  expect(heatOf({ marks }).map(({ value }) => formatScore(value))).toEqual(['NaN', '-∞', '1', '∞', '∞']);
  expect([2.5e14, 1e15, -Number.MAX_VALUE].map(formatScore)).toEqual(['250T', '1e15', '-2e308']);
});

test.each([
  [Infinity, ['v > 100', 'v == Infinity', 'v == "Infinity"', 'v != NaN'], ['v < 100', 'v != infinity']],
  [-Infinity, ['v < -1e300', 'v == -Infinity'], ['v > 100', 'v == Infinity']],
  [NaN, ['v == NaN', 'v != 0'], ['v == 0', 'v < 1', 'v >= 1', 'v != nan']],
  ['Infinity', ['v > 100', 'v == "infinity"'], ['v < 100']],
])('conditions compare a traced %o', async (value, holding, failing) => {
  const bot = { decide: (view) => (view.trace.value('v', value), { type: 'idle' }) };
  const match = await play(DUEL, { rounds: 1, strategies: { bot } });
  const held = [];
  for (const text of [...holding, ...failing]) {
    if (!(await findEvents(match.replay, parseCondition(text)).next()).done) held.push(text);
  }
  expect(held).toEqual(holding);
});
