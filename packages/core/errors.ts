/** Where in a user's text a mistake stands. Lines and columns count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The value's path, as in `units[2].hp`. */
  readonly path?: string;
}

export type ErrorCode =
  | 'usage'
  | 'file'
  | 'exists'
  | 'scenario'
  | 'strategy'
  | 'hang'
  | 'condition'
  | 'limit'
  | 'not-a-replay'
  | 'newer-format'
  | 'damaged';

/** Input that cannot be used. The message is complete, place and fix included. Any other error is a bug. */
export class ArenaError extends Error {
  override readonly name = 'ArenaError';
  readonly code: ErrorCode;
  readonly place: Place | undefined;

  constructor(code: ErrorCode, message: string, place?: Place) {
    super(message);
    this.code = code;
    this.place = place;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
