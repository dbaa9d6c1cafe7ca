import { ArenaError } from '../core/errors.ts';
import { type TraceLevel } from '../core/trace.ts';
import type { Strategy } from '../engine/strategy.ts';
import type { MatchResult } from '../replay/replay.ts';
import { checkScenario, loadScenario as loadText } from '../scenario/load.ts';
import { findSave } from '../scenario/saves.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { localRunner } from '../tools/match-runner.ts';
import { recordToBytes } from '../tools/record.ts';
import { resolveMatch, splitStrategies } from './match-setup.ts';

export interface LoadOptions {
  /** Your own strategies, by the names that units use for them. */
  readonly strategies?: Readonly<Record<string, Strategy>>;
  /** As `--set`: `PATH=VALUE` each. */
  readonly set?: readonly string[];
  /** As `--use`: `TEAM=NAME` each. */
  readonly use?: readonly string[];
  /** The name for messages. */
  readonly file?: string;
  readonly onWarning?: (warning: string) => void;
}

export interface RecordOptions extends Pick<LoadOptions, 'strategies'> {
  /** Default `1`. */
  readonly seed?: string | number;
  readonly trace?: TraceLevel;
  /** An `AbortSignal`. Once aborted, the replay closes after the round in hand, with the outcome `stopped`. */
  readonly signal?: { readonly aborted: boolean };
}

const FILE_NAME = /^[^\n{]*\.(ya?ml|json)$/i;

/** Checks YAML or JSON text, or the same data as an object. Throws an `ArenaError` for the first mistake. */
export function loadScenario(source: string | object, options: LoadOptions = {}): Scenario {
  const { set = [], use = [], file, onWarning } = options;
  if (source instanceof Uint8Array || (typeof source === 'string' && FILE_NAME.test(source)))
    throw new ArenaError('usage', "loadScenario takes a file's text, as from readFile(path, 'utf8').");
  if (!Array.isArray(set) || !Array.isArray(use))
    throw new ArenaError('usage', `"set" and "use" are lists, as in set: ['units.0.hp=500'].`);
  const loadOptions = {
    set,
    use,
    file,
    strategies: localRunner(splitStrategies(options.strategies).objects).signatures,
  };
  const loaded = typeof source === 'string' ? loadText(source, loadOptions) : checkScenario(source, loadOptions);
  for (const warning of loaded.warnings) onWarning?.(warning);
  return loaded.scenario;
}

/** One of the scenarios that `arena saves` lists. */
export function loadSave(number: number, options?: LoadOptions): Scenario {
  return loadScenario(findSave(number).text, { file: `save ${number}`, ...options });
}

/** Plays a match on the calling thread. `bytes` is the replay, ready to be saved as a `.rpl` file. */
export async function record(
  scenario: Scenario,
  { seed = '1', trace = 'auto', strategies, signal }: RecordOptions = {},
): Promise<{ readonly bytes: Uint8Array; readonly result: MatchResult }> {
  const { runner, input } = await resolveMatch(scenario, { seed, trace, strategies });
  const { bytes, result } = await recordToBytes(runner, input, { signal });
  return { bytes, result };
}
