import { readFile } from 'node:fs/promises';

/** The viewer as one file. Built code lies in dist/node, beside dist/viewer. */
export function readStandaloneViewer(): Promise<string> {
  return readFile(new URL('../viewer/standalone.html', import.meta.url), 'utf8');
}
