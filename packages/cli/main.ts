#!/usr/bin/env node
import { reportFailure } from './failure.ts';
import { outliveClosedPipes } from './output.ts';
import { runCommand } from './program.ts';

outliveClosedPipes(reportFailure);
await runCommand(process.argv.slice(2));
