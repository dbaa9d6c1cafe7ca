import { existsSync } from 'node:fs';

const LINK = /^(.+)(#(?:round|unit)=[\w=&]+)$/s;

/** A moment of a replay, as the commands print it and take it: `fight.rpl#round=40&unit=7`. */
export function viewerLink(file: string, round: number, unit?: number): string {
  return `${file}#round=${round}${unit === undefined ? '' : `&unit=${unit}`}`;
}

/** A file that really has such a name is no link. */
export function readLink(text: string): { file: string; hash: string; round?: number; unit?: number } {
  const [, file = text, hash = ''] = (!existsSync(text) && LINK.exec(text)) || [];
  const parts = new URLSearchParams(hash.slice(1));
  const whole = (name: string) => (/^\d+$/.test(parts.get(name) ?? '') ? Number(parts.get(name)) : undefined);
  return { file, hash, round: whole('round'), unit: whole('unit') };
}
