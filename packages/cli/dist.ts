import { fileURLToPath } from 'node:url';

/** A path under dist/. The build puts all of the command's code directly in dist/node. */
export function distPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, String(import.meta.url)));
}
