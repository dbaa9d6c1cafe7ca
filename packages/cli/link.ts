import { existsSync } from 'node:fs';
import { parseLink, type Moment } from '../core/moment.ts';

/** A file argument, which may be a link to a moment. A file that really has such a name is no link. */
export function readLink(text: string): { file: string; moment: Moment } {
  return existsSync(text) ? { file: text, moment: {} } : parseLink(text);
}
