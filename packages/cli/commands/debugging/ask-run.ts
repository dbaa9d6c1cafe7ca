import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable, toJson } from '../../../core/text.ts';
import * as library from '../../../library/ask.ts';
import type { TakenAction } from '../../../tools/answers.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import type { JsonFlag, StrategyFlags, WatchFlag } from '../../options.ts';
import { colors, print, printPiece } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { strategyOptions } from '../../source.ts';
import { formatTable } from '../../table.ts';
import { indented, sideBySide } from './text.ts';

export type AskFlags = JsonFlag &
  StrategyFlags &
  WatchFlag &
  Pick<library.AskOptions, 'use' | 'never' | 'round' | 'unit' | 'where' | 'limit'>;

/** An edit can change thousands of answers, so the positions after these get one line each. */
const MOST_IN_FULL = 10;
const MOST_KINDS_SHOWN = 10;
/** A bot can give another `why` in every turn. */
const MOST_KINDS_COUNTED = 10_000;
const SIDES = ['Recorded', 'Answer now'] as const;

export async function ask(paths: readonly string[], flags: AskFlags): Promise<void> {
  if (!flags.watch) return askOnce(paths, flags);
  const { runOnEachSave } = await import('../../on-each-save.ts');
  await runOnEachSave((signal) => askOnce(paths, flags, signal));
}

async function askOnce(paths: readonly string[], flags: AskFlags, signal?: AbortSignal): Promise<void> {
  const options: library.AskOptions = {
    ...flags,
    ...strategyOptions(flags),
    signal,
    // Each position is printed as it comes, so none has to be kept.
    limit: 0,
    onError: reportFailure,
    onProgress: ({ file, round, lastRound }) =>
      showProgress(() => `${file}: round ${formatCount(round)}`, round / Math.max(1, lastRound)),
  };
  const { ok } = await (flags.json ? askForJson : askForText)(paths, options, flags.limit ?? Infinity);
  if (!ok) failCheck();
}

async function askForJson(paths: readonly string[], options: library.AskOptions, limit: number) {
  const opening = '{\n  "differences": [';
  let listed = 0;
  const onDifference = async (difference: library.AskDifference) => {
    if (listed < limit) await printPiece(`${listed++ === 0 ? opening : ','}\n    ${printable(toJson(difference))}`);
  };
  const { differences: _none, ...totals } = await library
    .ask(paths, { ...options, onDifference })
    .catch((error: unknown) => {
      if (listed > 0) print('\n  ]\n}');
      throw error;
    });
  const fields = Object.entries(totals).map(([name, value]) => `  "${name}": ${printable(toJson(value))}`);
  print(`${listed > 0 ? '\n  ' : opening}],\n${fields.join(',\n')}\n}`);
  return totals;
}

async function askForText(paths: readonly string[], options: library.AskOptions, limit: number) {
  const kinds = new Map<string, { sides: readonly string[]; count: number }>();
  let found = 0;
  let firstLink: string | undefined;
  const result = await library.ask(paths, {
    ...options,
    async onDifference({ link, recorded, answer }, explain) {
      firstLink ??= link;
      const sides = [kindText(recorded), kindText(answer)];
      const key = JSON.stringify(sides);
      if (kinds.has(key)) kinds.get(key)!.count++;
      else if (kinds.size < MOST_KINDS_COUNTED) kinds.set(key, { sides, count: 1 });
      if (++found > limit) return;
      const shownLink = colors.cyan(printable(link));
      if (found > MOST_IN_FULL)
        return printPiece(`${shownLink}  ${actionText(recorded)} ${colors.dim('│')} ${actionText(answer)}\n`);
      const lines = await explain();
      await printPiece(
        `${[shownLink, ...indented([await sideBySide(SIDES, [lines.recorded, lines.answer])])].join('\n')}\n\n`,
      );
    },
  });
  const hasShortLines = Math.min(found, limit) > MOST_IN_FULL;
  if (hasShortLines) print();
  if (found > 1) print(`${await kindTable([...kinds.values()])}\n`);
  if (result.asked > 0) print(verdict(result, options.never !== undefined));
  if (hasShortLines)
    print(colors.dim(`The first ${MOST_IN_FULL} are shown in full. --round, --unit and --where choose others.`));
  if (firstLink) print(`${colors.dim('See the first:')} ${arenaCommand('view', firstLink)}`);
  return result;
}

function verdict({ ok, replays, asked, differing }: library.AskResult, hasCondition: boolean): string {
  const positions = `${countOf(asked, 'position')}${replays > 1 ? ` in ${countOf(replays, 'replay')}` : ''}`;
  const mark = ok ? colors.green('✓') : colors.red('✗');
  if (differing > 0) {
    const finding = hasCondition ? 'matches the condition, or newly throws,' : 'differs';
    return `${mark} The answer ${finding} in ${formatCount(differing)} of ${positions}.`;
  }
  const finding = hasCondition ? 'No answer matches the condition' : 'No answer differs';
  const gap = ok ? '' : ` Not every position could be ${hasCondition ? 'tested' : 'asked about'}.`;
  return `${mark} ${finding}, out of ${positions}.${gap}`;
}

/** The commonest changes first. */
function kindTable(kinds: readonly { sides: readonly string[]; count: number }[]): Promise<string> {
  return formatTable(
    [
      { title: 'Positions', cell: ({ count }) => count },
      ...SIDES.map((title, side) => ({ title, cell: ({ sides }: (typeof kinds)[number]) => sides[side] })),
    ],
    kinds.toSorted((a, b) => b.count - a.count).slice(0, MOST_KINDS_SHOWN),
  );
}

/** `move (chase)`, with `aim` after the type. */
function kindText({ type, name, why, reason }: TakenAction, aim = ''): string {
  if (reason === 'error') return 'error';
  return `${name ?? type}${aim}${why === 'unstated' ? '' : ` (${why})`}${reason ? `, fails: ${reason}` : ''}`;
}

/** `move to 3,4 for #7 (chase)` */
function actionText(action: TakenAction): string {
  const { type, to, at, target, rounds, message } = action;
  const aim = [
    to && ` to ${to.x},${to.y}`,
    at && ` at ${at.x},${at.y}`,
    target !== undefined && `${type === 'move' || type === 'idle' ? ' for' : ''} #${target}`,
    rounds !== undefined && ` by ${countOf(rounds, 'round')}`,
  ];
  return printable(`${kindText(action, aim.filter(Boolean).join(''))}${message ? `: ${message}` : ''}`);
}
