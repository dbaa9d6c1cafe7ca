import { parentPort, workerData } from 'node:worker_threads';
import { DecisionWorker } from '../engine/assistant.ts';
import { strategiesWith } from '../tools/match-runner.ts';
import { Heartbeat } from './heartbeat.ts';
import type { AssistRequest } from './match-messages.ts';
import { assistOn } from './shared-decisions.ts';
import type { StrategyBundle } from './strategy-module.ts';
import { StrategySet } from './strategy-set.ts';

const { bundles, heartbeat } = workerData as { bundles: StrategyBundle[]; heartbeat: SharedArrayBuffer };
const users = new StrategySet(bundles, new Heartbeat(heartbeat));

parentPort!.on('message', ({ input, port }: AssistRequest) => {
  port.once('close', () => parentPort!.postMessage('left'));
  assistOn(port, new DecisionWorker(input, { strategies: strategiesWith(users.start()), locate: users.locate }));
});
