// What the code of a strategy's file sees in place of Node's globals and modules. Each instance gets its own, so what
// it writes to them stays with it.
import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Writable } from 'node:stream';
import * as strategyApi from '../engine/strategy.ts';
import { refuse } from './guards.ts';

export const PACKAGE_NAME = 'arena-replay';

type Scope = Record<string, unknown> & { readonly module: { exports: unknown } };

export function moduleScope(path: string, log: (line: string) => void): Scope {
  const timers = { setTimeout: neverFires, setInterval: neverFires, setImmediate: neverFires };
  const soon = (callback: (...args: unknown[]) => void, ...args: unknown[]) =>
    void Promise.resolve().then(() => callback(...args));
  let env: NodeJS.ProcessEnv | undefined;
  const globals = {
    Math: copyOf(Math),
    performance: { now: refuse('performance.now()') },
    process: overriding(process, {
      nextTick: soon,
      get env() {
        return (env ??= { ...process.env });
      },
    }),
    console: consoleInto(log),
    queueMicrotask: soon,
    ...timers,
  };
  const ownGlobal = overriding(globalThis, globals);
  Object.defineProperties(ownGlobal, { globalThis: { value: ownGlobal }, global: { value: ownGlobal } });
  const modules = new Map<string, unknown>([
    [PACKAGE_NAME, { ...strategyApi }],
    ['perf_hooks', { performance: globals.performance }],
    ['process', globals.process],
    ['console', globals.console],
    ['timers', { ...timers, clearTimeout, clearInterval, clearImmediate }],
  ]);
  const require = (id: string): unknown => {
    const name = id.replace(/^node:/, '');
    if (!modules.has(name)) modules.set(name, copyOf(createRequire(path)(id)));
    return modules.get(name);
  };
  const module = { exports: {} };
  const commonJs = { module, exports: module.exports, require, __dirname: dirname(path) };
  return { ...globals, globalThis: ownGlobal, global: ownGlobal, ...commonJs };
}

/** A match does not wait, so a timer would fire in whichever match is playing by then. */
function neverFires(): NodeJS.Timeout {
  const timer = setTimeout(() => {});
  clearTimeout(timer);
  return timer;
}

/** A shallow copy that can be written to, even of a frozen object. */
function copyOf(original: unknown): unknown {
  if (typeof original !== 'object' || original === null) return original;
  const copy = Object.create(Object.getPrototypeOf(original) as object | null) as object;
  for (const key of Reflect.ownKeys(original)) {
    const descriptor = Object.getOwnPropertyDescriptor(original, key)!;
    Object.defineProperty(copy, key, {
      ...descriptor,
      configurable: true,
      ...('value' in descriptor && { writable: true }),
    });
  }
  return copy;
}

function overriding(base: object, overrides: object): object {
  return Object.create(base, Object.getOwnPropertyDescriptors(overrides)) as object;
}

function consoleInto(log: (line: string) => void): Console {
  const stdout = new Writable();
  stdout.write = (text: string) => {
    log(text.replace(/\n$/, ''));
    return true;
  };
  // Fixed options, as the text goes into the replay.
  const console = new Console({
    stdout,
    colorMode: false,
    ignoreErrors: false,
    inspectOptions: { breakLength: Infinity, compact: true },
  });
  const timer = refuse('console.time()', 'To see what a strategy costs, record with a profile.');
  return Object.assign(console, { time: timer, timeLog: timer, timeEnd: timer });
}
