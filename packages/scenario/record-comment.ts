import type { Intervention } from '../core/intervention.ts';
import { arenaCommand } from '../core/shell.ts';
import type { TraceLevel } from '../core/trace.ts';
import { RULES_VERSION } from '../core/versions.ts';

/** What a match depends on besides its scenario. */
export interface MatchSettings {
  readonly seed: string;
  readonly trace?: TraceLevel;
  /** The names of the user's own strategies that the scenario's units play. */
  readonly strategies?: readonly string[];
  /** A fork's changes. */
  readonly interventions?: readonly Intervention[];
  /** The names of the user's own strategies that only those changes bring in. */
  readonly forkStrategies?: readonly string[];
  readonly forfeit?: boolean;
  readonly sandbox?: boolean;
  readonly fuel?: number;
  /** The rules version that it was recorded under. Default: today's. */
  readonly rules?: number;
  /** The last round whose actions were taken from another replay. */
  readonly recordedThrough?: number;
}

const HEADING = 'A scenario holds no seed. To record the same match:';
const EARLIER_COMMENT = new RegExp(`^(#|//) ${HEADING}\\r?\\n(\\1   .*\\r?\\n)*`, 'm');

/** The seed in the comment that `withRecordComment` wrote, unless it needed escapes other than for a quote. */
export function seedInComment(scenarioText: string): string | undefined {
  const comment = EARLIER_COMMENT.exec(scenarioText)?.[0] ?? '';
  const [, bare, quoted] = / --seed (?:([^\s'$]+)|'((?:[^']|'\\'')*)') /.exec(comment) ?? [];
  return bare ?? quoted?.replaceAll(String.raw`'\''`, "'");
}

/** Puts the commands that record a match above its scenario, which will be saved as `fileName`. */
export function withRecordComment(scenarioText: string, fileName: string, match: MatchSettings): string {
  const { seed, trace = 'auto', strategies = [], interventions = [], forkStrategies = [], rules } = match;
  const source = fileName.replace(/^-/, './-');
  const stem = source.replace(/\.\w+$/, '');
  const loaded = new Set(strategies);
  // A replay knows a strategy's name but not its file, so this is the file that `arena new-strategy` would make.
  const strategyFlags = () => [...loaded].flatMap((name) => ['--strategy', `${name}=${name}.ts`]);
  const forks = groupIntoForks(interventions);
  const outputOf = (step: number) => `${stem}${step === forks.length ? '' : `-step-${step + 1}`}.rpl`;

  const traceFlags = trace === 'auto' ? [] : ['--trace', trace];
  const contestFlags = match.sandbox ? ['--sandbox'] : match.forfeit ? ['--forfeit'] : [];
  if (match.fuel !== undefined) contestFlags.push('--fuel', String(match.fuel));
  const lines = [
    arenaCommand(
      'record',
      source,
      '--seed',
      seed,
      ...traceFlags,
      ...contestFlags,
      ...strategyFlags(),
      '-o',
      outputOf(0),
    ),
  ];
  for (const [step, changes] of forks.entries()) {
    for (const change of changes)
      if (change.type === 'strategy' && forkStrategies.includes(change.strategy)) loaded.add(change.strategy);
    const flags = ['--round', changes[0].round - 1, ...changes.flatMap(flagOf), ...contestFlags, ...strategyFlags()];
    lines.push(arenaCommand('fork', outputOf(step), ...flags, '-o', outputOf(step + 1)));
  }
  if (loaded.size > 0) lines.push('(Each --strategy needs the path of your own file after its "=".)');
  if (match.recordedThrough)
    lines.push(
      `(Its actions through round ${match.recordedThrough} came from another replay, so this may go otherwise.)`,
    );
  if (rules !== undefined && rules !== RULES_VERSION)
    lines.push(`(It was recorded under rules ${rules}, so it may go otherwise under rules ${RULES_VERSION}.)`);
  const mark = /\.json$/i.test(fileName) ? '//' : '#';
  return [
    `${mark} ${HEADING}`,
    ...lines.map((line) => `${mark}   ${line}`),
    scenarioText.replace(EARLIER_COMMENT, ''),
  ].join('\n');
}

/** One `arena fork` changes one round: its removals first, then its settings, and its seed last. */
function groupIntoForks(interventions: readonly Intervention[]): Intervention[][] {
  const forks: Intervention[][] = [];
  for (const change of interventions) {
    const last = forks.at(-1)?.at(-1);
    const fits =
      last?.round === change.round && last.type !== 'seed' && (change.type !== 'remove' || last.type === 'remove');
    if (fits) forks.at(-1)!.push(change);
    else forks.push([change]);
  }
  return forks;
}

function flagOf(change: Intervention): [flag: string, value: string | number] {
  switch (change.type) {
    case 'remove':
      return ['--remove', change.unit];
    case 'seed':
      return ['--seed', change.seed];
    case 'place':
      return ['--set', `unit.${change.unit}.at=${change.at.join()}`];
    case 'strategy':
      return ['--set', `unit.${change.unit}.strategy=${change.strategy}`];
    case 'set':
      return ['--set', `unit.${change.unit}.${change.stat}=${change.value ?? 'unlimited'}`];
  }
}
