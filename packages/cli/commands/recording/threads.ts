import { availableParallelism } from 'node:os';
import { countOf } from '../../../core/text.ts';
import type { MatchInput } from '../../../engine/match-input.ts';
import { strategiesUsed } from '../../../tools/replay-input.ts';
import { note } from '../../output.ts';
import type { RecordFlags } from './record.ts';

/** The threads to play with. Says so where those asked for cannot help. */
export function usefulThreads(input: MatchInput, { threads = 1, profile }: RecordFlags): number {
  if (threads === 1) return 1;
  const obstacle = profile ? '--profile times the decisions one after another' : obstacleIn(input);
  if (obstacle) {
    note(`Playing on one thread: ${obstacle}.`);
    return 1;
  }
  const cores = availableParallelism();
  if (threads > cores)
    note(`This machine has ${countOf(cores, 'core')}, so ${threads} threads are no faster than ${cores}.`);
  return threads;
}

function obstacleIn(input: MatchInput): string | undefined {
  if (input.scenario.rules.turns === 'sequential') {
    return 'with sequential turns each decision waits for the one before. Threads need rules.turns=simultaneous';
  }
  const hasOnlyPawns = [...strategiesUsed(input)].every((name) => name === 'pawn');
  return hasOnlyPawns ? 'a pawn decides in less time than it takes to ask another thread' : undefined;
}
