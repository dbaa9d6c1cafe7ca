// Errors and warnings from the library name no flag. This adds what to type.
import type { DetailsByKind, ErrorCode, Problem } from '../core/errors.ts';
import { arenaCommand } from '../core/shell.ts';
import { printable } from '../core/text.ts';
import { readLink } from '../library/link.ts';

/** The sentence that follows the message, by the kind of its details. */
const ADVICE: { readonly [Kind in keyof DetailsByKind]?: (details: DetailsByKind[Kind]) => string } = {
  'strategy-not-loaded': ({ strategy }) => `Load it with --strategy ${strategy}=FILE.`,
  'fuel-needs-sandbox': () => 'Add --sandbox.',
  'replay-raises-fuel': ({ fuel }) => `To allow it, add --fuel ${fuel}.`,
  'clip-lacks-past': () => 'Use the replay that it was cut from, or a clip that starts at round 0.',
  'past-is-recorded': ({ round }) =>
    `To play on from there in other ways, use \`arena fork\` with --round ${round} or later.`,
  'no-longer-replays': () => '`arena verify --recorded-actions` says why.',
  'strategy-unused': ({ strategy }) =>
    `Give it to a team with --use 0=${strategy}, or write "strategy: ${strategy}" in the scenario.`,
  'ask-needs-bot': () => 'Add --strategy FILE or --program NAME=COMMAND, or --use TEAM=NAME for a built-in one.',
  'ask-no-seat': ({ strategy, file, recorded }) =>
    `${recorded && file ? `To ask it in the place of "${recorded}", write --strategy ${recorded}=${file}. ` : ''}To ask it about any team, add --use TEAM=${strategy}.`,
  'never-needs-turn': () => '`arena verify --never` plays the match on, and tests every event.',
  'strategy-needs-name': ({ file }) => `Name it with --strategy NAME=${file}.`,
  'unknown-strategy': ({ file }) => `To load your own, add: --strategy ${file}`,
  'unknown-save': () => '"arena saves" lists them.',
  'empty-scenario': () => '"arena saves 1 -o mine.yaml" writes one to start from.',
  'seed-in-scenario': () => 'Give the seed with --seed.',
  'not-utf-8': ({ file }) =>
    /\.(ya?ml|json)$/i.test(file)
      ? 'In Windows PowerShell, > writes UTF-16: copy a save with "arena saves N -o FILE".'
      : 'If it is a replay, its name must end in .rpl.',
  'strategy-is-a-program': () => 'A bot in another language is built first, and run with --program NAME=COMMAND.',
  'strategy-not-a-file': () => 'To give a team a built-in strategy, write --use TEAM=NAME.',
  'strategies-to-verify': ({ strategies }) =>
    `Add ${strategies.map((name) => `--strategy ${name}=FILE`).join(' ')}, or --recorded-actions to do without.`,
  'clip-needs-strategies': () => 'Load its strategies with --strategy.',
  'traces-not-recorded': ({ file, where }) =>
    `To test every turn, play it again with its strategies: ${arenaCommand('verify', file, '--never', where)}`,
  'shrink-needs-condition': () => `For example: --where 'stuck >= 5'.`,
  'fork-not-reproduced': () =>
    'To keep the past as it was recorded, add --recorded-actions. `arena verify` says what differs.',
  'fork-later-change': () => 'Leave its later changes out with --drop-later.',
  'fork-zero-hp': ({ unit }) => `Use --remove ${unit}.`,
  'fork-unknown-strategy': () => 'Load your own with --strategy FILE.',
  'compare-needs-team': () => 'Add --team, as in --team 0.',
  'team-needs-variants': () => 'Add --compare or --sweep.',
  'swap-needs-teams': () => 'For example: --swap 0,1',
  'where-needs-keep': () => 'Add --keep FOLDER.',
  'needs-output': () => 'Add -o FOLDER.',
  'tournament-too-large': ({ opponents }) =>
    opponents ? `To cap each entrant's opponents, add --opponents ${opponents}.` : 'Use fewer --seeds or maps.',
  'journal-unusable': () => 'Or name another with --journal FILE.',
  'redis-untrusted': () => 'To trust a private one, add --redis-ca FILE.',
  'redis-wants-certificate': () => 'Give it with --redis-cert FILE and --redis-key FILE.',
  'lost-rounds': () => '`arena repair` saves the intact rounds.',
  'no-decision-named': () => 'For example: --round 40 --unit 7. `arena find` lists some.',
  'strategy-without-rerun': () => 'To run this one, add --rerun.',
  'round-unfinished': () => 'Add --rerun to play it.',
  'export-ending': ({ ending }) =>
    (ending === 'parquet' && 'For Parquet, add --table events, units or rounds.') ||
    (ending === 'rpl' && 'For some of the rounds as a replay, use `arena clip`.') ||
    (ending === 'zip' ? 'For a bug report, use `arena report`.' : ''),
  'export-option': ({ takes }) => `It takes ${takes.map((name) => `--${name}`).join(', ') || 'only -o'}.`,
  'export-round-and-range': () => 'Give either --round, or --from and --to.',
  'gif-thinned': () => 'Use --from and --to to show fewer.',
  'source-file-missing': ({ strategy }) => `Add --strategy ${strategy}=FILE.`,
  'source-not-played': ({ strategy, file }) =>
    strategy ? `To give it a name, write --strategy ${strategy}=${file}.` : '',
  'hang-while-loading': () => 'If it needs longer, raise --hang-timeout.',
  'script-as-scenario': () => 'Load a strategy and give it a team: --save 9 --strategy my-bot.ts --use 0=my-bot',
};

/** The options whose flag is not simply their name with dashes. */
const FLAGS: Readonly<Record<string, string>> = {
  strategies: '--strategy',
  programs: '--program',
  maps: '--map',
  replays: '--replay',
};

/** The command's message for an error or a warning. */
export function describeProblem(problem: Problem & { readonly code?: ErrorCode }): string {
  const { details } = problem;
  const advice = details && (ADVICE[details.kind] as ((details: object) => string) | undefined)?.(details);
  return `${withFlag(problem)}${advice ? ` ${advice}` : ''}${adviceOnReport(problem)}${adviceOnFile(problem.code, problem.place?.file)}`;
}

function adviceOnReport({ details, place }: Problem): string {
  const lacksBot = details?.kind === 'strategy-not-loaded' || details?.kind === 'strategies-to-verify';
  return lacksBot && /\.zip$/i.test(place?.file ?? '')
    ? ' If the report holds its source, --sandbox runs that safely.'
    : '';
}

function withFlag({ message, problem, place }: Problem): string {
  if (!place?.option) return message;
  const { name, value } = place.option;
  const flag = FLAGS[name] ?? `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  return `${flag}${value === undefined ? '' : ` ${printable(value)}`}: ${problem}`;
}

/** For a file argument that another command would have taken. */
function adviceOnFile(code: ErrorCode | undefined, file: string | undefined): string {
  if (file === undefined) return '';
  if (code === 'exists') return ' Give the output another name, or add --force to replace it.';
  if (code === 'file' && readLink(file).file !== file)
    return '\nOnly view, play, explain, export, clip and report take a link. Here, name the file without the # and what follows it.';
  if (code === 'not-a-replay' && /\.(ya?ml|json)$/i.test(file))
    return `\nIf it is a scenario, record it first: ${arenaCommand('record', file, '-o', file.replace(/\w+$/, 'rpl'))}`;
  return '';
}
