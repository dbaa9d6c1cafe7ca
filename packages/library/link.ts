import { existsSync } from 'node:fs';
import { ArenaError } from '../core/errors.ts';
import { parseLink, type Moment, type Selection } from '../core/moment.ts';

/** A moment, part by part. Each part that is given takes the place of the link's. */
export interface MomentOptions {
  readonly round?: number;
  /** The turn of that round that has just run, counted from 1. Default: the round's end. */
  readonly turn?: number;
  /** What is selected: at most one of these three. */
  readonly unit?: number;
  readonly spawner?: number;
  readonly cell?: readonly [x: number, y: number];
}

/** A file argument, which may be a link to a moment. A file that really has such a name is no link. */
export function readLink(text: string): { file: string; moment: Moment } {
  return existsSync(text) ? { file: text, moment: {} } : parseLink(text);
}

/** The options, over the link's moment, over the one that a report or a clip holds. A turn goes with its round. */
export function chooseMoment(options: MomentOptions, linked: Moment, stored: Moment = {}): Moment {
  const { round, turn, unit, spawner, cell } = options;
  const selections: Selection[] = [];
  if (unit !== undefined) selections.push({ kind: 'unit', id: unit });
  if (spawner !== undefined) selections.push({ kind: 'spawner', id: spawner });
  if (cell !== undefined) selections.push({ kind: 'cell', at: cell });
  if (selections.length > 1) throw new ArenaError('usage', 'Select only one thing: a unit, a spawner or a cell.');
  return [linked, { round, turn, selection: selections.at(0) }].reduce<Moment>(
    (under, over) => ({
      round: over.round ?? under.round,
      turn: over.turn ?? (over.round === undefined ? under.turn : undefined),
      selection: over.selection ?? under.selection,
    }),
    stored,
  );
}
