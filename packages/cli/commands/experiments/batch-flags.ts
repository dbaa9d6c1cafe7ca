import { basename, extname, resolve } from 'node:path';
import { ArenaError } from '../../../core/errors.ts';
import { isScriptName } from '../../../core/script-name.ts';
import { parseStrategySpec } from '../../../host/strategy-spec.ts';
import type { BatchFlags } from './batch.ts';

const usage = (message: string) => new ArenaError('usage', message);

export function checkFlags({ compare, team, sweep = [], where, keep, rotate, journal, output = [] }: BatchFlags): void {
  if (compare !== undefined && team === undefined) {
    throw usage('--compare needs --team, to say which team plays the two strategies, as in --team 0.');
  }
  if (team !== undefined && compare === undefined && sweep.length === 0) {
    throw usage('--team goes with --compare or --sweep. To give a team a strategy, write --use TEAM=NAME.');
  }
  if (where !== undefined && keep === undefined) {
    throw usage('--where chooses the replays to keep. Add --keep FOLDER to say where they go.');
  }
  if (journal !== undefined && output.some((file) => resolve(file) === resolve(journal))) {
    throw usage('The journal and an output need different names.');
  }
  if (rotate && sweep.some((flag) => /^\s*rules\.rotate\s*=/i.test(flag))) {
    throw usage('--rotate sets rules.rotate from each seed, so it cannot be swept too.');
  }
}

/** The two names of `--compare OLD,NEW`, and the `--strategy` values that its files stand for. */
export function readCompare(flag: string): { names: [string, string]; specs: string[] } {
  const sides = flag.split(',').map((side) => side.trim());
  if (sides.length !== 2 || sides.includes('')) {
    throw usage(`--compare ${flag}: Expected two strategies, as in --compare tracker,my-bot.ts.`);
  }
  const [oldStem, newStem] = sides.map((side) => basename(side, isScriptName(side) ? extname(side) : '').toLowerCase());
  // As in v1/bot.ts,v2/bot.ts, or tracker,tracker.ts.
  const namesClash = oldStem === newStem && sides[0] !== sides[1];
  const specs = sides.map((side, arm) => {
    if (!isScriptName(side)) return undefined;
    return namesClash && !side.includes('=') ? `${['old', 'new'][arm]}=${side}` : side;
  });
  const [old, next] = specs.map((spec, arm) => (spec ? parseStrategySpec(spec).name : sides[arm]));
  return { names: [old, next], specs: specs.filter((spec) => spec !== undefined) };
}
