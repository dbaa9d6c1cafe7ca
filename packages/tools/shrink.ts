import type { Condition } from '../conditions/parse.ts';
import { ArenaError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Stop } from '../replay/replay.ts';
import type { Player } from './player.ts';
import { reductions } from './reduce.ts';
import { ScenarioParts, type Part } from './scenario-parts.ts';
import { firstSighting, type Sighting } from './sighting.ts';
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
  readonly sighting: Sighting;
  readonly lineage: Lineage;
}

export interface Shrunk extends Case, ShrinkProgress {
  /** It ends with the round that shows the symptom. */
  readonly input: MatchInput;
  readonly all: readonly Part[];
  /** Whether the search ran to its end: then no single part can go and leave a smaller match. */
  readonly minimal: boolean;
}

/**
 * The rounds that a smaller match gets beyond those that the source took. The first pass keeps the case short. The
 * second allows for a symptom that takes longer to appear among fewer units.
 */
const SPARE_ROUNDS = [5, 100];

/** The smallest match found that still shows the symptom. Nothing if the source itself does not. */
export async function shrinkMatch(
  player: Player,
  source: MatchInput,
  symptom: Symptom,
  { budget, lastRound, signal, onProgress }: ShrinkOptions,
): Promise<Shrunk | undefined> {
  const parts = new ScenarioParts(source);
  const lineage = new Lineage(parts.all);
  const sighting = await firstSighting(player, source, symptom.condition, { to: lastRound, lineage });
  if (!shows(sighting, symptom)) return undefined;

  const horizons = SPARE_ROUNDS.map((spare) => Math.min(lastRound, 2 * sighting.round + spare));
  // A condition may name a unit that the source makes only after the symptom.
  const original = new Lineage(parts.all);
  if (symptom.condition) await firstSighting(player, source, undefined, { to: horizons.at(-1), lineage: original });

  let best: Case = { kept: parts.all, sighting, lineage };
  let plays = 0;
  const result = (minimal: boolean) => {
    const input = parts.inputWith(best.kept, best.sighting.round);
    return { ...best, input, all: parts.all, plays, minimal };
  };
  for (const horizon of new Set(horizons)) {
    const search = reductions(best.kept);
    for (let next = search.next(); !next.done; plays++) {
      if (plays >= budget || signal?.aborted) return result(false);
      onProgress?.({ plays, kept: best.kept });
      const tried = { kept: next.value, lineage: new Lineage(next.value, original) };
      const seen = await attempt(player, parts.inputWith(tried.kept, horizon), symptom, tried.lineage);
      const isBetter = seen !== undefined && sizeOf(tried) < sizeOf(best);
      if (isBetter) best = { ...tried, sighting: seen };
      next = search.next(isBetter);
    }
  }
  return result(true);
}

/** Births count too: three spawners that make sixty units are no smaller a case than ten units. */
function sizeOf({ kept, lineage }: Omit<Case, 'sighting'>): number {
  return kept.length + lineage.births;
}

async function attempt(player: Player, input: MatchInput, symptom: Symptom, lineage: Lineage) {
  try {
    const sighting = await firstSighting(player, input, symptom.condition, { lineage });
    return shows(sighting, symptom) ? sighting : undefined;
  } catch (error) {
    // A fork's change may not apply to the smaller match.
    if (error instanceof ArenaError && error.code === 'usage') return undefined;
    throw error;
  }
}

function shows({ event, stop }: Sighting, { failure }: Symptom): boolean {
  if (!failure) return event !== undefined;
  const isSameKind = stop?.cause === failure.cause && stop.strategy === failure.strategy;
  // Crashes are told apart by their messages, in which ids and counts may change.
  return isSameKind && (stop.cause === 'hang' || withoutNumbers(stop.message) === withoutNumbers(failure.message));
}

function withoutNumbers(message = ''): string {
  return message.replace(/\d+/g, '');
}
