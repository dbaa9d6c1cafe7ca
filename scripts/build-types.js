// Writes dist/types: the declarations that the library's entry reaches, and no others.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const emitted = mkdtempSync(join(tmpdir(), 'arena-types-'));
const tsc = [
  'node_modules/typescript/bin/tsc',
  '--project',
  'packages/library/tsconfig.types.json',
  '--outDir',
  emitted,
];
execFileSync(process.execPath, tsc, { stdio: ['ignore', 2, 2] });
rmSync('dist/types', { recursive: true, force: true });

const reached = new Set([join('library', 'index.d.ts')]);
for (const file of reached) {
  const text = readFileSync(join(emitted, file), 'utf8').replace(/(['"])(\.[^'"]*)\.ts\1/g, (_, quote, stem) => {
    reached.add(join(dirname(file), `${stem}.d.ts`));
    return `${quote}${stem}.js${quote}`;
  });
  mkdirSync(join('dist/types', dirname(file)), { recursive: true });
  // Code that the kernel shares says i32, a global name that users' projects lack.
  writeFileSync(join('dist/types', file), text.replace(/\bi32\b/g, 'number'));
}
rmSync(emitted, { recursive: true });
