import { parentPort, workerData } from 'node:worker_threads';
import { Heartbeat } from '../host/heartbeat.ts';
import { StrategySet } from '../host/strategy-set.ts';
import { PlanPlayer } from './plan-player.ts';
import type { Played } from './played.ts';
import { Position, type GroupRequest } from './thread-messages.ts';

const buffers = workerData as { heartbeat: SharedArrayBuffer; position: SharedArrayBuffer };
const heartbeat = new Heartbeat(buffers.heartbeat);
const position = new Position(buffers.position);
let player: PlanPlayer;

async function playGroup({ loaded, matches }: GroupRequest): Promise<void> {
  if (loaded) player = new PlanPlayer(loaded.plan, new StrategySet(loaded.bundles, heartbeat), position);
  const played: Played[] = [];
  for (const [index, match] of matches.entries()) {
    position.match = index;
    played.push(await player.play(match));
  }
  parentPort!.postMessage(played);
}

parentPort!.on('message', (request: GroupRequest) => void playGroup(request));
