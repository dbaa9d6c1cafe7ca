// The adapter for a TypeScript or JavaScript bot in QuickJS, and the loading of such a bot.
import { ArenaError, type ErrorDetails } from '../core/errors.ts';
import { DEFAULT_FUEL } from '../core/limits.ts';
import { formatCount, printable } from '../core/text.ts';
import { BotFailure, OutOfFuel, type Bot } from '../engine/bot.ts';
import { strategyIn } from '../engine/check-strategy.ts';
import type { DecisionContext, PlanContext } from '../engine/decision-context.ts';
import { unplainPart } from '../engine/plain-data.ts';
import { defineTeamStrategy, isTeamStrategy, type StrategyTraits } from '../engine/strategy.ts';
import type { SandboxCode } from './compiled.ts';
import type { FuelTank } from './fuel.ts';
import { encode } from './guest/data.ts';
import type { Guest, Outline } from './guest/host.ts';
import { TEAM } from './guest/memories.ts';
import { QuickJs, type SpareMemories } from './quickjs.ts';
import { BotThrow, dataOf, Sandbox, type SandboxListeners } from './sandbox.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** `source` is the line, as `my-bot.ts:12`. */
    'threw-while-loading': { readonly message: string; readonly source?: string };
    'did-not-finish-loading': { readonly cause: BotFailure['cause'] };
  }
}

/** The steps in which a bot's file must load. */
export const LOADING_FUEL = 4 * DEFAULT_FUEL;
/** Enough to copy the largest memories that are allowed. */
const COPYING_FUEL = 8 * DEFAULT_FUEL;
const LONGEST_OUTLINE = 1 << 20;
const UNCOPIABLE = 'Its memory could not be copied. Keep plain data, maps and sets there.';

/** A bot that has loaded once, and can be started for any number of teams and matches. */
export class SandboxedStrategy {
  readonly traits: StrategyTraits;
  private readonly isTeam: boolean;
  private readonly binary: WebAssembly.Module;
  private readonly code: SandboxCode;
  private readonly onMark: SandboxListeners['onMark'];
  private readonly unused: QuickJs[] = [];

  /** Throws an `ArenaError` if the bot does not load. `file` is its name for messages. */
  static load(
    js: QuickJs,
    binary: WebAssembly.Module,
    code: SandboxCode,
    file: string,
    listeners: SandboxListeners = {},
  ) {
    const refuse = (problem: string, details: ErrorDetails) =>
      new ArenaError('strategy', `${file} ${problem}`, { file }, details);
    try {
      const strategy = strategyIn(standInFor(dataOf(loadBot(new Sandbox(js, code, listeners))) as Outline), file);
      const { icon, params, ranges, abilities } = strategy;
      return new SandboxedStrategy(
        binary,
        code,
        { icon, params, ranges, abilities },
        isTeamStrategy(strategy),
        listeners,
      );
    } catch (error) {
      if (error instanceof ArenaError) throw error;
      if (error instanceof BotThrow) {
        const { message, source } = error;
        const place = source === undefined ? '' : ` at ${source}`;
        throw refuse(printable(`threw an error as it loaded${place}: ${message}`), {
          kind: 'threw-while-loading',
          message,
          source,
        });
      }
      const { cause, message } = error instanceof BotFailure ? error : new BotFailure('crash', 'It broke its sandbox.');
      throw refuse(`did not finish loading. ${message}`, { kind: 'did-not-finish-loading', cause });
    }
  }

  private constructor(
    binary: WebAssembly.Module,
    code: SandboxCode,
    traits: StrategyTraits,
    isTeam: boolean,
    { onMark }: SandboxListeners,
  ) {
    this.onMark = onMark;
    this.binary = binary;
    this.code = code;
    this.traits = traits;
    this.isTeam = isTeam;
  }

  /** An instance cannot be made at once, as the engine would need, so this makes `count` of them before a match. */
  async prepare(count: number, spares?: SpareMemories): Promise<void> {
    while (this.unused.length < count) this.unused.push(await QuickJs.create(this.binary, spares));
  }

  createBot(tank: FuelTank): Bot {
    const js = this.unused.pop();
    if (!js) throw new Error('No sandbox was prepared for this team.');
    const sandbox = new Sandbox(js, this.code, { onMark: this.onMark });
    return new (this.isTeam ? SandboxTeamBot : SandboxBot)(sandbox, this.code, tank);
  }
}

/** Runs the bot's file, and gives the outline of its exports. */
function loadBot(sandbox: Sandbox): string {
  const outline = sandbox.call('load', [], LOADING_FUEL);
  if (sandbox.js.stepsLeft <= 0)
    throw new BotFailure('hang', `It took more than ${formatCount(LOADING_FUEL)} steps to load.`);
  if (sandbox.thrown) throw sandbox.thrown;
  if (typeof outline === 'string' && outline.length <= LONGEST_OUTLINE) return outline;
  throw new BotFailure('crash', 'Its exports are too large.');
}

/** An object that passes or fails the checks of a strategy just as the bot's own would. */
function standInFor(outline: Outline): unknown {
  if (outline.kind === 'data') return outline.data;
  if (outline.kind === 'function') return outline.isPlain ? () => {} : async () => {};
  const object = Object.fromEntries(outline.fields.map(([key, field]) => [key, standInFor(field)]));
  return outline.isTeam ? defineTeamStrategy(object as never) : object;
}

class SandboxBot implements Bot {
  private readonly sandbox: Sandbox;
  private readonly entry: string;
  private readonly tank: FuelTank;
  private isLoaded = false;
  private isRunning = false;
  /** Set once the instance cannot be used, and thrown by the next plan or decision. */
  private failure: BotFailure | undefined;

  constructor(sandbox: Sandbox, code: SandboxCode, tank: FuelTank) {
    this.sandbox = sandbox;
    this.entry = code.modules[0].name;
    this.tank = tank;
  }

  startRound(round: number, teamSize: number): void {
    this.tank.startRound(round, teamSize);
  }

  decide(context: DecisionContext): unknown {
    this.play(context, 'decide', [context.round, context.id]);
    return this.sandbox.action;
  }

  fuel(): number {
    return this.isRunning ? Math.max(0, this.sandbox.js.stepsLeft) : this.tank.left;
  }

  locate(error?: unknown): string {
    return (error instanceof BotThrow ? error.source : this.sandbox.lineOfReturn) ?? this.entry;
  }

  memoryOf(unit: number): unknown {
    return this.copy('memoryOf', [unit], (text) => {
      const memory = dataOf(text);
      if (unplainPart(memory)) throw new BotFailure('crash', UNCOPIABLE);
      return memory;
    });
  }

  setMemory(unit: number, memory: unknown): void {
    this.copy('setMemory', [unit, memory === undefined ? undefined : encode(memory)], () => undefined);
  }

  /** This runs in every round, and a getter in a memory could do any work in it, so it is paid for. */
  saveMemories(): unknown {
    const saved = this.copy('saveMemories', [], String);
    if (!this.failure) this.tank.owe(COPYING_FUEL - this.sandbox.js.stepsLeft);
    return saved;
  }

  restoreMemories(saved: unknown, keepsTeamMemory: boolean): void {
    this.copy('restoreMemories', [saved as string | undefined, keepsTeamMemory], () => undefined);
  }

  close(): void {
    this.failure ??= new BotFailure('crash', 'Its sandbox is closed.');
    this.sandbox.js.close();
  }

  protected play<Name extends 'plan' | 'decide'>(
    context: DecisionContext | PlanContext,
    name: Name,
    args: Parameters<Guest[Name]>,
  ): void {
    const { sandbox, tank } = this;
    if (this.failure) throw this.failure;
    if (tank.left <= 0) throw new OutOfFuel();
    try {
      if (!this.isLoaded) loadBot(sandbox);
      this.isLoaded = this.isRunning = true;
      sandbox.context = context;
      sandbox.call(name, args, tank.left);
    } catch (error) {
      if (error instanceof BotFailure) this.failure = error;
      throw error;
    } finally {
      this.isRunning = false;
    }
    tank.left = Math.max(0, sandbox.js.stepsLeft);
    if (tank.left === 0) throw new OutOfFuel();
    if (sandbox.thrown) throw sandbox.thrown;
  }

  /** Works on the memories between decisions, where nothing may be thrown. */
  private copy<Name extends keyof Guest>(
    name: Name,
    args: Parameters<Guest[Name]>,
    read: (result: unknown) => unknown,
  ): unknown {
    const { sandbox } = this;
    if (this.failure) return undefined;
    try {
      const result = sandbox.call(name, args, COPYING_FUEL);
      if (sandbox.thrown) throw new BotFailure('crash', UNCOPIABLE);
      return read(result);
    } catch (error) {
      if (!(error instanceof BotFailure)) throw error;
      this.failure = error;
      return undefined;
    }
  }
}

class SandboxTeamBot extends SandboxBot {
  plan(context: PlanContext): void {
    this.play(context, 'plan', [context.round]);
  }

  teamMemory(): unknown {
    return this.memoryOf(TEAM);
  }
}
