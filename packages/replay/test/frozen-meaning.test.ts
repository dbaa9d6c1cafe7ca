import { expect, test } from 'vitest';
import { TEAM_COLUMNS } from '../../core/frame.ts';
import { STEP_X, STEP_Y, TERRAIN_NAMES } from '../../core/grid.ts';
import { LIMITS } from '../../core/limits.ts';
import { ACTION_NAMES, FIXED_WHYS, RESULT_NAMES } from '../../core/round.ts';
import { lotOf } from '../../core/shuffle.ts';
import { BUFF_STATS, CRYSTAL_STATS, STAT_NAMES } from '../../core/stats.ts';
import { TRACE_CAPS } from '../../core/trace.ts';
import { FORMAT_LIMITS, TRACE_LIMITS } from '../limits.ts';

// A file stores places in these lists, or must name one of their items. To change one is to make a new format.
test('the lists that the game shares with format 1 are as it was released', () => {
  expect(ACTION_NAMES.join(' ')).toBe('none idle move attack ability unknown');
  expect(RESULT_NAMES.join(' ')).toBe(
    'done lethal blocked cell-taken target-dead out-of-range actor-dead illegal error',
  );
  expect(FIXED_WHYS.join(' ')).toBe('no-enemy in-range approach sidestep forest unstated');
  expect(TERRAIN_NAMES.join(' ')).toBe('plain forest mountain spring');
  expect(STAT_NAMES.join(' ')).toBe('hp maxHp atk def range speed vision energy');
  expect(BUFF_STATS.join(' ')).toBe('atk def range speed vision');
  expect(CRYSTAL_STATS.join(' ')).toBe('atk vision');
  expect(TEAM_COLUMNS.join(' ')).toBe('alive kills deaths topKills');
  expect([...STEP_X]).toEqual([1, 1, 0, -1, -1, -1, 0, 1, 0]);
  expect([...STEP_Y]).toEqual([0, 1, 1, 1, 0, -1, -1, -1, 0]);
});

test('the order of turns, which a file does not store, comes from the same lots', () => {
  expect([lotOf(0, 0), lotOf(12_345, 7), lotOf(-1, 999_999)]).toEqual([-1832243442, -949043125, -2113755227]);
});

test('whatever the game allows fits in the format', () => {
  for (const name of ['mapSide', 'livingUnits', 'teams', 'crystals', 'rounds', 'unitId'] as const) {
    expect(LIMITS[name], name).toBeLessThanOrEqual(FORMAT_LIMITS[name]);
  }
  for (const [name, limit] of Object.entries(TRACE_LIMITS)) expect(TRACE_CAPS[name], name).toBeLessThanOrEqual(limit);
});
