import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

/** A path under dist/. The build puts all of the command's code directly in dist/node. */
export function distPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, String(import.meta.url)));
}

/** The viewer as one page, for an export or a report to put a replay into. */
export function readStandaloneViewer(): Promise<string> {
  return readFile(distPath('viewer/standalone.html'), 'utf8');
}
