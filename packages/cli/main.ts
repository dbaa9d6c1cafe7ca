#!/usr/bin/env node
import { reportFailure } from './failure.ts';
import { runCommand } from './program.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A closed pipe means that the reader, such as `head`, has all it wants.
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});
process.stderr.on('error', () => {});

await runCommand(process.argv.slice(2));
