// What `record` says about a match besides its outcome.
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount } from '../../../core/text.ts';
import type { StrategyTime } from '../../../host/profile.ts';
import { CLOSING_ROUNDS, type Stalemate } from '../../../tools/stalemate.ts';
import { describeFailure, type StrategyFailures } from '../../../tools/strategy-failures.ts';
import { formatTable } from '../../table.ts';

const MOST_FAILURES_LISTED = 5;

const CAUSES: Record<Stalemate['cause'], string> = {
  'endless-spawner': 'a spawner with no limit keeps its team in the match. Give it a count.',
  'spawner-waiting': 'a team has only a spawner left, which is slow or has no free cell beside it.',
  fighting: 'the fight was still going on. Raise --rounds.',
  'strategy-errors': 'a strategy keeps failing.',
  'failed-actions': 'a team keeps aiming at targets that it cannot hit.',
  harmless: 'the attacks deal no damage. Give the units an atk above 0.',
  blocked: 'the units are blocked. Pawns do not walk round obstacles; the strategy "soldier" does.',
  'nobody-in-sight': 'nobody has an enemy in sight. Raise their vision, or use "soldier", which scouts.',
  apart: 'the units do not come to blows. They may need more rounds, or keep away from each other.',
};

export function describeStalemate({ lastDamageRound, cause, failed }: Stalemate): string {
  const damage =
    lastDamageRound === null ? 'No damage was dealt' : `The last damage was in round ${formatCount(lastDamageRound)}`;
  const counts = Object.entries(failed)
    .sort(([, a], [, b]) => b - a)
    .map(([reason, turns]) => `${formatCount(turns)} ${reason}`);
  const failures =
    counts.length > 0 ? `\nFailed turns in the last ${CLOSING_ROUNDS} rounds: ${counts.join(', ')}.` : '';
  return `${damage}. Likely cause: ${CAUSES[cause]}${failures}`;
}

export function describeFailures(failures: readonly StrategyFailures[], file: string): string {
  const total = failures.reduce((sum, { turns }) => sum + turns, 0);
  const lines = failures.slice(0, MOST_FAILURES_LISTED).map((failure) => `  ${describeFailure(failure)}`);
  const unlisted = failures.length - MOST_FAILURES_LISTED;
  if (unlisted > 0) lines.push(`  and ${countOf(unlisted, 'more kind')} of failure`);
  const explain = arenaCommand('explain', file, '--round', failures[0].round, '--unit', failures[0].unit);
  const heading = total > 0 ? `Strategies lost ${countOf(total, 'turn')} to mistakes.` : 'Plans failed.';
  return `${heading}\n${lines.join('\n')}\nTo look at one:\n  ${explain}`;
}

type Row = Pick<StrategyTime, 'strategy' | 'totalMs'> & Partial<StrategyTime>;

/** The pawn is part of the engine, so it has no time of its own. */
export function formatProfile(times: readonly StrategyTime[], matchMs: number): Promise<string> {
  const restMs = Math.max(
    0,
    times.reduce((rest, { totalMs }) => rest - totalMs, matchMs),
  );
  return formatTable<Row>(
    [
      { title: 'Strategy', cell: ({ strategy }) => strategy },
      { title: 'Time', align: 'right', cell: ({ totalMs }) => formatTime(totalMs) },
      { title: 'Share', align: 'right', cell: ({ totalMs }) => `${Math.round((100 * totalMs) / matchMs)}%` },
      { title: 'Decisions', cell: ({ decisions }) => decisions ?? '' },
      {
        title: 'Each',
        align: 'right',
        cell: ({ decisions, totalMs }) => (decisions ? formatTime(totalMs / decisions) : ''),
      },
      {
        title: 'Slowest',
        cell: ({ slowest }) =>
          slowest ? `${formatTime(slowest.ms)}: round ${slowest.round}, unit ${slowest.unit}` : '',
      },
    ],
    [...times, { strategy: '(pawns, rules, writing)', totalMs: restMs }],
  );
}

function formatTime(ms: number): string {
  return `${ms < 10 ? ms.toFixed(ms < 1 ? 3 : 1) : formatCount(Math.round(ms))} ms`;
}
