import { ArenaError, messageOf } from '../core/errors.ts';
import type { ByteSource } from './replay.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'replay-changed': object;
    /** `status` is set if the server answered with an error. */
    'cannot-fetch': { readonly url: string; readonly status?: number };
  }
}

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

/** Reads by range requests. From a host that ignores or garbles them it takes the whole file, once. */
export async function httpSource(url: string | URL): Promise<ByteSource> {
  const first = await fetchFirstPart(url);
  if (first?.isWhole) return bytesSource(first.bytes);
  if (first?.totalBytes !== undefined) return new RangeSource(url, first, first.totalBytes);
  return bytesSource(await bodyOf(url, await request(url)));
}

/** What a host gave for one range request. */
interface Part {
  readonly bytes: Uint8Array;
  /** True if the host ignored the range. */
  readonly isWhole: boolean;
  /** Undefined if the host does not say, or if another origin hides it. */
  readonly totalBytes: number | undefined;
  /** Changes whenever the file may have. */
  readonly version: string;
}

class RangeSource implements ByteSource {
  readonly sizeBytes: number;
  readonly #url: string | URL;
  /** The file's start and, once it has been read, its end. They hold checksums, and so tell it from another file. */
  readonly #ends = new Map<number, Uint8Array>();
  #version: string;

  constructor(url: string | URL, first: Part, sizeBytes: number) {
    this.sizeBytes = sizeBytes;
    this.#url = url;
    this.#ends.set(0, first.bytes);
    this.#version = first.version;
  }

  readonly read = async (offset: number, length: number): Promise<Uint8Array> => {
    const end = Math.min(offset + length, this.sizeBytes);
    const start = this.#ends.get(0)!;
    if (end <= start.length || end <= offset) return start.subarray(offset, end);
    const { bytes, versions } = await this.#fetch(offset, end);
    for (const version of versions) if (version !== this.#version) await this.#requireSameFile(version);
    if (end === this.sizeBytes && this.#ends.size === 1) {
      const last = bytes.slice(-FIRST_READ_BYTES);
      this.#ends.set(end - last.length, last);
    }
    return bytes;
  };

  /** A host may send less than was asked for, so this asks again for the rest. */
  async #fetch(offset: number, end: number): Promise<{ bytes: Uint8Array; versions: Set<string> }> {
    const bytes = new Uint8Array(end - offset);
    const versions = new Set<string>();
    for (let at = offset; at < end;) {
      const part = await readPart(this.#url, await request(this.#url, at, end), at);
      const piece = part.isWhole ? part.bytes.subarray(at, end) : part.bytes.subarray(0, end - at);
      if (piece.length === 0) throw changed(this.#url);
      bytes.set(piece, at - offset);
      versions.add(part.version);
      at += piece.length;
    }
    return { bytes, versions };
  }

  /** A file that was only copied again, or that has grown because it is still being recorded, is the same file. */
  async #requireSameFile(version: string): Promise<void> {
    for (const [offset, known] of this.#ends) {
      const { bytes } = await this.#fetch(offset, offset + known.length);
      if (bytes.some((byte, index) => byte !== known[index])) throw changed(this.#url);
    }
    this.#version = version;
  }
}

/** Undefined if ranges are of no use on this host. */
async function fetchFirstPart(url: string | URL): Promise<Part | undefined> {
  // A host that always compresses cuts the range from the compressed bytes, and a browser may fail the whole request.
  const response = await request(url, 0, FIRST_READ_BYTES).catch(() => undefined);
  if (response?.status !== 206) return response && response.status !== 416 ? readPart(url, response, 0) : undefined;
  if ((response.headers.get('content-encoding') ?? 'identity') === 'identity') return readPart(url, response, 0);
  await response.body?.cancel().catch(() => {});
  return undefined;
}

async function request(url: string | URL, offset?: number, end = 0): Promise<Response> {
  const headers = offset === undefined ? undefined : { range: `bytes=${offset}-${end - 1}` };
  try {
    return await fetch(url, { headers, cache: 'no-store' });
  } catch (error) {
    throw cannotFetch(url, messageOf(error));
  }
}

async function readPart(url: string | URL, response: Response, offset: number): Promise<Part> {
  if (response.status === 416) throw changed(url);
  const { headers, status } = response;
  const body = await bodyOf(url, response);
  const [, from = offset, total] = /(\d+)-\d+\/(?:(\d+)|\*)$/.exec(headers.get('content-range') ?? '') ?? [];
  const isWhole = status !== 206;
  // A cache may start at the boundary of one of its blocks.
  const bytes = isWhole ? body : body.subarray(offset - Number(from));
  if (!isWhole && (Number(from) > offset || bytes.length === 0))
    throw cannotFetch(url, 'the server sent the wrong part of it');
  const totalBytes = isWhole ? body.length : total === undefined ? undefined : Number(total);
  return {
    bytes,
    isWhole,
    totalBytes,
    version: [headers.get('etag'), headers.get('last-modified'), totalBytes].join(),
  };
}

async function bodyOf(url: string | URL, response: Response): Promise<Uint8Array> {
  if (!response.ok) throw cannotFetch(url, `the server answered ${response.status}`, response.status);
  try {
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw cannotFetch(url, messageOf(error));
  }
}

function cannotFetch(url: string | URL, cause: string, status?: number): ArenaError {
  const details = { kind: 'cannot-fetch', url: String(url), status } as const;
  return new ArenaError('file', `Cannot fetch ${String(url)}: ${cause}.`, undefined, details);
}

function changed(url: string | URL): ArenaError {
  const problem = `${String(url)} has changed since it was opened. Open it again.`;
  return new ArenaError('file', problem, undefined, { kind: 'replay-changed' });
}

/** Serves small reads from one larger block of the source, to save a request for each. */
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
