import { parentPort, workerData } from 'node:worker_threads';
import { ArenaError } from '../core/errors.ts';
import type { ViewSnapshot } from '../engine/match-input.ts';
import { Heartbeat } from './heartbeat.ts';
import { Allowance, type MatchReply, type MatchRequest } from './match-messages.ts';
import { Profile } from './profile.ts';
import { sharingWith } from './shared-decisions.ts';
import type { StrategyBundle } from './strategy-module.ts';
import { StrategySet } from './strategy-set.ts';

const { bundles, heartbeat } = workerData as { bundles: StrategyBundle[]; heartbeat: SharedArrayBuffer };
const strategies = new StrategySet(bundles, new Heartbeat(heartbeat));
const reply = (message: MatchReply) => parentPort!.postMessage(message);

async function play(request: MatchRequest & { type: 'play' }): Promise<void> {
  const allowance = new Allowance(request.allowance);
  const profile = request.profile ? new Profile() : undefined;
  const probe = request.probe && { ...request.probe, report: (view: ViewSnapshot) => reply({ type: 'view', view }) };
  const share = request.ports.length > 0 ? sharingWith(request.ports) : undefined;
  const { stage, steps } = await strategies.play(request.input, { probe, profile, share });
  reply({ type: 'stage', stage });
  for await (const step of steps) {
    reply({ type: 'step', step });
    if (!allowance.take()) break;
  }
  reply({ type: 'over', times: profile?.times });
}

async function answer(request: MatchRequest): Promise<void> {
  try {
    if (request.type === 'play') await play(request);
    else reply({ type: 'signatures', signatures: strategies.signatures() });
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    reply({ type: 'refusal', error: error.toData() });
  } finally {
    if (request.type === 'play') for (const port of request.ports) port.close();
  }
}

parentPort!.on('message', (request: MatchRequest) => void answer(request));
