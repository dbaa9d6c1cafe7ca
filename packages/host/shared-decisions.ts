// The two ends of `--threads`: the match's thread posts a batch, and every thread claims requests until none is left.
import { on } from 'node:events';
import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { DecisionWorker } from '../engine/decider.ts';
import type { MatchOptions } from '../engine/match-input.ts';
import type { DecisionBatch, DecisionReply, DecisionRequest } from '../engine/decision.ts';
import type { Stop } from '../replay/replay.ts';
import type { RunningMatch } from '../tools/match-runner.ts';

const [CLAIMED, REPLIES, FIELDS] = [0, 1, 2];

/** Each round has a tally of its own, so a thread that starts late finds nothing left and holds nobody up. */
interface Call {
  readonly batch: DecisionBatch;
  readonly tally: Int32Array;
}

type Answers = [index: number, reply: DecisionReply][];

function answerShare(
  { batch: { requests }, tally }: Call,
  decide: (request: DecisionRequest) => DecisionReply,
): Answers {
  const answers: Answers = [];
  for (let index; (index = Atomics.add(tally, CLAIMED, 1)) < requests.length;) {
    answers.push([index, decide(requests[index])]);
  }
  return answers;
}

export function sharingWith(ports: readonly MessagePort[]): MatchOptions['share'] {
  return (batch, decideHere) => {
    const tally = new Int32Array(new SharedArrayBuffer(FIELDS * Int32Array.BYTES_PER_ELEMENT));
    const call: Call = { batch, tally };
    for (const port of ports.slice(0, batch.requests.length - 1)) port.postMessage(call);
    let answers = answerShare(call, decideHere);
    while (answers.length < batch.requests.length) {
      const replies = Atomics.load(tally, REPLIES);
      answers = answers.concat(...ports.map((port) => (receiveMessageOnPort(port)?.message as Answers) ?? []));
      if (answers.length < batch.requests.length) Atomics.wait(tally, REPLIES, replies);
    }
    return answers.sort(([a], [b]) => a - b).map(([, reply]) => reply);
  };
}

/** Answers calls until the port closes, or until `settle` gives a stop. */
export async function assistOn(
  port: MessagePort,
  assistant: DecisionWorker,
  settle: RunningMatch['settle'],
): Promise<Stop | undefined> {
  const closed = new AbortController();
  port.once('close', () => closed.abort());
  try {
    for await (const [call] of on(port, 'message', { signal: closed.signal }) as AsyncIterable<[Call]>) {
      if (Atomics.load(call.tally, CLAIMED) >= call.batch.requests.length) continue;
      assistant.load(call.batch);
      const answers = answerShare(call, (request) => assistant.decide(request));
      const stop = await settle?.();
      if (stop) return stop;
      if (answers.length === 0) continue;
      port.postMessage(answers);
      Atomics.add(call.tally, REPLIES, 1);
      Atomics.notify(call.tally, REPLIES);
    }
  } catch (error) {
    if (!closed.signal.aborted) throw error;
  }
  return undefined;
}
