import { parentPort } from 'node:worker_threads';
import { ArenaError } from '../core/errors.ts';
import { DecisionWorker } from '../engine/decider.ts';
import type { ViewSnapshot } from '../engine/match-input.ts';
import { runMatch, type MatchObserver } from '../tools/run-match.ts';
import { Allowance, type MatchReply, type MatchRequest } from './match-messages.ts';
import { serveRequests } from './pool-thread.ts';
import { Profile } from './profile.ts';
import { assistOn, sharingWith } from './shared-decisions.ts';
import type { StrategySet } from './strategy-set.ts';

const reply = (message: MatchReply) => parentPort!.postMessage(message);

async function play(request: MatchRequest & { type: 'play' }, strategies: StrategySet): Promise<void> {
  const allowance = new Allowance(request.allowance);
  const profile = request.profile ? new Profile() : undefined;
  const probe = request.probe && { ...request.probe, report: (view: ViewSnapshot) => reply({ type: 'view', view }) };
  const share = request.ports.length > 0 ? sharingWith(request.ports) : undefined;
  const forward: MatchObserver = ({ stage, stop }) => {
    reply({ type: 'stage', stage });
    return (round, ending) => {
      reply({ type: 'step', step: { round, ending } });
      if (!allowance.take()) stop();
    };
  };
  try {
    const runner = { play: () => strategies.play(request.input, { probe, profile, share }) };
    const { stop } = await runMatch(runner, request.input, [forward]);
    if (stop) reply({ type: 'step', step: { stop } });
    reply({ type: 'over', times: profile?.times });
  } finally {
    for (const port of request.ports) port.close();
  }
}

async function assist({ input, port }: MatchRequest & { type: 'assist' }, strategies: StrategySet): Promise<void> {
  const stop = await assistOn(port, new DecisionWorker(input, strategies.startMatch(input)), strategies.settle);
  reply(stop ? { type: 'step', step: { stop } } : { type: 'over' });
}

serveRequests<MatchRequest>(async (request, strategies) => {
  try {
    await strategies.load({ print: request.type === 'describe' });
    if (request.type === 'play') await play(request, strategies);
    else if (request.type === 'assist') await assist(request, strategies);
    else reply({ type: 'signatures', signatures: strategies.signatures });
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    reply({ type: 'refusal', error: error.toData() });
  }
});
