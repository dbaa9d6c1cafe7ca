import { ArenaError } from '../core/errors.ts';
import type { Strategy } from '../engine/strategy.ts';
import { checkScenario, loadScenario as loadText } from '../scenario/load.ts';
import { findSave } from '../scenario/saves.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { localRunner } from '../tools/match-runner.ts';
import { requireLists, splitStrategies } from './match-setup.ts';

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

const FILE_NAME = /^[^\n{]*\.(ya?ml|json)$/i;

/** Checks YAML or JSON text, or the same data as an object. Throws an `ArenaError` for the first mistake. */
export function loadScenario(source: string | object, options: LoadOptions = {}): Scenario {
  const { set = [], use = [], file, onWarning } = options;
  if (source instanceof Uint8Array || (typeof source === 'string' && FILE_NAME.test(source)))
    throw new ArenaError('usage', "loadScenario takes a file's text, as from readFile(path, 'utf8').");
  requireLists({ set, use });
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
