import type { StageTeam } from '../core/stage.ts';
import { countOf, formatCount } from '../core/text.ts';
import type { MatchRecord } from './match-record.ts';
import type { Interval } from './statistics.ts';

export function percent(share: number): string {
  const rounded = (share * 100).toFixed(1);
  if (rounded === '0.0' && share > 0) return '<0.1%';
  return rounded === '100.0' && share < 1 ? '>99.9%' : `${rounded}%`;
}

/** A difference of shares, in percentage points with its sign. */
export function points(difference: number): string {
  return `${difference > 0 ? '+' : ''}${(difference * 100).toFixed(1)}`;
}

/** A difference of mean places, with its sign. */
export function places(difference: number): string {
  return `${difference > 0 ? '+' : ''}${difference.toFixed(2)}`;
}

export function intervalText({ low, high }: Interval, format = percent): string {
  return `${format(low)} to ${format(high)}`;
}

/** A mean, with a decimal while that still says something. */
export function meanText(mean: number): string {
  return mean < 99.95 ? mean.toFixed(1) : formatCount(Math.round(mean));
}

export function teamName(teams: readonly StageTeam[], team: number): string {
  return teams.find((each) => each.team === team)?.name ?? `Team ${team}`;
}

export function seedList(seeds: readonly string[], most: number): string {
  const rest = seeds.length > most ? ` and ${formatCount(seeds.length - most)} more` : '';
  return `${seeds.slice(0, most).join(', ')}${rest}`;
}

/** Why a match stopped, or else its forfeits, or else the first mistake of a strategy in it. */
export function describeTrouble({
  stop,
  forfeits = [],
  mistake,
}: Pick<MatchRecord, 'stop' | 'forfeits' | 'mistake'>): string {
  if (stop) {
    const unit = stop.unit === undefined ? '' : ` as unit ${stop.unit}`;
    const what = `${stop.strategy ?? 'The match'} ${stop.cause === 'hang' ? 'hung' : 'crashed'} in round ${stop.round}`;
    return `${what}${unit}. ${stop.message ?? ''}`.trimEnd();
  }
  if (forfeits.length > 0) {
    return forfeits
      .map(
        ({ strategy, team, round, cause, message }) =>
          `${strategy} forfeited for team ${team} in round ${round} (${cause}). ${message}`,
      )
      .join(' ');
  }
  return mistake ? `${mistake.source ?? 'A strategy'} failed in round ${mistake.round}: ${mistake.message}` : '';
}

export function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${formatCount(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

export function matchesText(count: number): string {
  return countOf(count, 'match', 'matches');
}
