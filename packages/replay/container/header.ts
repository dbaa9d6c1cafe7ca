import { ArenaError } from '../../core/errors.ts';
import { STAT_NAMES } from '../../core/stats.ts';
import { FORMAT_VERSION } from '../../core/versions.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import type { Header } from '../replay.ts';
import {
  anything,
  cellOn,
  distance,
  fields,
  label,
  list,
  natural,
  nullable,
  oneOf,
  optional,
  whole,
} from '../validators.ts';
import { roundRange, variants, type Validator } from '../validators.ts';
import { pack } from './plain.ts';
import { packRecord, PREFIX_BYTES, startsRecord } from './records.ts';

const ofUnit = { round: natural, unit: natural };

export const validHeader: Validator<Header> = fields({
  format: oneOf(FORMAT_VERSION),
  rules: natural,
  seed: label,
  scenario: anything,
  interventions: list(
    variants('type', {
      set: { ...ofUnit, stat: oneOf(...STAT_NAMES), value: nullable(distance) },
      place: { ...ofUnit, at: cellOn({ width: FORMAT_LIMITS.mapSide, height: FORMAT_LIMITS.mapSide }) },
      strategy: { ...ofUnit, strategy: label },
      remove: ofUnit,
      seed: { round: natural, seed: label },
    }),
  ),
  strategies: list(fields({ name: label, hash: label })),
  trace: oneOf('auto', 'basic', 'full'),
  forfeit: optional(oneOf(true)),
  sandbox: optional(oneOf(true)),
  fuel: optional(whole(1, Number.MAX_SAFE_INTEGER)),
  recordedThrough: optional(natural),
  clip: optional(roundRange),
  opensAt: optional(label),
});

export function packHeader(header: Header): Uint8Array {
  return packRecord('header', validHeader(header, 'header'));
}

/** In every version, the seal (a record's size and checksum) is followed by these bytes and then by the version as one byte. */
const BEFORE_VERSION = pack(['kind', 'header', 'format']).subarray(1);
export const SIGNATURE_BYTES = PREFIX_BYTES + BEFORE_VERSION.length + 1;

/** Tells from a file's first bytes whether this release can read it. A later format may seal its records otherwise. */
export function checkSignature(start: Uint8Array): void {
  const namesHeader = BEFORE_VERSION.every((byte, index) => start[PREFIX_BYTES + index] === byte);
  if (!startsRecord(start) && !namesHeader) {
    const reason = start.length === 0 ? 'it is empty' : 'it does not start as one';
    throw new ArenaError('not-a-replay', `This file is not an arena replay: ${reason}.`);
  }
  if (!namesHeader || start.length < SIGNATURE_BYTES) throw damaged('its header is cut short or overwritten');
  const format = start[SIGNATURE_BYTES - 1];
  if (format > FORMAT_VERSION && format < 0x80) {
    const versions = `This replay has format ${format}, and this release of arena reads up to format ${FORMAT_VERSION}.`;
    throw new ArenaError('newer-format', `${versions} Update arena to open it.`);
  }
}
