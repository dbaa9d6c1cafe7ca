import { readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { printable } from '../core/text.ts';
import { QuickJs, type SpareMemories } from '../sandbox/quickjs.ts';
import { SandboxedStrategy } from '../sandbox/sandbox-bot.ts';
import type { BotLauncher, LaunchContext, SandboxBundle } from './bot-source.ts';
import { systemThreadId } from './round-clock.ts';

const STANDARD_ERROR = 2;
const MOST_LINES_PRINTED = 100;
const MOST_SPARE_MEMORIES = 8;
const PAGE_BYTES = 1 << 16;

let compiling: Promise<WebAssembly.Module> | undefined;

/**
 * Node counts each new memory at its full 64 MB, and collects all garbage after every few of them. That cost more than
 * short matches themselves, so a thread wipes its memories and uses them again.
 */
class WipedMemories implements SpareMemories {
  readonly #memories: WebAssembly.Memory[] = [];
  readonly #zeros = Buffer.alloc(PAGE_BYTES);

  take(): WebAssembly.Memory | undefined {
    const memory = this.#memories.pop();
    if (!memory) return undefined;
    const bytes = Buffer.from(memory.buffer);
    // Most pages were never written, and they cost nothing for as long as they are only read.
    for (let start = 0; start < bytes.length; start += PAGE_BYTES)
      if (this.#zeros.compare(bytes, start, start + PAGE_BYTES) !== 0) bytes.fill(0, start, start + PAGE_BYTES);
    return memory;
  }

  put(memory: WebAssembly.Memory): void {
    if (this.#memories.length < MOST_SPARE_MEMORIES) this.#memories.push(memory);
  }
}

const spares = new WipedMemories();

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
  const js = await QuickJs.create(binary, spares);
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
      prepare: (count) => strategy.prepare(count, spares),
      createBot: (team, _stage, _input, fuel) => strategy.createBot(fuel.tankOf(team)),
    };
  } finally {
    heartbeat.leave();
    js.close();
  }
}
