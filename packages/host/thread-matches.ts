import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { applyRound } from '../core/apply-round.ts';
import { ArenaError } from '../core/errors.ts';
import { createFrame } from '../core/frame.ts';
import { hashFrame } from '../core/hash.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { RunningMatch, Step } from '../tools/match-runner.ts';
import { Allowance, type MatchReply, type MatchRequest, type PlayOptions } from './match-messages.ts';
import type { BotSource } from './bot-source.ts';
import { forfeitsAfter, ThreadPool, type ThreadDeath, type WatchedThread } from './thread-pool.ts';

const WORKER_FILE = './match.worker.js';
/** How long a thread gets to leave a match that is no longer wanted. Starting another costs about as much. */
const LEAVING_MS = 100;
const UNREPEATABLE =
  'A bot had to be stopped, and the match went another way when it was played again without that bot.';

type Thread = WatchedThread<MatchRequest, MatchReply>;

/** Plays each match on a thread of the pool, which sends its rounds back one by one. */
export class ThreadMatches {
  readonly #pool = new ThreadPool<MatchRequest, MatchReply>(new URL(WORKER_FILE, import.meta.url));
  readonly #bundles: readonly BotSource[];
  readonly #hangSeconds: number;

  constructor(bundles: readonly BotSource[], hangSeconds: number) {
    this.#bundles = bundles;
    this.#hangSeconds = hangSeconds;
  }

  async signatures(): Promise<readonly StrategySignature[]> {
    const thread = await this.#acquire();
    thread.send({ type: 'describe' });
    const reply = await thread.receive();
    this.#pool.release(thread);
    if (reply.type === 'signatures') return reply.signatures;
    this.close();
    throw this.#errorOf(reply);
  }

  async play(input: MatchInput, options: PlayOptions): Promise<RunningMatch> {
    if (!input.forfeit) return this.#playOnce(input, options);
    let death: ThreadDeath | undefined;
    const attempt = (knownForfeits: MatchInput['knownForfeits']) =>
      this.#playOnce({ ...input, knownForfeits }, options, (reply) => (death = reply));
    const first = await attempt(input.knownForfeits);
    const { stage } = first;

    // A bot that takes its thread with it forfeits in a second playing of the match, whose earlier rounds are skipped.
    async function* steps(): AsyncGenerator<Step> {
      const given = createFrame(stage);
      let nextRound = 0;
      for (let match = first, known = input.knownForfeits; ; match = await attempt(known)) {
        const again = createFrame(stage);
        let retry: MatchInput['knownForfeits'];
        for await (const step of match.steps) {
          if (step.stop) {
            retry = death && death.stop.round >= nextRound ? forfeitsAfter(death, known) : undefined;
            if (!retry) yield { stop: { ...step.stop, round: nextRound } };
          } else if (step.round.number === nextRound) {
            applyRound(stage, given, step.round);
            nextRound++;
            yield step;
          } else {
            applyRound(stage, again, step.round);
            const isLast = step.round.number === nextRound - 1;
            if (step.ending || (isLast && hashFrame(stage, again) !== hashFrame(stage, given)))
              return yield { stop: { cause: 'crash', round: nextRound, message: UNREPEATABLE } };
          }
        }
        if (!retry) return;
        [known, death] = [retry, undefined];
      }
    }
    return { stage, steps: steps() };
  }

  async #playOnce(
    input: MatchInput,
    options: PlayOptions,
    onDeath?: (death: ThreadDeath) => void,
  ): Promise<RunningMatch> {
    const thread = await this.#acquire();
    const assistants = await Promise.all(Array.from({ length: (options.threads ?? 1) - 1 }, () => this.#acquire()));
    const ports = assistants.map((assistant) => this.#startAssistant(assistant, input, thread));
    const release = () => {
      if (!thread.alive) for (const assistant of assistants) assistant.stop();
      this.#pool.release(thread);
    };
    const allowance = new Allowance();
    const probe = options.probe && { round: options.probe.round, unit: options.probe.unit };
    const profile = Boolean(options.onProfile);
    thread.send({ type: 'play', input, allowance: allowance.buffer, profile, probe, ports }, ports);
    const reply = await thread.receive();
    if (reply.type === 'stage')
      return { stage: reply.stage, steps: this.#steps(thread, allowance, { ...options, onDeath }, release) };
    release();
    throw this.#errorOf(reply);
  }

  close(): void {
    this.#pool.stopAll();
  }

  async *#steps(
    thread: Thread,
    allowance: Allowance,
    options: PlayOptions & { readonly onDeath?: (death: ThreadDeath) => void },
    release: () => void,
  ): AsyncGenerator<Step> {
    const { signal, probe, onProfile } = options;
    const interrupt = () => thread.stop();
    const isPartOfMatch = (reply: MatchReply | ThreadDeath) => reply.type === 'step' || reply.type === 'view';
    let nextRound = 0;
    let hasEnded = false;
    // A replay needs round 0, so the match cannot be interrupted before that has come.
    let reply = await thread.receive();
    signal?.addEventListener('abort', interrupt);
    if (signal?.aborted) interrupt();
    try {
      for (; isPartOfMatch(reply); reply = await thread.receive()) {
        if (reply.type === 'view') probe?.report(reply.view);
        else {
          allowance.giveBack();
          nextRound++;
          hasEnded = Boolean(reply.step.ending ?? reply.step.stop);
          yield reply.step;
        }
      }
      if (reply.type === 'death') {
        options.onDeath?.(reply);
        yield { stop: { ...reply.stop, round: nextRound } };
      } else if (reply.type === 'refusal') throw this.#errorOf(reply);
    } finally {
      signal?.removeEventListener('abort', interrupt);
      allowance.cancel();
      const timer = hasEnded ? undefined : setTimeout(interrupt, LEAVING_MS);
      while (isPartOfMatch(reply)) reply = await thread.receive();
      clearTimeout(timer);
      if (reply.type === 'over' && reply.times) onProfile?.(reply.times);
      release();
    }
  }

  /** An assistant shares the match's decisions until its port closes. If it hangs or crashes, so does the match. */
  #startAssistant(assistant: Thread, input: MatchInput, match: Thread): MessagePort {
    const { port1, port2 } = new MessageChannel();
    assistant.send({ type: 'assist', input, port: port2 }, [port2]);
    void assistant.receive().then((reply) => {
      const stop = reply.type === 'death' ? reply.stop : reply.type === 'step' ? reply.step.stop : undefined;
      if (stop) match.stop(stop);
      this.#pool.release(assistant);
    });
    return port1;
  }

  #acquire(): Promise<Thread> {
    return this.#pool.acquire(this.#bundles, this.#hangSeconds);
  }

  /** For a thread that got no further than loading the strategies or placing the units. */
  #errorOf(reply: MatchReply | ThreadDeath): Error {
    if (reply.type !== 'death') {
      if (reply.type === 'refusal') return ArenaError.fromData(reply.error);
      return new Error(`The match's thread sent "${reply.type}" out of turn.`);
    }
    const { cause, strategy, message = 'It was interrupted.' } = reply.stop;
    const files = this.#bundles.filter(({ name }) => name === (strategy ?? name)).map(({ file }) => file);
    const problem = `${files.join(' or ')} did not finish loading. ${message}`;
    if (cause === 'hang') return new ArenaError('hang', problem, undefined, { kind: 'hang-while-loading' });
    return new ArenaError('strategy', problem);
  }
}
