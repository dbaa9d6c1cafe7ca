import type { Selection } from '../../packages/core/moment.ts';
import type { Playback } from './playback.ts';

/** What an address's `#round=40&unit=7` asks for. */
export interface Link {
  readonly round?: number;
  /** From 0 here, and from 1 in the address. */
  readonly turn?: number;
  readonly selection?: Selection;
}

/** Parts that make no sense are left out. */
export function parseLink(hash: string): Link {
  const parts = new URLSearchParams(hash.replace(/^#/, ''));
  const whole = (text?: string | null) => (text && /^\d{1,10}$/.test(text) ? Number(text) : undefined);
  const [round, turn, unit, spawner] = ['round', 'turn', 'unit', 'spawner'].map((name) => whole(parts.get(name)));
  const [x, y] = (parts.get('cell') ?? '').split(',').map(whole);
  let selection: Selection | undefined;
  if (unit !== undefined) selection = { kind: 'unit', id: unit };
  else if (spawner !== undefined) selection = { kind: 'spawner', id: spawner };
  else if (x !== undefined && y !== undefined) selection = { kind: 'cell', at: [x, y] };
  return { round, turn: turn ? turn - 1 : undefined, selection };
}

export function hashOf({ round = 0, turn, selection }: Link): string {
  const parts = [`round=${round}`];
  if (turn !== undefined) parts.push(`turn=${turn + 1}`);
  if (selection) parts.push(`${selection.kind}=${selection.kind === 'cell' ? selection.at.join() : selection.id}`);
  return `#${parts.join('&')}`;
}

/** The whole address of the moment on show. */
export function addressOf(playback: Playback): string {
  return new URL(hashOf(playback), location.href).href;
}
