import { fromBase64 } from '../../packages/core/base64.ts';
import { ArenaError } from '../../packages/core/errors.ts';
import type { Moment } from '../../packages/core/moment.ts';
import { openReplay } from '../../packages/replay/open.ts';
import type { ByteSource } from '../../packages/replay/replay.ts';
import { blobSource, bytesSource, httpSource } from '../../packages/replay/sources.ts';
import type { ReplayFile } from '../playback/track.ts';
import { defineStrings } from '../ui/strings.ts';
import { findListed, urlsOf, type ListedReplay, type Listing } from './listing.ts';
import { findTabFile, isTabAddress, keepTabFile, newTabAddress } from './tab-files.ts';

/** The address of the replay inside an exported page. */
export const EMBEDDED_ADDRESS = 'page:';

const text = defineStrings({
  en: {
    elsewhere: 'The viewer only loads replays from its own site. Download the file, then drop it here.',
    onDisk: 'A page on your disk cannot load a replay by its address. Drop the file here.',
    forgotten: 'It was dropped or recorded in a tab, and this browser has no copy. Drop the file here.',
  },
  zh: {
    elsewhere: '查看器只加载同一站点上的回放。请先下载该文件，再把它拖到这里。',
    onDisk: '从磁盘打开的页面无法按地址加载回放。请把文件拖到这里。',
    forgotten: '它是在标签页中拖入或录制的，此浏览器中没有副本。请把文件拖到这里。',
  },
});

/** A replay that has yet to be opened. */
export interface Origin {
  readonly name: string;
  /** As it stands in the page's `?replay=`. */
  readonly address: string;
  readonly listed?: ListedReplay;
  /** Set for a file that is new to this tab, to be kept once it has opened. */
  readonly blob?: Blob;
  /** Where an exported page opens. */
  readonly moment?: Moment;
  source(): ByteSource | Promise<ByteSource>;
}

export async function openOrigin(origin: Origin): Promise<ReplayFile> {
  const { name, address, listed, blob } = origin;
  const source = await origin.source();
  const replay = await openReplay(source);
  if (blob) keepTabFile(address, blob);
  return { name, source, replay, recording: listed?.recording, onlyInTab: isTabAddress(address) };
}

export function fileOrigin(file: File): Origin {
  return { name: file.name, address: newTabAddress(file.name), blob: file, source: () => blobSource(file) };
}

export function bytesOrigin(bytes: Uint8Array, name: string): Origin {
  return { ...fileOrigin(new File([bytes as BlobPart], name)), source: () => bytesSource(bytes) };
}

export function originAt(address: string, listing: Listing | undefined): Origin {
  if (isTabAddress(address)) return { name: address.replace(/^.*?\//, ''), address, source: () => tabSource(address) };
  const embedded = address === EMBEDDED_ADDRESS ? embeddedOrigin() : undefined;
  if (embedded) return embedded;
  const listed = listing && findListed(listing, address);
  const name = listed?.name ?? address.replace(/\?.*=.*/, '').replace(/.*\//, '');
  return { name, address, listed, source: () => servedSource(address, listed) };
}

async function tabSource(address: string): Promise<ByteSource> {
  const blob = await findTabFile(address);
  if (!blob) throw new ArenaError('usage', text().forgotten);
  return blobSource(blob);
}

async function servedSource(address: string, listed: ListedReplay | undefined): Promise<ByteSource> {
  if (location.protocol === 'file:') throw new ArenaError('usage', text().onDisk);
  const [url, other] = urlsOf(listed?.url ?? address);
  if (url?.origin !== location.origin) throw new ArenaError('usage', text().elsewhere);
  return httpSource(url).catch(async (error: unknown) => {
    // The server lists a .rpl file that is no replay, but does not hand it out.
    if (listed?.problem && !listed.outcome) throw new ArenaError('not-a-replay', listed.problem);
    if (other?.origin !== location.origin) throw error;
    return httpSource(other).catch(() => Promise.reject(error));
  });
}

/** The replay inside an exported page. */
export function embeddedOrigin(): Origin | undefined {
  const embedded: { replay: string; name?: string; moment?: Moment } | null = JSON.parse(
    document.querySelector('#arena-embedded')?.textContent ?? 'null',
  );
  if (!embedded) return undefined;
  const { replay, name = 'replay.rpl', moment } = embedded;
  const source = () => bytesSource(fromBase64(replay));
  return { name, address: EMBEDDED_ADDRESS, moment, source };
}
