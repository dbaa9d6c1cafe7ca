import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { MISTAKES } from '../../conditions/mistakes.ts';
import { parseCondition } from '../../conditions/parse.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import { BUILT_IN_ABILITIES } from '../../scenario/abilities.ts';
import { ABILITY_NAMES } from '../chinese-heroes.ts';
import { explainDecision } from '../decision.ts';
import { explainInReplay } from '../explain.ts';
import { shownTrace } from '../heroes.ts';
import { explanationLines } from '../lines.ts';
import { CHINESE_MISTAKES, damageLines, problemText } from '../problems.ts';

const ENGLISH_WORD = /[A-Za-z]{2,}/g;

/** The English words in the Chinese explanations of a match. Turns that differ only in numbers are explained once. */
async function untranslatedIn(replay) {
  const { stage, header } = replay;
  const names = [...stage.kinds, ...stage.teams, ...stage.strategies].flatMap(({ name = '' }) => name.split(/\W+/));
  const [seen, words] = [new Set(), new Set()];
  for await (const transition of replay.transitions()) {
    for (const [slot, { candidates = [], marks = [], paths = [], values, notes }] of transition.round.traces) {
      const labels = [...new Set([...candidates, ...marks, ...paths].map(({ label }) => String(label)))].sort();
      const sort = JSON.stringify([labels, values, notes]).replace(/[-\d.]+/g, '');
      if (seen.size === seen.add(sort).size) continue;
      const unit = transition.before.units.id[slot];
      const explanation = explainDecision(stage, transition, unit, 'zh', header);
      const shown = shownTrace({ stage, ...transition }, header, unit, 'zh');
      const terms = explanation.options.flatMap(({ candidate }) => Object.keys(candidate.terms ?? {}));
      const text = [...explanationLines(explanation, 'zh'), ...terms, ...(shown.marks ?? []).map((it) => it.label)];
      for (const word of text.join(' ').match(ENGLISH_WORD) ?? []) words.add(word);
    }
  }
  expect(seen.size).toBeGreaterThan(0);
  return [...words].filter((word) => !names.includes(word));
}

describe('the built-in strategies in Chinese', () => {
  test.each([
    [9, '1'],
    [10, '1'],
    [10, '2'],
  ])('leave nothing in English in save %i with seed %s', async (save, seed) => {
    expect(await untranslatedIn((await play(save, { seed, rounds: 120 })).replay)).toEqual([]);
  });

  test('leave nothing in English when walled off from the enemy', async () => {
    const heroes = ['soldier', 'blinker', 'prophet', 'tracker', 'chaos', 'splitter', 'thief', 'annealer'];
    const units = heroes.map((strategy, y) => ({ at: [0, y], team: 0, strategy, vision: y === 3 ? undefined : 3 }));
    const map = { rows: heroes.map(() => '....#....') };
    const scenario = JSON.stringify({ map, units: [...units, { at: [8, 0], team: 1 }] });
    expect(await untranslatedIn((await play(scenario, { rounds: 20 })).replay)).toEqual([]);
  });

  test('leave nothing in English in a released replay', async () => {
    const folder = new URL('../../../test/frozen/format-1-rules-1/', import.meta.url);
    expect(await untranslatedIn(await openReplay(bytesSource(readFileSync(new URL('save-10.rpl', folder)))))).toEqual(
      [],
    );
  });

  test('name every built-in ability', () => {
    expect([...ABILITY_NAMES.keys()].sort()).toEqual(Object.keys(BUILT_IN_ABILITIES).sort());
  });

  test("leave a user's text as written, even under a hero's name", async () => {
    const decide = ({ trace }) => {
      trace.candidate({ label: 'step', score: 1, terms: { nearness: 1 }, chosen: true });
      trace.note('No enemy can be reached.');
      return { type: 'idle' };
    };
    const { replay } = await play(9, { rounds: 1, strategies: { tracker: { decide } }, use: ['0=tracker'] });
    const { options, reasons } = await explainInReplay(replay, { round: 1, unit: 0 }, 'zh');
    expect(options).toMatchObject([{ label: 'step', terms: 'nearness 1' }]);
    expect(reasons).toContain('No enemy can be reached.');
  });
});

describe('problems in Chinese', () => {
  const thrownBy = (task) =>
    Promise.resolve()
      .then(task)
      .then(expect.unreachable, (error) => problemText(error, 'zh'));

  test('a mistake in a condition keeps its column, its values and its hint', async () => {
    expect(await thrownBy(() => parseCondition('type == "deth"'))).toBe(
      '条件的第 9 列：type 不可能是“deth”。是不是想写“death”？',
    );
    const valuesOf = (sentence) => (sentence.match(/\{\w+\}/g) ?? []).sort();
    for (const name in MISTAKES) expect(valuesOf(CHINESE_MISTAKES[name])).toEqual(valuesOf(MISTAKES[name]));
  });

  test('damage is told without English', async () => {
    const { bytes } = await play(
      'map: { width: 9, height: 1 }\nunits: [{ at: [0, 0], team: 0, atk: 0 }, { at: [8, 0], team: 1, atk: 0 }]',
      { rounds: 400 },
    );
    const open = (some) => openReplay(bytesSource(some));
    const broken = Buffer.from(bytes);
    broken[broken.indexOf('chunk') + 30] ^= 255;
    const cut = await open(bytes.subarray(0, -30));
    const texts = [
      await thrownBy(() => open(bytes.subarray(0, 40))),
      await thrownBy(() => open(new Uint8Array(99))),
      await thrownBy(async () => (await open(broken)).cursor().seek(1)),
      ...damageLines(cut, cut.damage.problems, 'zh'),
    ];
    expect(texts).toHaveLength(4);
    expect(texts.join().replaceAll('arena', '')).not.toMatch(ENGLISH_WORD);
  });
});
