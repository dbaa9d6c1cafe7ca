import { readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { printable } from '../core/text.ts';
import { QuickJs } from '../sandbox/quickjs.ts';
import { SandboxedStrategy } from '../sandbox/sandbox-bot.ts';
import type { BotLauncher, LaunchContext, SandboxBundle } from './bot-source.ts';
import { systemThreadId } from './round-clock.ts';

const STANDARD_ERROR = 2;
const MOST_LINES_PRINTED = 100;

let compiling: Promise<WebAssembly.Module> | undefined;

/** QuickJS's binary, which each thread compiles once. */
export function quickJsBinary(): Promise<WebAssembly.Module> {
  const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  return (compiling ??= WebAssembly.compile(readFileSync(path)));
}

export async function launchSandbox(
  { code, file }: SandboxBundle,
  { heartbeat, index, print }: LaunchContext,
): Promise<BotLauncher> {
  const binary = await quickJsBinary();
  const js = await QuickJs.create(binary);
  let linesLeft = print ? MOST_LINES_PRINTED : 0;
  const log = (line: string) => {
    if (linesLeft-- > 0) writeSync(STANDARD_ERROR, `${printable(line)}\n`);
  };
  heartbeat.threadId = systemThreadId();
  heartbeat.enter(index);
  try {
    const strategy = SandboxedStrategy.load(js, binary, code, file, { print: log });
    return {
      traits: strategy.traits,
      sharesThread: true,
      prepare: (count) => strategy.prepare(count),
      createBot: (team, _stage, _input, fuel) => strategy.createBot(fuel.tankOf(team)),
    };
  } finally {
    heartbeat.leave();
  }
}
