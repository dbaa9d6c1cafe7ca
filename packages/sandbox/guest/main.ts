// The first code in a sandbox. It loads the bot, and turns what the bot returns or throws into calls of the host.
import { defineStrategy, defineTeamStrategy, isTeamStrategy, type TeamStrategy } from '../../engine/strategy.ts';
import { decode, encode } from './data.ts';
import { inspect, installGlobals, refuse } from './globals.ts';
import type { Calls, CallSupport, Guest, Host, Outline, Setup } from './host.ts';
import { Memories, sizeOf, TEAM, Unplain } from './memories.ts';
import { createViews, textOf } from './view.ts';

type Fields = Record<string, unknown>;

const TRAITS = ['icon', 'params', 'ranges', 'abilities'];
const METHODS = ['decide', 'memory', 'plan', 'teamMemory'];

export function start(host: Host, makeCalls: (support: CallSupport) => [Calls, Calls], setup: Setup): Guest {
  const memories = new Memories(setup.mostMemoryBytes, host.overflowed);
  const { turn, View, Team, addTeamMemory, random } = createViews(host, makeCalls, memories, setup.mostPathCells);
  const { act } = host;
  const refuseRandom = refuse('Math.random() outside decide()', 'Use view.dice, which is seeded.');
  let isLoading = true;
  installGlobals(
    (line) => (turn.open || isLoading ? host.log(textOf(line)) : undefined),
    () => (turn.open ? random() : refuseRandom()),
  );

  /** What the code that `markExits` inserted has noted. Each place is a line, as `my-bot.ts:12`. */
  const marks = {
    returnedAt: undefined as unknown,
    thrownAt: undefined as unknown,
    thrown: undefined as unknown,
    threw(line: unknown, thrown: unknown): unknown {
      marks.thrownAt = line;
      return (marks.thrown = thrown);
    },
  };
  let strategy: TeamStrategy;
  let isTeam = false;
  let lineOfDecide: string;

  const modules: { exports: unknown }[] = [];
  function exportsOf(index: number): unknown {
    if (modules[index]) return modules[index].exports;
    const module = (modules[index] = { exports: {} });
    const imports = new Map(setup.imports[index]);
    const require = (specifier: string) => {
      if (specifier === 'arena-replay') return { defineStrategy, defineTeamStrategy };
      if (imports.has(specifier)) return exportsOf(imports.get(specifier)!);
      throw new Error(`The sandbox has no module "${specifier}". It knows only those that are named in plain text.`);
    };
    host.module(index).call(module.exports, module, module.exports, require, marks);
    return module.exports;
  }

  function report(thrown: unknown): void {
    const isError = thrown instanceof Error;
    const message = textOf(isError || typeof thrown === 'string' ? thrown : inspect(thrown));
    host.threw(
      message,
      isError ? thrown.stack : undefined,
      Object.is(thrown, marks.thrown) ? marks.thrownAt : undefined,
    );
  }

  function makeTeamMemory(): void {
    if (memories.get(TEAM) === undefined) memories.set(TEAM, strategy.teamMemory?.() ?? {});
  }

  function submit(action: unknown): void {
    const line = marks.returnedAt;
    if (typeof action !== 'object' || action === null) return host.nonAction(line, action, false);
    const { type, why, target, to } = action as Fields & { to?: Fields };
    const id = typeof target === 'object' && target !== null ? ((target as Fields).id ?? false) : target;
    if (type === 'ability') act(line, type, why, id, undefined, undefined, encode(abilityFields(action as Fields)));
    else if (type === undefined && action instanceof Promise) host.nonAction(line, action, true);
    else act(line, type, why, id, to?.x, to?.y);
  }

  function abilityFields({ name, at, rounds, memories: children }: Fields): Fields {
    const cell = at && { x: (at as Fields).x, y: (at as Fields).y };
    try {
      if (sizeOf(children, setup.mostMemoryBytes) > setup.mostMemoryBytes) host.overflowed();
      return { name, at: cell, rounds, memories: children };
    } catch (error) {
      if (!(error instanceof Unplain)) throw error;
      // The engine refuses this as it would the real thing.
      return { name, at: cell, rounds, memories: false };
    }
  }

  return {
    load() {
      try {
        const exports = exportsOf(0) as Fields;
        const isCommonJs = exports instanceof Object && !exports.__esModule && 'decide' in exports;
        strategy = (isCommonJs ? exports : exports?.default) as TeamStrategy;
        isTeam = strategy instanceof Object && isTeamStrategy(strategy);
        if (isTeam) addTeamMemory();
        const { fileName, lineNumber } = ((strategy as unknown as Fields | undefined)?.decide ?? {}) as Fields;
        lineOfDecide = `${String(fileName)}:${String(lineNumber)}`;
        isLoading = false;
        return encode(outlineOf(exports, 2));
      } catch (error) {
        report(error);
        return undefined;
      }
    },

    plan(round) {
      try {
        turn.open = undefined;
        makeTeamMemory();
        try {
          strategy.plan?.((turn.open = new Team(round)));
        } finally {
          turn.open = undefined;
          memories.check(TEAM);
        }
      } catch (error) {
        report(error);
      }
    },

    decide(round, unit) {
      try {
        turn.open = undefined;
        turn.unit = unit;
        turn.hasTouchedMemory = false;
        if (strategy.memory && memories.get(unit) === undefined) {
          memories.set(unit, strategy.memory());
          turn.hasTouchedMemory = true;
        }
        if (isTeam) makeTeamMemory();
        marks.returnedAt = lineOfDecide;
        let action: unknown;
        try {
          action = strategy.decide((turn.open = new View(round)));
        } finally {
          turn.open = undefined;
          if (turn.hasTouchedMemory) memories.check(unit);
        }
        submit(action);
      } catch (error) {
        report(error);
      }
    },

    memoryOf: (owner) => encode(memories.get(owner)),
    setMemory(owner, text) {
      memories.set(owner, text === undefined ? undefined : decode(text));
      memories.check(owner);
    },
    saveMemories: () => memories.save(),
    restoreMemories: (saved, keepsTeamMemory) => memories.restore(saved, keepsTeamMemory),
  };
}

/** `depth` is 2 for a module's exports, whose fields may be strategies. */
function outlineOf(value: unknown, depth: number): Outline {
  if (typeof value === 'function')
    return { kind: 'function', isPlain: Object.prototype.toString.call(value) === '[object Function]' };
  if (typeof value !== 'object' || value === null) return { kind: 'data', data: value };
  if (depth === 0 || Array.isArray(value)) return { kind: 'data', data: [] };
  const keys = new Set([...Object.keys(value), ...['__esModule', ...TRAITS, ...METHODS].filter((key) => key in value)]);
  const fields = Array.from(keys, (key) => {
    const part = (value as Fields)[key];
    const isTrait = TRAITS.includes(key) && typeof part !== 'function' && 'decide' in value;
    return [key, isTrait ? { kind: 'data', data: part } : outlineOf(part, depth - 1)] as const satisfies [
      string,
      Outline,
    ];
  });
  return { kind: 'object', isTeam: isTeamStrategy(value), fields };
}
