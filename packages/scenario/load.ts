import { ArenaError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { layOut } from './layout.ts';
import { Mistake } from './mistake.ts';
import { parseText } from './parse-text.ts';
import { TextMistake, type ParsedText } from './parsed-text.ts';
import { readValue } from './read-value.ts';
import { resolveDraft } from './resolve.ts';
import type { Scenario, StrategySignature } from './scenario.ts';
import { SCENARIO } from './schema.ts';
import { Overrides } from './set.ts';
import { StrategyResolver } from './strategy-resolver.ts';
import { assignStrategies, swapStrategies } from './use.ts';
import { findWarnings } from './warnings.ts';

export interface LoadOptions {
  /** The name for messages. */
  readonly file?: string;
  /** The strategies that units may name, beside the pawn. */
  readonly strategies: readonly StrategySignature[];
  /** Overrides, each written `PATH=VALUE` and applied in order. */
  readonly set?: readonly string[];
  /** Strategies for whole teams, each written `TEAM=NAME`. */
  readonly use?: readonly string[];
  /** Two teams, written `A,B`, that exchange their strategies once `use` has been applied. */
  readonly swap?: string;
  /** Sets `rules.maxRounds`. */
  readonly rounds?: number;
  /** For a scenario that does not set `rules.abilities`. */
  readonly abilities?: 'granted';
  /** Leaves the seats' abilities out of the units, for an editor that writes the result back. Load it again to play it. */
  readonly asWritten?: boolean;
}

export interface LoadedScenario {
  readonly scenario: Scenario;
  /** Each warning as one line of text that names its place. */
  readonly warnings: string[];
  /** The same warnings as data. */
  readonly doubts: ArenaError[];
}

const MAX_WARNINGS = 10;

/** Reads YAML or JSON. Throws an `ArenaError` for the first mistake, with its place. */
export function loadScenario(text: string, options: LoadOptions): LoadedScenario {
  try {
    const { data, locate } = parseText(text, options.file);
    if (data === '' || data === null)
      throw ArenaError.at('scenario', 'The scenario is empty.', { file: options.file }, { kind: 'empty-scenario' });
    return check(data, options, locate);
  } catch (error) {
    throw error instanceof TextMistake
      ? ArenaError.at(error.code, error.message, { file: options.file, ...error.place })
      : error;
  }
}

/** As `loadScenario`, for data that is already parsed, such as a replay's header. It leaves `data` as it is. */
export function checkScenario(data: unknown, options: LoadOptions): LoadedScenario {
  return check(data, options);
}

function check(written: unknown, options: LoadOptions, locate?: ParsedText['locate']): LoadedScenario {
  const { file, strategies, set = [], use = [], rounds } = options;
  const overrides = new Overrides();
  const explain = (mistake: Mistake): ArenaError => {
    const option = overrides.optionAt(mistake.path);
    const origin = option ? { option } : { file, ...locate?.(mistake.path, mistake.inKey) };
    return ArenaError.at(mistake.code, mistake.message, { ...origin, ...mistake.place }, mistake.details);
  };

  let data = set.reduce((changed, assignment) => overrides.apply(changed, assignment), written);
  if (rounds !== undefined)
    data = overrides.apply(data, `rules.maxRounds=${rounds}`, { name: 'rounds', value: String(rounds) });
  try {
    const draft = readValue(SCENARIO, data, []);
    const abilities = draft.rules.abilities ?? options.abilities;
    const resolved = resolveDraft(abilities ? { ...draft, rules: { ...draft.rules, abilities } } : draft);
    const layout = layOut(resolved);
    const newResolver = () =>
      new StrategyResolver(resolved, strategies, (path) => overrides.optionAt(path) !== undefined, !options.asWritten);
    const assigned = assignStrategies(resolved, layout, newResolver(), use);
    const scenario = options.swap === undefined ? assigned : swapStrategies(assigned, newResolver(), options.swap);
    const found = [...findWarnings(resolved, layout)];
    const doubts = found.slice(0, MAX_WARNINGS).map((describe) => explain(describe()));
    if (found.length > MAX_WARNINGS)
      doubts.push(new ArenaError('scenario', `And ${formatCount(found.length - MAX_WARNINGS)} more like these.`));
    return { scenario, warnings: doubts.map(({ message }) => message), doubts };
  } catch (error) {
    throw error instanceof Mistake ? explain(error) : error;
  }
}
