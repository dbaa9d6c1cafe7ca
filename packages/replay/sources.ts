import { ArenaError, messageOf } from '../core/errors.ts';
import type { ByteSource } from './replay.ts';

/** Enough for the header and the stage of most replays. */
export const FIRST_READ_BYTES = 8192;

export function bytesSource(bytes: Uint8Array): ByteSource {
  return { sizeBytes: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

export function blobSource(blob: Blob): ByteSource {
  return {
    sizeBytes: blob.size,
    async read(offset, length) {
      try {
        return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
      } catch (error) {
        throw new ArenaError('file', `Cannot read the replay; open it again if it has changed. ${messageOf(error)}`);
      }
    },
  };
}

/** Reads by range requests. From a host that ignores them it takes the whole file, once. */
export async function httpSource(url: string | URL): Promise<ByteSource> {
  const first = await fetchRange(url, 0, FIRST_READ_BYTES);
  if (first.whole) return bytesSource(first.bytes);
  // Another origin may hide the header that gives the size.
  if (first.totalBytes === undefined) return bytesSource((await fetchRange(url, 0, Infinity)).bytes);
  return {
    sizeBytes: first.totalBytes,
    async read(offset, length) {
      if (offset + length <= first.bytes.length || length === 0) return first.bytes.subarray(offset, offset + length);
      const { whole, bytes } = await fetchRange(url, offset, length);
      return whole ? bytes.subarray(offset, offset + length) : bytes;
    },
  };
}

async function fetchRange(url: string | URL, offsetBytes: number, lengthBytes: number) {
  const range = `bytes=${offsetBytes}-${lengthBytes === Infinity ? '' : offsetBytes + lengthBytes - 1}`;
  try {
    const response = await fetch(url, { headers: { range }, cache: 'no-store' });
    if (response.status === 416 && offsetBytes === 0) return { whole: true, bytes: new Uint8Array() };
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const total = /\/(\d+)$/.exec(response.headers.get('content-range') ?? '');
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { whole: response.status !== 206, bytes, totalBytes: total ? Number(total[1]) : undefined };
  } catch (error) {
    throw new ArenaError('file', `Cannot fetch ${String(url)}: ${messageOf(error)}.`);
  }
}

/** Serves small reads from one window of the source, which spares a request for each. */
export function readAhead(source: ByteSource, windowBytes: number): ByteSource {
  let held: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };
  return {
    sizeBytes: source.sizeBytes,
    async read(offset, length) {
      if (length >= windowBytes) return source.read(offset, length);
      if (offset < held.start || offset + length > held.start + held.bytes.length) {
        const start = Math.max(0, Math.min(offset, source.sizeBytes - windowBytes));
        held = { start, bytes: await source.read(start, Math.min(windowBytes, source.sizeBytes - start)) };
      }
      return held.bytes.subarray(offset - held.start, offset - held.start + length);
    },
  };
}
