import { readFile } from 'node:fs/promises';
import { distPath } from '../../dist.ts';

export function readStandaloneViewer(): Promise<string> {
  return readFile(distPath('viewer/standalone.html'), 'utf8');
}
