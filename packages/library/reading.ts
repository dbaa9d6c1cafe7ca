import { ArenaError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import { teamFigures, unitState, type TeamFigures, type UnitState } from '../core/figures.ts';
import { TERRAIN_NAMES, type TerrainName } from '../core/grid.ts';
import { hashFrame } from '../core/hash.ts';
import { eventsOf } from '../core/round-events.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { Point } from '../engine/strategy.ts';
import { openReplayFile } from '../host/replay-file.ts';
import { openReplay as openSource } from '../replay/open.ts';
import type { Integrity, MatchResult } from '../replay/replay.ts';
import { bytesSource } from '../replay/sources.ts';

/** The world at the end of a round. It is a copy, yours to keep. */
export interface Snapshot {
  readonly round: number;
  readonly hash: string;
  /** The living, by id. */
  readonly units: readonly UnitState[];
  readonly teams: readonly TeamFigures[];
  /** The spawners that are not spent. */
  readonly spawners: readonly (Point & { readonly id: number; readonly team: number })[];
  readonly crystals: readonly (Point & { readonly stat: string })[];
}

export interface Replay {
  /** The scenario's name. */
  readonly name: string;
  readonly seed: string;
  /** As recorded, and unchecked: `loadScenario` makes it playable. */
  readonly scenario: object;
  readonly width: number;
  readonly height: number;
  readonly firstRound: number;
  readonly lastRound: number;
  readonly result: MatchResult;
  /** False for a file that was cut off. */
  readonly complete: boolean;
  /** Off the map is `mountain`. */
  terrainAt(at: Point): TerrainName;
  seek(round: number): Promise<Snapshot>;
  /** The events of these rounds, both ends included, as in the JSON Lines export. Default: all. */
  events(range?: { readonly from?: number; readonly to?: number }): AsyncIterable<MatchEvent>;
  /** Reads the whole file, and says which rounds are lost. */
  checkIntegrity(): Promise<Integrity>;
  /** Lets go of the file, when it was opened by its path. */
  close(): Promise<void>;
}

/** Opens a replay or a report's zip, from its path or its bytes. No strategy is needed, and no code runs. */
export async function openReplay(source: string | Uint8Array): Promise<Replay> {
  if (typeof source !== 'string' && !(source instanceof Uint8Array))
    throw new ArenaError('usage', 'openReplay takes a path as text, or the bytes in a Uint8Array.');
  const file = typeof source === 'string' ? await openReplayFile(source) : undefined;
  const replay = file ?? (await openSource(bytesSource(source as Uint8Array)));
  const { stage, header, firstRound, lastRound, result, complete } = replay;
  const { name, width, height, terrain } = stage;
  const cursor = replay.cursor();
  let earlierSeeks: Promise<unknown> = Promise.resolve();
  return {
    name,
    seed: header.seed,
    scenario: header.scenario as object,
    width,
    height,
    firstRound,
    lastRound,
    result,
    complete,
    terrainAt: ({ x, y }) => (x >= 0 && x < width && TERRAIN_NAMES[terrain[y * width + x]]) || 'mountain',
    seek(round) {
      // Seeks run one at a time, as the cursor reuses its frames when it moves.
      const snapshot = earlierSeeks.then(async () => snapshotOf(stage, await cursor.seek(round)));
      earlierSeeks = snapshot.catch(() => {});
      return snapshot;
    },
    async *events({ from, to } = {}) {
      for await (const transition of replay.transitions({ from, to })) yield* eventsOf(stage, transition);
    },
    checkIntegrity: () => replay.checkIntegrity(),
    close: async () => file?.close(),
  };
}

function snapshotOf(stage: Stage, { round, after }: Transition): Snapshot {
  const spawners = stage.spawners.map(({ at: [x, y], team }, id) => ({ id, team, x, y }));
  return {
    round: round.number,
    hash: hashFrame(stage, after),
    units: Array.from({ length: after.units.count }, (_, slot) => unitState(stage, after, slot)),
    teams: teamFigures(stage, after),
    spawners: spawners.filter(({ id }) => after.spawners.active[id]),
    crystals: after.crystals.map(({ at: [x, y], stat }) => ({ x, y, stat })),
  };
}
