import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SAVES } from '../../../packages/scenario/saves.ts';
import { mirrored } from '../../editor/model/mirror.ts';
import { withoutTeam, withPiece, withTeam } from '../../editor/model/pieces.ts';
import { stroked, TOOLS } from '../../editor/model/strokes.ts';
import { resized } from '../../editor/model/terrain.ts';
import { BLANK } from '../../editor/model/starts.ts';
import { rewrite } from '../../editor/model/rewrite.ts';
import { BRUSH, previewOf, scenarioOf } from './model.ts';

function edited(text, change) {
  const before = scenarioOf(text);
  return rewrite(text, before, change(before), scenarioOf);
}

const drawn = (text, tool, ...path) => edited(text, () => stroked(previewOf(text), tool, path, BRUSH));
const withUnit = (index, change) => (scenario) =>
  withPiece(scenario, { list: 'units', index }, { ...scenario.units[index], ...change });

describe('a change on the board', () => {
  test('writes a blank scenario as a person would', () => {
    expect(drawn(drawn(BLANK, 'line', [1, 1], [1, 5]), 'spawner', [0, 3])).toBe(`${BLANK}units:
  - { line: { from: [1, 1], to: [1, 5] }, team: Red }
spawners:
  - { at: [0, 3], unit: { team: Red } }
`);
  });

  test.each(SAVES)('changes one value of save $number and keeps every other word', ({ text }) => {
    const after = edited(text, (scenario) => ({ ...scenario, description: 'Changed' }));
    expect(after.split(/\s+/)).toEqual(text.replace(/^description: .*/m, 'description: Changed').split(/\s+/));
  });

  test('keeps comments, spelling and values that were given as their defaults', () => {
    const text = `# Head
name: 007
Map: { width: 9, height: 9 } # small

units:
  # The general
  - at: [1, 1]
    HP: 500 # tough
    atk: 25
`;
    expect(edited(text, withUnit(0, { hp: 7, def: 1 }))).toBe(text.replace('500 # tough', '7 # tough\n    def: 1'));
  });

  test('leaves a comment that heads a removed group to the next', () => {
    const text =
      'map: { width: 9, height: 9 }\nunits:\n  - { at: [0, 0] }\n  # Archers\n  - { at: [1, 1] }\n  - { at: [2, 2] }\n';
    expect(drawn(text, 'erase', [1, 1])).toBe(text.replace('  - { at: [1, 1] }\n', ''));
  });

  test('renames a team wherever it is named, through anchors', () => {
    const { text } = SAVES[4];
    expect(edited(text, (scenario) => withTeam(scenario, 0, { name: 'Left' }))).toBe(text.replaceAll('West', 'Left'));
  });

  test('changes one of the values that share an anchor', () => {
    const text = `map: { width: 9, height: 9 }
units:
  - &guard { at: [0, 0], hp: 5 } # first
  - { <<: *guard, at: [1, 1] } # second
`;
    for (const [index, hp, expected] of [
      [0, 9, [9, 5]],
      [1, 9, [5, 9]],
      [1, 100, [5, 100]],
    ]) {
      const after = edited(text, withUnit(index, { hp }));
      expect(scenarioOf(after).units.map((group) => group.hp)).toEqual(expected);
      expect(after).toMatch(/# first[^]*# second/);
    }
  });

  test('turns a size into rows and back, and drops a size that stood beside rows', () => {
    const text = '# Pond\nmap: { width: 3, height: 2 }\n';
    const pond = drawn(text, 'spring', [1, 0]);
    expect(pond).toBe('# Pond\nmap:\n  rows:\n    - ".+."\n    - "..."\n');
    expect(drawn(pond, 'erase', [1, 0])).toBe('# Pond\nmap:\n  width: 3\n  height: 2\n');
    const wider = edited(`${pond}  width: 3\n`, (scenario) => ({ ...scenario, map: resized(scenario.map, 4, 2) }));
    expect(wider).toBe(pond.replaceAll('."', '.."'));
  });

  test('is refused with the loader’s words when it leaves no valid scenario', () => {
    const text = 'map: { width: 9, height: 9 }\nrules: { rotate: 1 }\nunits: [{ at: [0, 0] }]';
    expect(() => drawn(text, 'unit', [3, 3])).toThrow(/one unit a team/);
  });

  test('of any kind keeps the comments of any save', () => {
    const cell = fc.tuple(fc.nat(15), fc.nat(15));
    const change = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom(...Object.keys(TOOLS)), cell, cell).map(
          ([tool, ...path]) =>
            (text) =>
              drawn(text, tool, ...path),
        ),
      },
      fc.constantFrom(0, 1).map((axis) => (text) => edited(text, (scenario) => mirrored(scenario, axis))),
      fc.nat(2).map((team) => (text) => edited(text, (scenario) => withoutTeam(scenario, team))),
    );
    fc.assert(
      fc.property(fc.constantFrom(...SAVES), fc.array(change, { maxLength: 3 }), ({ text }, changes) => {
        expect(changes.reduce((now, make) => make(now), `# Mine\n${text}`)).toMatch(/^# Mine\n/);
      }),
      { numRuns: 25 },
    );
  });
});
