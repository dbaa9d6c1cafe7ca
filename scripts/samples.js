// Records the sample replays again: `node scripts/samples.js [FOLDER]`.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

const SAVES_BY_NAME = { 'two-armies': 5, 'four-algorithms': 9, 'grand-contest': 10 };

const [folder = 'replays'] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
for (const [name, save] of Object.entries(SAVES_BY_NAME)) {
  const file = join(folder, `${name}.rpl`);
  execFileSync(process.execPath, ['dist/node/cli.js', 'record', '--save', String(save), '-o', file]);
  console.log(file);
}
