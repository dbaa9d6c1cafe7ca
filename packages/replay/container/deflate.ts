import { deflateSync, Inflate } from 'fflate';
import { damaged } from '../damage.ts';

/** Deflate grows data about a thousandfold at most, so a bomb is caught within 8 MB of its stated size. */
const PUSH_BYTES = 8192;
/** Twice deflate's largest stored block. fflate copies all the input that has given no output, on every push. */
const MAX_IDLE_BYTES = 128 * 1024;

export function deflate(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, { level: 6 });
}

/** Inflates to exactly `sizeBytes`, which the caller has bounded. */
export function inflate(deflated: Uint8Array, sizeBytes: number): Uint8Array {
  const inflated = new Uint8Array(sizeBytes);
  let filled = 0;
  let idleBytes = 0;
  const stream = new Inflate((piece) => {
    inflated.set(piece, filled);
    filled += piece.length;
    if (piece.length > 0) idleBytes = 0;
  });
  try {
    for (let start = 0; start < deflated.length; start += PUSH_BYTES) {
      idleBytes += PUSH_BYTES;
      if (idleBytes > MAX_IDLE_BYTES) throw new RangeError('It goes on after its end.');
      stream.push(deflated.subarray(start, start + PUSH_BYTES), start + PUSH_BYTES >= deflated.length);
    }
  } catch {
    throw damaged('its compressed data is malformed, or larger than it states');
  }
  if (filled !== sizeBytes) throw damaged('its compressed data is smaller than it states');
  return inflated;
}
