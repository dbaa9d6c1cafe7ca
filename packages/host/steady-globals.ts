import { Console } from 'node:console';
import { Writable } from 'node:stream';
import type { Dice } from '../engine/strategy.ts';

export interface Surroundings {
  /** The deciding unit's dice. Nothing outside a decision. */
  dice(): Dice | undefined;
  log(line: string): void;
}

const USE_DICE = 'Use view.dice, which is seeded.';
const USE_ROUND = 'Use view.round for time, and view.dice for chance.';

function refuse(what: string, advice: string): () => never {
  return () => {
    throw new Error(`${what} would make the match unrepeatable. ${advice}`);
  };
}

function overriding<Base extends object>(base: Base, overrides: object): Base {
  return Object.create(base, Object.getOwnPropertyDescriptors(overrides)) as Base;
}

const STEADY_DATE = new Proxy(Date, {
  apply: refuse('Date()', USE_ROUND),
  construct: (date, args, subclass) =>
    args.length === 0 ? refuse('new Date()', USE_ROUND)() : (Reflect.construct(date, args, subclass) as Date),
  get: (date, key) => (key === 'now' ? refuse('Date.now()', USE_ROUND) : (Reflect.get(date, key) as unknown)),
});

/** Stand-ins for the globals through which chance, time or an earlier match could reach a strategy. */
export function steadyGlobals(surroundings: Surroundings): Record<string, unknown> {
  const hrtime = refuse('process.hrtime()', USE_ROUND);
  const refuseRandom = refuse('Math.random() outside decide()', USE_DICE);
  const globals = {
    Math: overriding(Math, { random: () => surroundings.dice()?.random() ?? refuseRandom() }),
    Date: STEADY_DATE,
    performance: { now: refuse('performance.now()', USE_ROUND) },
    crypto: {
      getRandomValues: refuse('crypto.getRandomValues()', USE_DICE),
      randomUUID: refuse('crypto.randomUUID()', USE_DICE),
    },
    process: overriding(process, {
      hrtime: Object.assign(hrtime, { bigint: hrtime }),
      uptime: refuse('process.uptime()', USE_ROUND),
    }),
    console: consoleInto(surroundings),
  };
  const ownGlobal = overriding(globalThis, globals);
  return { ...globals, globalThis: ownGlobal, global: ownGlobal };
}

function consoleInto(surroundings: Surroundings): Console {
  const stdout = new Writable();
  stdout.write = (text: string) => {
    surroundings.log(text.replace(/\n$/, ''));
    return true;
  };
  // Fixed options, as the text goes into the replay.
  const console = new Console({
    stdout,
    colorMode: false,
    ignoreErrors: false,
    inspectOptions: { breakLength: Infinity, compact: true },
  });
  const timer = refuse('console.time()', 'To see what a strategy costs, record with --profile.');
  return Object.assign(console, { time: timer, timeLog: timer, timeEnd: timer });
}
