// The adapter for a bot that runs in a child process.
import { TRACE_CAPS } from '../core/trace.ts';
import { BotFailure, type Bot } from '../engine/bot.ts';
import type { DecisionContext, PlanContext } from '../engine/decision-context.ts';
import { unplainPart } from '../engine/plain-data.ts';
import { textOf, type Fields } from '../engine/untrusted.ts';
import type { Conversation, Listener } from './conversation.ts';
import { answersAhead, decisionFields, fieldsOf, matchLine, recordTrace, replyLine } from './messages.ts';

const MEMORIES_MB = 16;

/** The time that a team has earned. */
export interface TeamClock {
  startRound(round: number): void;
  /** Throws a `BotFailure` once the team has used more than it has earned. */
  spend(ms: number): void;
}

export interface ProgramBotOptions {
  readonly team: number;
  /** Whether the program asked for `plan` messages. */
  readonly plans: boolean;
  readonly isSandboxed: boolean;
  /** The file to name with a failure for which the program gives no line. */
  readonly entry?: string;
  readonly clock: TeamClock;
  /** Times the engine's work on the program's calls and answers, which the team pays for. */
  readonly stopwatch: { start(): void; elapsedMs(): number };
}

/** An `error` in a program's answer. It costs the turn, as a throw does. */
export class ProgramError extends Error {
  readonly source: string | undefined;

  constructor(error: unknown) {
    const { message = error, source } = fieldsOf(error);
    super(textOf(message));
    this.source = typeof source === 'string' ? source : undefined;
  }

  override toString(): string {
    return this.message;
  }
}

interface SavedMemories {
  readonly units?: Map<number, string>;
  readonly team?: string;
}

/** It keeps each memory as JSON text, which is ready to send, to measure and to share with a snapshot. */
export class ProgramBot implements Bot {
  readonly plan: Bot['plan'];
  readonly #conversation: Conversation;
  readonly #options: ProgramBotOptions;
  /** Its first answer, once it has given it. */
  #ready: Fields | undefined;
  #chargedMs = 0;
  #memories = new Map<number, string>();
  #memoryBytes = 0;
  #teamMemory: string | undefined;
  #teamMemoryBytes = 0;
  /** Whether the program has seen the team's memory as it is now. */
  #knowsTeamMemory = false;

  constructor(conversation: Conversation, options: ProgramBotOptions) {
    this.#conversation = conversation;
    this.#options = options;
    this.plan = options.plans ? (context) => this.#plan(context) : undefined;
  }

  startRound(round: number): void {
    this.#options.clock.startRound(round);
  }

  decide(context: DecisionContext): unknown {
    const opening = this.#open(context);
    const memory = `"memory":${this.#memories.get(context.id) ?? '{},"newMemory":true'}${this.#teamMemoryFields()}`;
    const ahead = this.#ready!.ahead === true ? `,"ahead":${answersAhead(context)}` : '';
    const request = `${opening}{"type":"decide",${decisionFields(context)},${memory}${ahead}}\n`;
    const answer = this.#ask(context, request, 'action');
    if (answer.memory !== undefined) this.setMemory(context.id, checked(answer.memory));
    this.#finish(answer);
    const action = answer.action as Fields | null | undefined;
    return action?.memories === null ? fieldsOf(action) : action;
  }

  locate(error?: unknown): string | undefined {
    return (error instanceof ProgramError ? error.source : undefined) ?? this.#options.entry;
  }

  memoryOf(unit: number): unknown {
    return parsed(this.#memories.get(unit));
  }

  setMemory(unit: number, memory: unknown): void {
    const text = JSON.stringify(memory) as string | undefined;
    this.#memoryBytes += Buffer.byteLength(text ?? '') - Buffer.byteLength(this.#memories.get(unit) ?? '');
    if (text === undefined) this.#memories.delete(unit);
    else this.#memories.set(unit, text);
  }

  teamMemory(): unknown {
    return parsed(this.#teamMemory ?? (this.plan && '{}'));
  }

  saveMemories(): SavedMemories {
    return { units: new Map(this.#memories), team: this.#teamMemory };
  }

  restoreMemories(saved: unknown, keepsTeamMemory: boolean): void {
    const { units = new Map<number, string>(), team } = (saved ?? {}) as SavedMemories;
    this.#memories = units;
    this.#memoryBytes = [...units.values()].reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    if (keepsTeamMemory) return;
    this.#setTeamMemory(team);
    this.#knowsTeamMemory = false;
  }

  close(): void {
    this.#conversation.close();
  }

  #plan(context: PlanContext): void {
    const opening = this.#open(context);
    const fields = `"round":${context.round},"params":${JSON.stringify(context.params())}${this.#teamMemoryFields()}`;
    this.#finish(this.#ask(context, `${opening}{"type":"plan",${fields}}\n`, 'planned'));
  }

  /** Before the first request, it waits until the program is ready, and returns the `match` line to send with it. */
  #open(context: DecisionContext | PlanContext): string {
    if (this.#ready) return '';
    this.#ready = this.#conversation.greet(() => {});
    const { error } = fieldsOf(this.#ready);
    if (error !== undefined)
      throw new BotFailure('crash', `It failed as it loaded: ${new ProgramError(error).message}`);
    // Only the hang timer limits loading.
    this.#chargedMs = this.#conversation.usedMs;
    return matchLine(context, this.#options.team);
  }

  #teamMemoryFields(): string {
    if (this.#knowsTeamMemory && this.#ready!.keepsTeamMemory === true) return '';
    this.#knowsTeamMemory = true;
    return `,"teamMemory":${this.#teamMemory ?? '{},"newTeamMemory":true'}`;
  }

  #setTeamMemory(text: string | undefined): void {
    this.#teamMemory = text;
    this.#teamMemoryBytes = Buffer.byteLength(text ?? '');
  }

  #ask(context: DecisionContext | PlanContext, request: string, expected: string): Fields {
    try {
      const answer = this.#conversation.ask(request, expected, this.#listenerFor(context));
      if (answer.trace) this.#charge(() => recordTrace(context.tracer(), answer.trace));
      return answer;
    } catch (error) {
      if (error instanceof BotFailure) error.logs = context.close()?.logs ?? [];
      throw error;
    }
  }

  #listenerFor(context: DecisionContext | PlanContext): Listener {
    const { clock } = this.#options;
    let logs = 0;
    return {
      log(line) {
        // One line more than a trace keeps marks it as cut.
        if (logs++ <= TRACE_CAPS.logs) context.tracer().log(line);
      },
      call: (message) => this.#charge(() => replyLine(context, message)),
      charge: (work) => this.#charge(work),
      checkTime: () => {
        const { usedMs } = this.#conversation;
        clock.spend(usedMs - this.#chargedMs);
        this.#chargedMs = usedMs;
      },
    };
  }

  #charge<Result>(work: () => Result): Result {
    const { clock, stopwatch } = this.#options;
    stopwatch.start();
    const result = work();
    clock.spend(stopwatch.elapsedMs());
    return result;
  }

  /** Takes what `planned` and `action` have in common. */
  #finish({ teamMemory, error }: Fields): void {
    if (teamMemory !== undefined) this.#setTeamMemory(JSON.stringify(checked(teamMemory)));
    if (this.#options.isSandboxed && this.#memoryBytes + this.#teamMemoryBytes > MEMORIES_MB * 2 ** 20)
      throw new BotFailure('memory', `Its team's memories hold more than ${MEMORIES_MB} MB.`);
    if (error !== undefined && error !== null) throw new ProgramError(error);
  }
}

function checked(memory: unknown): unknown {
  const part = unplainPart(memory);
  if (part) throw new TypeError(`A memory holds ${part}, so it stays as it was.`);
  return memory;
}

function parsed(text: string | undefined): unknown {
  return text === undefined ? undefined : JSON.parse(text);
}
