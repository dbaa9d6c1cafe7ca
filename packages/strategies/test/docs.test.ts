import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUILT_IN_ABILITIES } from '../../scenario/abilities.ts';
import { BUILT_IN_STRATEGIES } from '../built-in.ts';
import { fight, HEROES } from './fight.ts';

const page = readFileSync(new URL('../../../docs/heroes.md', import.meta.url), 'utf8');

function section(title) {
  return page.split(/^#+ /m).find((text) => text.toLowerCase().startsWith(`${title.toLowerCase()}\n`));
}

/** The cells of each table row that starts with a name in backticks. */
function rowsOf(title) {
  const lines = section(title).match(/^\| `.*/gm) ?? [];
  return lines.map((line) =>
    line
      .replaceAll('`', '')
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

function sharedSections(name) {
  if (name === 'soldier') return ['Finding the way'];
  const isScored = ['blinker', 'splitter', 'thief', 'annealer'].includes(name);
  return ['Finding the way', 'Terrain and crystals', ...(isScored ? ['Scores'] : [])];
}

test.each([...BUILT_IN_STRATEGIES])(
  "the page gives the %s's parameters, defaults and ranges",
  (name, { params, ranges }) => {
    const rows = [...sharedSections(name), name].flatMap(rowsOf);
    const inCode = Object.entries(params).map(([key, value]) => {
      const range = ranges[key];
      const bounds = range ? `${range.min} to ${range.max}${range.integer ? ', whole' : ''}` : '';
      return [key, [String(value), typeof value === 'number' ? bounds || 'missing' : '']];
    });
    expect(Object.fromEntries(rows.map(([key, value, range]) => [key, [value, range]]))).toEqual(
      Object.fromEntries(inCode),
    );
  },
);

test("it gives each strategy's icon and abilities", () => {
  const atLevel = (level, names = []) => names.filter((name) => BUILT_IN_ABILITIES[name].level === level).join(' ');
  expect(rowsOf('Heroes').map(([name, icon, , first, second]) => [name, icon, first, second])).toEqual(
    [...BUILT_IN_STRATEGIES].map(([name, { icon, abilities }]) => [
      name,
      icon,
      atLevel(1, abilities),
      atLevel(2, abilities),
    ]),
  );
});

test("it gives each ability's numbers", () => {
  const inCode = Object.entries(BUILT_IN_ABILITIES).map(([name, { level, effect, cost, reach, cooldown, ...rest }]) => {
    const details = Object.entries(rest).map((entry) => entry.join(' '));
    return [name, level, effect, details.join(', '), cost, reach, cooldown].map(String);
  });
  expect(rowsOf('Abilities')).toEqual(inCode);
});

test('it names every value that a hero records', () => {
  const match = fight(10);
  for (const { unit, strategy } of match.ofType('spawn')) {
    const names = new Set(match.turnsOf(unit).flatMap(({ trace }) => Object.keys(trace?.values ?? {})));
    expect(HEROES).toContain(strategy);
    for (const name of names) expect(section(strategy) + section('What they share')).toContain(`\`${name}\``);
  }
});
