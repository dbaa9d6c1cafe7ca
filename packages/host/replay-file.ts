import { open, readdir, stat, type FileHandle } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ArenaError } from '../core/errors.ts';
import { openReplay } from '../replay/open.ts';
import type { ByteSource, ReplayReader } from '../replay/replay.ts';
import { fileError } from './file-error.ts';

export interface ReplayFile extends ReplayReader {
  /** Lets go of the file. The header, the stage and the result stay readable. */
  close(): Promise<void>;
}

/** A replay, a zip of one, or one that is still being written. A gzipped file counts, so that it is named as such. */
export function isReplayName(name: string): boolean {
  return /\.(rpl|zip|part)(\.gz)?$/i.test(name);
}

/** macOS adds a `._NAME` for each file's attributes, on a USB stick or in a zip. */
export function isAttributeFile(path: string): boolean {
  return basename(path).startsWith('._');
}

/** Opens a replay or a report's zip. Errors name the file. */
export async function openReplayFile(file: string): Promise<ReplayFile> {
  let handle: FileHandle | undefined;
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new ArenaError('file', `It is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`);
    const opened = (handle = await open(file));
    const replay = await openReplay(fileSource(opened, (await opened.stat()).size));
    return Object.assign(replay, { close: () => opened.close() });
  } catch (error) {
    await handle?.close();
    if (error instanceof ArenaError) throw new ArenaError(error.code, `${file}: ${error.message}`, { file });
    throw fileError(error, 'read', file);
  }
}

/** Opens a replay for the time that `use` takes. */
export async function withReplayFile<Result>(
  file: string,
  use: (replay: ReplayReader) => Promise<Result>,
): Promise<Result> {
  const replay = await openReplayFile(file);
  try {
    return await use(replay);
  } finally {
    await replay.close();
  }
}

/** Gives a file's bytes for the time that `use` takes. Errors name the file. */
export async function withFileSource<Result>(
  file: string,
  use: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  const handle = await open(file).catch((error: unknown) => Promise.reject(fileError(error, 'read', file)));
  try {
    return await use(fileSource(handle, (await handle.stat()).size));
  } catch (error) {
    throw error instanceof ArenaError ? ArenaError.at(error.code, error.message, { file }) : error;
  } finally {
    await handle.close();
  }
}

/** The paths as given, with each folder replaced by the `.rpl` and `.zip` files in and under it. */
export async function findReplayFiles(paths: string | readonly string[]): Promise<string[]> {
  if (paths.length === 0) throw new ArenaError('usage', 'No replay was named.');
  const found = [paths].flat().map(async (path) => {
    const stats = await stat(path).catch((error: unknown) => Promise.reject(fileError(error, 'read', path)));
    if (!stats.isDirectory()) return [path];
    const names = (await readdir(path, { recursive: true })).filter(
      (name) => /\.(rpl|zip)$/i.test(name) && !isAttributeFile(name),
    );
    if (names.length === 0) throw new ArenaError('file', `The folder ${path} holds no replays.`, { file: path });
    return names.sort().map((name) => join(path, name));
  });
  return (await Promise.all(found)).flat();
}

function fileSource(handle: FileHandle, sizeBytes: number): ByteSource {
  return {
    sizeBytes,
    async read(offsetBytes, lengthBytes) {
      const bytes = new Uint8Array(Math.max(0, Math.min(lengthBytes, sizeBytes - offsetBytes)));
      const { bytesRead } = await handle.read(bytes, 0, bytes.length, offsetBytes);
      return bytes.subarray(0, bytesRead);
    },
  };
}
