import { parentPort } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { serveRequests } from '../host/pool-thread.ts';
import { PlanPlayer } from './plan-player.ts';
import { stoppedRecord, type Played } from './played.ts';
import type { GroupRequest } from './thread-messages.ts';

let player: PlanPlayer;

serveRequests<GroupRequest>(async ({ plan, matches }, strategies, heartbeat) => {
  if (plan) player = new PlanPlayer(plan, strategies);
  const played: Played[] = [];
  for (const [index, match] of matches.entries()) {
    heartbeat.match = index;
    heartbeat.round = 0;
    try {
      played.push(await player.play(match));
    } catch (error) {
      const stop = { cause: 'crash', round: heartbeat.round, message: messageOf(error) } as const;
      played.push({ record: stoppedRecord(match, stop) });
    }
  }
  parentPort!.postMessage(played);
});
