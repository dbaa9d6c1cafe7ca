// A program that reads all of each replay that it is given, and prints what came of it and the peak memory so far.
import { readFileSync } from 'node:fs';
import { ArenaError } from '../../core/errors.ts';
import { openReplay } from '../open.ts';
import { bytesSource } from '../sources.ts';

async function outcomeOf(file: string): Promise<string> {
  try {
    const replay = await openReplay(bytesSource(readFileSync(file)));
    let rounds = 0;
    for await (const _ of replay.transitions()) rounds++;
    return [`Read ${rounds} rounds.`, ...(await replay.checkIntegrity()).problems].join(' ');
  } catch (error) {
    if (error instanceof ArenaError) return error.message;
    throw error;
  }
}

for (const file of process.argv.slice(2)) {
  const outcome = await outcomeOf(file);
  console.log(JSON.stringify({ outcome, peakBytes: 1024 * process.resourceUsage().maxRSS }));
}
