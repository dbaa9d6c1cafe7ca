// A program's standard input and output. Unlike Node's own pipes, a FIFO can be read with a blocking call.
import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import type { Descriptors } from './supervision.ts';

/** Only a program can make FIFOs, and starting one takes milliseconds, so it makes them for several bots at once. */
const PAIRS_AT_ONCE = 6;
/** How long to wait before writing again to a FIFO that is full. */
const FULL_FIFO_MS = 1;

interface FifoPair {
  readonly engine: Descriptors;
  readonly child: readonly [input: number, output: number];
}

const spare: FifoPair[] = [];

/** Both ends of two FIFOs that no longer have names. The caller closes them. */
export function takeFifos(): FifoPair {
  if (spare.length > 0) return spare.pop()!;
  const folder = mkdtempSync(join(tmpdir(), 'arena-'));
  try {
    const pairs = Array.from({ length: PAIRS_AT_ONCE }, (_, nth) => [
      join(folder, `in${nth}`),
      join(folder, `out${nth}`),
    ]);
    execFileSync('mkfifo', pairs.flat(), { stdio: 'ignore', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
    for (const [input, output] of pairs) spare.push(openPair(input, output));
    return spare.pop()!;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function openPair(input: string, output: string): FifoPair {
  // A FIFO that is open both ways never makes a later open wait.
  const openBothWays = (path: string) => openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  const withoutWaiting = { input: openBothWays(input), outputWithoutWaiting: openBothWays(output) };
  return {
    engine: { ...withoutWaiting, output: openSync(output, constants.O_RDONLY) },
    child: [openSync(input, constants.O_RDONLY), openSync(output, constants.O_WRONLY)],
  };
}

/** A `Socket` would close the descriptor unknown to Node, which would close that number again when this thread ends. */
export function fifoWriter(descriptor: number): Writable {
  return new Writable({
    write(bytes: Buffer, _encoding, done) {
      const writeFrom = (start: number): void => {
        if (this.destroyed) return;
        try {
          while (start < bytes.length) start += writeSync(descriptor, bytes, start);
        } catch {
          return void setTimeout(writeFrom, FULL_FIFO_MS, start);
        }
        done();
      };
      writeFrom(0);
    },
    destroy(error, done) {
      closeSync(descriptor);
      done(error);
    },
  });
}
