import { ArenaError } from '../../packages/core/errors.ts';
import type { Moment } from '../../packages/core/moment.ts';
import { openReplay } from '../../packages/replay/open.ts';
import type { ByteSource } from '../../packages/replay/replay.ts';
import { blobSource, bytesSource, httpSource } from '../../packages/replay/sources.ts';
import type { ReplayFile } from '../playback/track.ts';
import { defineStrings } from '../ui/strings.ts';
import type { ListedReplay } from './listing.ts';

const text = defineStrings({
  en: { elsewhere: 'The viewer only loads replays from its own site. Download the file, then drop it here.' },
  zh: { elsewhere: '查看器只加载同一站点上的回放。请先下载该文件，再把它拖到这里。' },
});

/** A replay that has yet to be opened. */
export interface Origin {
  readonly name: string;
  /** Where it is served, if it is. */
  readonly address?: string;
  readonly listed?: ListedReplay;
  readonly onlyInTab?: boolean;
  source(): ByteSource | Promise<ByteSource>;
}

export async function openOrigin(origin: Origin): Promise<ReplayFile> {
  const source = await origin.source();
  const { name, listed, onlyInTab } = origin;
  return { name, source, replay: await openReplay(source), recording: listed?.recording, onlyInTab };
}

export function fileOrigin(file: File): Origin {
  return { name: file.name, onlyInTab: true, source: () => blobSource(file) };
}

export function bytesOrigin(bytes: Uint8Array, name: string): Origin {
  return { name, onlyInTab: true, source: () => bytesSource(bytes) };
}

export function servedOrigin(address: string, listed?: ListedReplay): Origin {
  return {
    name:
      listed?.name ??
      address
        .replace(/[?#].*/, '')
        .split('/')
        .at(-1)!,
    address,
    listed,
    source() {
      const url = URL.parse(address, location.href);
      if (url?.origin !== location.origin) throw new ArenaError('usage', text().elsewhere);
      return httpSource(url.href).catch((error: unknown) => {
        // The server lists a .rpl file that is no replay, but does not hand it out.
        throw listed?.problem && !listed.outcome ? new ArenaError('not-a-replay', listed.problem) : error;
      });
    },
  };
}

/** The replay inside an exported page, and where that page opens. */
export function embeddedReplay(): { origin: Origin; link: Moment } | undefined {
  const embedded: { replay: string; name?: string; round?: number; unit?: number } | null = JSON.parse(
    document.querySelector('#arena-embedded')?.textContent ?? 'null',
  );
  if (!embedded) return undefined;
  const { replay, name = 'replay.rpl', round, unit } = embedded;
  return {
    origin: { name, source: () => bytesSource(Uint8Array.from(atob(replay), (byte) => byte.charCodeAt(0))) },
    link: { round, selection: unit === undefined ? undefined : { kind: 'unit', id: unit } },
  };
}
