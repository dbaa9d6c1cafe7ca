import { ArenaError, type Place } from '../core/errors.ts';
import { formatCount, printable } from '../core/text.ts';
import { StrategyResolver } from './cast.ts';
import { layOut } from './layout.ts';
import { Mistake, TextMistake } from './mistake.ts';
import { parseText } from './parse-text.ts';
import type { ParsedText } from './parsed-text.ts';
import { readValue } from './read-value.ts';
import { resolveDraft } from './resolve.ts';
import type { Scenario, StrategySignature } from './scenario.ts';
import { SCENARIO } from './schema.ts';
import { Overrides } from './set.ts';
import { assignStrategies } from './use.ts';
import { doubtsAbout } from './warnings.ts';

export interface LoadOptions {
  /** The name for messages. */
  readonly file?: string;
  /** Those that units may name, beside the pawn. */
  readonly strategies: readonly StrategySignature[];
  /** `PATH=VALUE` each, applied in order. */
  readonly set?: readonly string[];
  /** `TEAM=NAME` each. */
  readonly use?: readonly string[];
  /** Sets `rules.maxRounds`. */
  readonly rounds?: number;
}

export interface LoadedScenario {
  readonly scenario: Scenario;
  /** A line each, with its place. */
  readonly warnings: string[];
}

const MAX_WARNINGS = 10;

/** Reads YAML or JSON. Throws an `ArenaError` for the first mistake, with its place. */
export function loadScenario(text: string, options: LoadOptions): LoadedScenario {
  try {
    const { data, locate } = parseText(text, options.file);
    if (data === '' || data === null)
      throw new TextMistake('The scenario is empty. "arena saves 1" prints one to start from.');
    return check(data, options, locate);
  } catch (error) {
    throw error instanceof TextMistake ? placed(error, { file: options.file, ...error.place }) : error;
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
    const flag = overrides.flagAt(mistake.path);
    if (flag !== undefined) return new ArenaError(mistake.code, `${flag}: ${mistake.message}`, mistake.place);
    return placed(mistake, { file, ...locate?.(mistake.path, mistake.inKey), ...mistake.place });
  };

  let data = set.reduce((changed, assignment) => overrides.apply(changed, assignment), written);
  if (rounds !== undefined) data = overrides.apply(data, `rules.maxRounds=${rounds}`, `--rounds ${rounds}`);
  try {
    const resolved = resolveDraft(readValue(SCENARIO, data, []));
    const layout = layOut(resolved);
    const cast = new StrategyResolver(resolved, strategies, (path) => overrides.flagAt(path) !== undefined);
    const scenario = assignStrategies(resolved, layout, cast, use);
    const doubts = [...doubtsAbout(resolved, layout)];
    const warnings = doubts.slice(0, MAX_WARNINGS).map((doubt) => explain(doubt()).message);
    if (doubts.length > MAX_WARNINGS)
      warnings.push(`And ${formatCount(doubts.length - MAX_WARNINGS)} more like these.`);
    return { scenario, warnings };
  } catch (error) {
    throw error instanceof Mistake ? explain(error) : error;
  }
}

function placed({ code, message }: ArenaError, place: Place): ArenaError {
  const { file, line, column } = place;
  const parts =
    file === undefined
      ? line && `line ${line}, column ${column}`
      : [printable(file), line, column].filter(Boolean).join(':');
  return new ArenaError(code, parts ? `${parts}: ${message}` : message, place);
}
