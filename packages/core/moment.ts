import type { Cell } from './grid.ts';

export type Selection =
  | { readonly kind: 'unit'; readonly id: number }
  | { readonly kind: 'spawner'; readonly id: number }
  | { readonly kind: 'cell'; readonly at: Cell };

/** What is on show in a match. Links, pages, pictures, clips, reports and the command line all carry this. */
export interface Moment {
  readonly round?: number;
  /** The turn of the round that has just run, counted from 1. Undefined at the round's end. */
  readonly turn?: number;
  readonly selection?: Selection;
  /** In a comparison, the replay that the turn and the selection belong to. The default is `a`. */
  readonly side?: 'a' | 'b';
}

const LINK = /^(.+)(#(?:round|turn|unit|spawner|cell|side)=[\w=&,]+)$/s;

/** Reads the end of a link, such as `#round=40&turn=3&unit=7`. Parts that make no sense are left out. */
export function parseMoment(hash: string): Moment {
  const parts = new URLSearchParams(hash.replace(/^#/, ''));
  const whole = (text?: string | null) => (text && /^\d{1,10}$/.test(text) ? Number(text) : undefined);
  const [round, turn, unit, spawner] = ['round', 'turn', 'unit', 'spawner'].map((name) => whole(parts.get(name)));
  const [x, y] = (parts.get('cell') ?? '').split(',').map(whole);
  let selection = unitSelection(unit);
  if (spawner !== undefined) selection ??= { kind: 'spawner', id: spawner };
  if (x !== undefined && y !== undefined) selection ??= { kind: 'cell', at: [x, y] };
  return { round, turn: turn || undefined, selection, side: parts.get('side') === 'b' ? 'b' : undefined };
}

/** The end of a link to the moment, with its `#`. It is empty for a moment that names nothing. */
export function momentHash({ round, turn, selection, side }: Moment): string {
  const parts = [
    round !== undefined && `round=${round}`,
    turn !== undefined && `turn=${turn}`,
    selection && `${selection.kind}=${selection.kind === 'cell' ? selection.at.join() : selection.id}`,
    side === 'b' && 'side=b',
  ].filter(Boolean);
  return parts.length > 0 ? `#${parts.join('&')}` : '';
}

/** A link as the commands print it and take it: `fight.rpl#round=40&unit=7`. */
export function formatLink(file: string, moment: Moment): string {
  // A command would take a leading dash for a flag.
  return (file.startsWith('-') ? `./${file}` : file) + momentHash(moment);
}

/** Plain file names are links too, to a moment that names nothing. */
export function parseLink(link: string): { file: string; moment: Moment } {
  const [, file = link, hash = ''] = LINK.exec(link) ?? [];
  return { file, moment: parseMoment(hash) };
}

/** The nearest moment of one replay that holds only these rounds. A turn belongs to its round, so it goes with it. */
export function momentWithin({ round, turn, selection }: Moment, { from, to }: { from: number; to: number }): Moment {
  const held = round === undefined ? undefined : Math.min(Math.max(round, from), to);
  return { round: held, turn: held === round ? turn : undefined, selection };
}

export function unitSelection(id: number | undefined): Selection | undefined {
  return id === undefined ? undefined : { kind: 'unit', id };
}

export function selectedUnit({ selection }: Moment): number | undefined {
  return selection?.kind === 'unit' ? selection.id : undefined;
}
