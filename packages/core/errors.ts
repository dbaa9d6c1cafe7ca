import { printable } from './text.ts';

/** Where a mistake is in the user's input. Lines and columns count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The value's path, as in `units[2].hp`. */
  readonly path?: string;
  /** The option that holds the mistake, by its name in the library. The command shows it as a flag. */
  readonly option?: { readonly name: string; readonly value?: string };
}

export type ErrorCode =
  | 'usage'
  | 'file'
  | 'exists'
  | 'scenario'
  | 'strategy'
  | 'hang'
  | 'condition'
  | 'incomplete'
  | 'limit'
  | 'not-a-replay'
  | 'newer-format'
  | 'damaged';

/**
 * The facts of each kind of problem that a front end adds advice to, or translates. A package declares further kinds
 * beside the code that throws them, with `declare module '../core/errors.ts'`.
 */
export interface DetailsByKind {
  'strategy-not-loaded': { readonly strategy: string };
  'strategy-unused': { readonly strategy: string };
  /** The name that the file would give its strategy is taken or not allowed. */
  'strategy-needs-name': { readonly file: string };
  'strategy-not-a-file': object;
  'hang-while-loading': object;
  'script-as-scenario': object;
}

export type ErrorDetails = {
  [Kind in keyof DetailsByKind]: { readonly kind: Kind } & DetailsByKind[Kind];
}[keyof DetailsByKind];

/** An error or a warning as plain data, from which a front end makes its own message. */
export interface Problem {
  /** The place and the problem, in the library's terms. It names no flag or command. */
  readonly message: string;
  /** The message without its place, if it was made by `ArenaError.at`. Otherwise the whole message. */
  readonly problem: string;
  readonly place?: Place;
  readonly details?: ErrorDetails;
}

/** Input that cannot be used. Any other error is a bug. */
export class ArenaError extends Error implements Problem {
  override readonly name = 'ArenaError';
  readonly code: ErrorCode;
  readonly place: Place | undefined;
  readonly details: ErrorDetails | undefined;
  problem: string;

  constructor(code: ErrorCode, message: string, place?: Place, details?: ErrorDetails) {
    super(message);
    this.code = code;
    this.place = place;
    this.details = details;
    this.problem = message;
  }

  /** Makes an error whose message starts with its place: `a.yaml:4:7: …`, or `set "units.0.hp=x": …`. */
  static at(code: ErrorCode, problem: string, place: Place, details?: ErrorDetails): ArenaError {
    const where = describePlace(place);
    return Object.assign(new ArenaError(code, where ? `${where}: ${problem}` : problem, place, details), { problem });
  }

  /** An error loses its class and fields on the way to another thread, so it is sent as `toData()`. */
  static fromData({ code, message, problem, place, details }: ErrorData): ArenaError {
    return Object.assign(new ArenaError(code, message, place, details), { problem });
  }

  toData(): ErrorData {
    const { code, message, problem, place, details } = this;
    return { code, message, problem, place, details };
  }
}

export type ErrorData = Problem & { readonly code: ErrorCode };

/** A mistake in the value of an option, such as `optionError('seeds', '9..1', 'The range is empty.')`. */
export function optionError(name: string, value: string | undefined, problem: string, details?: ErrorDetails) {
  return ArenaError.at('usage', problem, { option: { name, value } }, details);
}

function describePlace({ file, line, column, option }: Place): string {
  if (option) return option.value === undefined ? option.name : `${option.name} "${printable(option.value)}"`;
  if (file !== undefined) return [printable(file), line, column].filter(Boolean).join(':');
  return line ? `line ${line}, column ${column}` : '';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
