import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { ArenaError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { RunningMatch, Step } from '../tools/match-runner.ts';
import { Allowance, type AssistRequest, type MatchReply, type MatchRequest } from './match-messages.ts';
import type { PlayOptions } from './runner.ts';
import type { StrategyBundle } from './strategy-module.ts';
import { WatchedThread, type Death } from './watched-thread.ts';

const WORKER_FILE = './match.worker.js';
const ASSISTANT_FILE = './assistant.worker.js';
/** How long a thread gets to leave a match that is no longer wanted. Starting another costs about as much. */
const LEAVING_MS = 100;

type Thread = WatchedThread<MatchRequest, MatchReply>;

/** Plays each match on a thread that can be stopped. Threads are kept for the next match. */
export class ThreadMatches {
  readonly #bundles: readonly StrategyBundle[];
  readonly #hangSeconds: number;
  #idle: Thread[] = [];

  constructor(bundles: readonly StrategyBundle[], hangSeconds: number) {
    this.#bundles = bundles;
    this.#hangSeconds = hangSeconds;
  }

  async signatures(): Promise<readonly StrategySignature[]> {
    const thread = this.#takeThread();
    thread.send({ type: 'describe' });
    const reply = await thread.receive();
    this.#idle.push(thread);
    if (reply.type !== 'signatures') throw this.#errorOf(reply);
    return reply.signatures;
  }

  async play(input: MatchInput, options: PlayOptions): Promise<RunningMatch> {
    const thread = this.#takeThread();
    const allowance = new Allowance();
    const probe = options.probe && { round: options.probe.round, unit: options.probe.unit };
    const ports = Array.from({ length: (options.threads ?? 1) - 1 }, () => this.#startAssistant(input, thread));
    const profile = Boolean(options.onProfile);
    thread.send({ type: 'play', input, allowance: allowance.buffer, profile, probe, ports }, ports);
    const reply = await thread.receive();
    if (reply.type === 'stage') return { stage: reply.stage, steps: this.#steps(thread, allowance, options) };
    this.#idle.push(thread);
    throw this.#errorOf(reply);
  }

  /** Ends the threads that wait for a match. */
  close(): void {
    for (const thread of this.#idle.splice(0)) thread.stop();
  }

  async *#steps(thread: Thread, allowance: Allowance, { signal, probe, onProfile }: PlayOptions): AsyncGenerator<Step> {
    const interrupt = () => thread.stop();
    signal?.addEventListener('abort', interrupt);
    let nextRound = 0;
    let reply = await thread.receive();
    try {
      for (; reply.type === 'step' || reply.type === 'view'; reply = await thread.receive()) {
        if (reply.type === 'view') probe?.report(reply.view);
        else {
          allowance.giveBack();
          nextRound++;
          yield reply.step;
        }
      }
      if (reply.type === 'refusal') throw this.#errorOf(reply);
      if (reply.type === 'death') yield this.#stopOf(reply, nextRound);
    } finally {
      signal?.removeEventListener('abort', interrupt);
      allowance.cancel();
      const timer = reply.type === 'step' && !reply.step.ending ? setTimeout(interrupt, LEAVING_MS) : undefined;
      while (reply.type === 'step' || reply.type === 'view') reply = await thread.receive();
      clearTimeout(timer);
      if (reply.type === 'over' && reply.times) onProfile?.(reply.times);
      this.#idle.push(thread);
    }
  }

  /** An assistant leaves when its port closes. If it hangs or crashes, the match goes down with it. */
  #startAssistant(input: MatchInput, match: Thread): MessagePort {
    const { port1, port2 } = new MessageChannel();
    const script = new URL(ASSISTANT_FILE, import.meta.url);
    const assistant = new WatchedThread<AssistRequest, 'left'>(script, { bundles: this.#bundles }, this.#hangSeconds);
    assistant.send({ input, port: port2 }, [port2]);
    match.onExit(() => assistant.stop());
    void assistant.receive().then((reply) => {
      if (reply === 'left') assistant.stop();
      else match.stop(reply.cause, reply.message, reply.where);
    });
    return port1;
  }

  #takeThread(): Thread {
    this.#idle = this.#idle.filter(({ alive }) => alive);
    const script = new URL(WORKER_FILE, import.meta.url);
    return this.#idle.pop() ?? new WatchedThread(script, { bundles: this.#bundles }, this.#hangSeconds);
  }

  #stopOf({ cause, message, where }: Death, round: number): Step {
    if (cause === 'interrupted') return { stop: { cause, round } };
    const strategy = where && this.#bundles[where.strategy].name;
    return {
      stop: {
        cause,
        round,
        ...(where?.unit !== undefined && { unit: where.unit }),
        ...(strategy && { strategy }),
        message,
      },
    };
  }

  /** For a thread that got no further than loading the strategies or placing the units. */
  #errorOf(reply: MatchReply | Death): Error {
    if (reply.type === 'refusal') return ArenaError.fromData(reply.error);
    if (reply.type !== 'death') return new Error(`The match's thread sent "${reply.type}" out of turn.`);
    const files = (reply.where ? [this.#bundles[reply.where.strategy]] : this.#bundles).map(({ file }) => file);
    return new ArenaError(
      reply.cause === 'hang' ? 'hang' : 'strategy',
      `${files.join(' or ')} did not finish loading. ${reply.message}`,
      undefined,
      reply.cause === 'hang' ? { kind: 'hang-while-loading' } : undefined,
    );
  }
}
