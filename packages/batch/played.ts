import type { Stop } from '../replay/replay.ts';
import type { MatchRecord } from './match-record.ts';
import type { MatchKey } from './plan.ts';

export interface Played {
  readonly record: MatchRecord;
  readonly replay?: Uint8Array;
}

export function stoppedRecord({ seed, variant }: MatchKey, stop: Stop): MatchRecord {
  const rounds = Math.max(0, stop.round - 1);
  return { seed, variant, outcome: 'stopped', winner: null, rounds, hash: null, teams: [], stop };
}
