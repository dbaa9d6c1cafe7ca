import { formatCount } from '../../../core/text.ts';
import type { StrategyTime } from '../../../host/profile.ts';
import { formatTable } from '../../table.ts';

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
