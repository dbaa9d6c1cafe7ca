// The inside of a thread of `ThreadPool`.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { lockBuiltIns } from './built-ins.ts';
import { installGuards } from './guards.ts';
import { Heartbeat } from './heartbeat.ts';
import { PromiseWatch } from './promise-watch.ts';
import { StrategySet } from './strategy-set.ts';
import type { ThreadData, ThreadFault } from './thread-pool.ts';

/** Loads this thread's strategies behind every guard, and answers requests with them from now on. */
export function serveRequests<Request>(
  answer: (request: Request, strategies: StrategySet, heartbeat: Heartbeat) => Promise<void>,
): void {
  const { bundles, heartbeat: buffer } = workerData as ThreadData;
  const heartbeat = new Heartbeat(buffer);
  const codes = bundles.flatMap((bundle) => (bundle.kind === 'node' ? [bundle.code] : []));
  if (codes.length > 0) {
    installGuards();
    lockBuiltIns(codes.join('\n'));
  }
  const strategies = new StrategySet(
    bundles,
    heartbeat,
    codes.length > 0 ? new PromiseWatch(heartbeat, abandon) : undefined,
  );
  parentPort!.on('message', (request: Request) => {
    answer(request, strategies, heartbeat).catch((error: unknown) => abandon(messageOf(error)));
  });
}

/** Has the pool stop this thread. */
function abandon(fault: string): Promise<never> {
  parentPort!.postMessage({ fault } satisfies ThreadFault);
  return new Promise(() => {});
}
