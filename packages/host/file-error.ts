import { statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { ArenaError } from '../core/errors.ts';

const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of that path is not a folder',
};

/** Puts a failure of the file system into words. Any other error is returned as it is. */
export function fileError(error: unknown, verb?: 'read' | 'write', file?: string): unknown {
  const { code = '', errno, syscall, path } = (error ?? {}) as NodeJS.ErrnoException;
  if (errno === undefined || syscall === undefined) return error;
  const missing = verb === 'write' ? 'its folder does not exist' : 'there is no such file';
  const cause = code === 'ENOENT' ? missing : (CAUSES[code] ?? getSystemErrorMap().get(errno)?.[1] ?? code);
  file ??= path;
  return new ArenaError('file', `Cannot ${verb ?? syscall} ${file ?? 'the output'}: ${cause}.`, { file });
}

/** By its byte order mark. Windows PowerShell and Notepad can save a bot that way. */
export function isUtf16([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

export function notUtf8(file: string): ArenaError {
  return ArenaError.at('strategy', 'It is not UTF-8 text. Save it as UTF-8.', { file });
}

/** A path that cannot be looked at is no folder. Whatever reads it next reports why. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
