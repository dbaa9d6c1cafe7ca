import { setImmediate } from 'node:timers/promises';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { ContestRules } from '../tools/contest.ts';
import type { MatchRunner, RunningMatch, Step, UserStrategy } from '../tools/match-runner.ts';
import { pathsOf, botSettings, type BotSettings, type BotSource } from './bot-source.ts';
import { installGuards } from './guards.ts';
import type { PlayOptions } from './match-messages.ts';
import { Profile } from './profile.ts';
import type { BotSpecs } from './read-bots.ts';
import { StrategySet } from './strategy-set.ts';

const PAUSE_EVERY_MS = 50;
let pausedAtMs = 0;

export interface RunnerOptions extends PlayOptions, BotSpecs, Partial<Omit<BotSettings, 'sandbox'>> {
  /** Strategies that are objects cannot go to another thread, so with any of them matches play on this one. */
  readonly objects?: readonly UserStrategy[];
  /** The rules of its matches, which decide whether its bots are sandboxed. */
  readonly rules?: ContestRules;
  /** A report from which to take those of its bots that are not given otherwise. They run only in the sandbox. */
  readonly report?: { readonly file: string; readonly strategies: readonly StrategyStamp[] };
}

export interface HostRunner extends MatchRunner {
  readonly rules: ContestRules;
  readonly bundles: readonly BotSource[];
  /** The strategies' source files, imports included. */
  readonly files: readonly string[];
  play(input: MatchInput, options?: PlayOptions): Promise<RunningMatch>;
  /** Stops its threads. Idle ones never keep the process alive. */
  close(): void;
}

interface Matches {
  signatures(): Promise<readonly StrategySignature[]>;
  play(input: MatchInput, options: PlayOptions): Promise<RunningMatch>;
  close?(): void;
}

/** Users' strategies play on a thread that is stopped when one hangs. Built-in ones alone need no thread. */
export async function createRunner(options: RunnerOptions = {}): Promise<HostRunner> {
  const { strategies = [], programs = [], objects = [], rules = {}, report } = options;
  const hasFiles = strategies.length + programs.length > 0;
  const isDebugged = hasFiles && !rules.sandbox && (await isBeingDebugged());
  const settings = botSettings({ ...options, sandbox: rules.sandbox, ...(isDebugged && { roundSeconds: 0 }) });
  const { hangSeconds } = settings;
  const bundles = hasFiles ? await (await import('./read-bots.ts')).readBots(options, settings) : [];
  const lacking = report?.strategies.filter(({ name }) => !bundles.some((bundle) => bundle.name === name)) ?? [];
  if (report && lacking.length > 0)
    bundles.push(...(await (await import('./report-bots.ts')).readReportBots(report.file, lacking, settings)));
  const onThreads = async () => new (await import('./thread-matches.ts')).ThreadMatches(bundles, hangSeconds);
  const isWatched = bundles.length > 0 && objects.length === 0 && !isDebugged;
  const matches: Matches = isWatched ? await onThreads() : matchesHere([...bundles, ...objects]);
  let sharing: Matches | undefined;
  return {
    rules,
    bundles,
    files: bundles.flatMap(pathsOf),
    stamps: [...bundles, ...objects].map(({ name, hash }) => ({ name, hash })),
    signatures: await matches.signatures(),
    async play(input, extras) {
      const chosen = { ...options, ...extras };
      const needsThreads = bundles.length + objects.length === 0 && (chosen.threads ?? 1) > 1;
      return (needsThreads ? (sharing ??= await onThreads()) : matches).play(input, chosen);
    },
    close() {
      matches.close?.();
      sharing?.close?.();
    },
  };
}

/** Under a debugger a pause is not a hang, and the match plays on the main thread, where every debugger attaches. */
async function isBeingDebugged(): Promise<boolean> {
  return process.features.inspector && (await import('node:inspector')).url() !== undefined;
}

function matchesHere(sources: readonly (BotSource | UserStrategy)[]): Matches {
  const strategies = new StrategySet(sources);
  // Built-in strategies need no guards, and installing them takes longer than a small match.
  const guard = () => (sources.length > 0 ? installGuards() : undefined);
  return {
    async signatures() {
      const unguard = sources.some((source) => 'code' in source) ? guard() : undefined;
      try {
        await strategies.load({ print: true });
        return strategies.signatures;
      } finally {
        unguard?.();
      }
    },
    async play(input, { probe, onProfile, signal }) {
      const profile = onProfile && new Profile();
      const match = await strategies.play(input, { probe, profile });
      async function* steps(): AsyncGenerator<Step> {
        const unguard = guard();
        try {
          for await (const step of match.steps) {
            // Without a turn of the event loop now and then, Ctrl-C would wait for the end of the match.
            if (performance.now() - pausedAtMs >= PAUSE_EVERY_MS) {
              await setImmediate();
              pausedAtMs = performance.now();
            }
            yield step;
            if (signal?.aborted && step.round && !step.ending)
              return yield { stop: { cause: 'interrupted', round: step.round.number + 1 } };
          }
        } finally {
          unguard?.();
          if (profile) onProfile(profile.times);
        }
      }
      return { ...match, steps: steps() };
    },
  };
}
