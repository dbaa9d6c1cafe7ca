import type { Condition } from '../conditions/parse.ts';
import { ArenaError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Stop } from '../replay/replay.ts';
import type { MatchRunner } from './match-runner.ts';
import { reductions } from './reduce.ts';
import { ScenarioParts, type Part } from './scenario-parts.ts';
import { searchMatch, type SearchResult } from './search-match.ts';
import { Lineage } from './lineage.ts';

/** What the small match must still show: an event, or the same kind of hang or crash. */
export type Symptom =
  | { readonly condition: Condition; readonly failure?: undefined }
  | { readonly condition?: undefined; readonly failure: Stop };

export interface ShrinkProgress {
  readonly plays: number;
  readonly kept: readonly Part[];
}

export interface ShrinkOptions {
  /** The most smaller matches to try. The same budget always gives the same result. */
  readonly budget: number;
  /** The source is searched, and every smaller match played, no further than this. */
  readonly lastRound: number;
  /** Once aborted, the smallest match so far is the result. */
  readonly signal?: { readonly aborted: boolean };
  readonly onProgress?: (progress: ShrinkProgress) => void;
}

interface Case {
  readonly kept: readonly Part[];
  readonly occurrence: SearchResult;
  readonly lineage: Lineage;
  /** True if the search ran to its end, so that removing any single part loses the symptom. */
  readonly minimal: boolean;
}

export interface ShrinkOutcome extends Case, ShrinkProgress {
  /** It ends with the round that shows the symptom. */
  readonly input: MatchInput;
  readonly all: readonly Part[];
}

/** With fewer units a symptom may take longer to appear, so a smaller match gets more rounds than the source took. */
const SPARE_ROUNDS = 100;
/** A search can get stuck at a local minimum, so a case larger than this is searched again in other orders. */
const SMALL_ENOUGH = 8;
const MOST_STARTS = 8;

/** The smallest match found that still shows the symptom. If the source itself does not, how its search ended. */
export async function shrinkMatch(
  runner: MatchRunner,
  source: MatchInput,
  symptom: Symptom,
  { budget, lastRound, signal, onProgress }: ShrinkOptions,
): Promise<ShrinkOutcome | { readonly absent: SearchResult }> {
  const parts = new ScenarioParts(source);
  const lineage = new Lineage(parts.all);
  const occurrence = await searchMatch(runner, source, symptom.condition, { to: lastRound, lineage });
  if (!shows(occurrence, symptom)) return { absent: occurrence };

  const horizon = Math.min(lastRound, 2 * occurrence.round + SPARE_ROUNDS);
  // A condition may name a unit that the source makes only after the symptom.
  const original = new Lineage(parts.all);
  if (symptom.condition) await searchMatch(runner, source, undefined, { to: horizon, lineage: original });

  const whole: Case = { kept: parts.all, occurrence, lineage, minimal: false };
  let best = whole;
  let plays = 0;
  const descend = async (order: readonly Part[]): Promise<Case> => {
    let found = whole;
    const search = reductions(order);
    for (let next = search.next(); !next.done; plays++) {
      if (plays >= budget || signal?.aborted) return found;
      onProgress?.({ plays, kept: (sizeOf(found) < sizeOf(best) ? found : best).kept });
      const tried = { kept: next.value, lineage: new Lineage(next.value, original), minimal: false };
      const seen = await attempt(runner, parts.inputWith(tried.kept, horizon), symptom, tried.lineage);
      const isSmaller = seen !== undefined && sizeOf(tried) < sizeOf(found);
      if (isSmaller) found = { ...tried, occurrence: seen };
      next = search.next(isSmaller);
    }
    return { ...found, minimal: true };
  };
  best = await descend(parts.all);
  for (let start = 1; start < MOST_STARTS && sizeOf(best) > SMALL_ENOUGH && plays < budget; start++) {
    const found = await descend(parts.around(start));
    if (sizeOf(found) < sizeOf(best)) best = found;
  }
  return { ...best, input: parts.inputWith(best.kept, best.occurrence.round), all: parts.all, plays };
}

/** Units born in play count too: three spawners that make sixty units are a larger case than ten units. */
function sizeOf({ kept, lineage }: Omit<Case, 'occurrence'>): number {
  return kept.length + lineage.births;
}

async function attempt(runner: MatchRunner, input: MatchInput, symptom: Symptom, lineage: Lineage) {
  try {
    const occurrence = await searchMatch(runner, input, symptom.condition, { lineage });
    return shows(occurrence, symptom) ? occurrence : undefined;
  } catch (error) {
    // A fork's change may not apply to the smaller match.
    if (error instanceof ArenaError && error.code === 'usage') return undefined;
    throw error;
  }
}

function shows({ event, stop }: SearchResult, { failure }: Symptom): boolean {
  if (!failure) return event !== undefined;
  const isSameKind = stop?.cause === failure.cause && stop.strategy === failure.strategy;
  // Crashes are told apart by their messages, in which ids and counts may change.
  return isSameKind && (stop.cause === 'hang' || withoutNumbers(stop.message) === withoutNumbers(failure.message));
}

function withoutNumbers(message = ''): string {
  return message.replace(/\d+/g, '');
}
