import { version } from '../../package.json';
import { ArenaError } from '../../packages/core/errors.ts';
import { momentHash, momentWithin, type Moment } from '../../packages/core/moment.ts';
import { gifOf } from '../../packages/exports/gif.ts';
import { checkPageSize, pageWith, replayBytes } from '../../packages/exports/page.ts';
import { pngOf } from '../../packages/exports/png.ts';
import { rangeWithin } from '../../packages/exports/range.ts';
import { reportOf } from '../../packages/exports/report.ts';
import type { RoundRange } from '../../packages/replay/replay.ts';
import type { ReplayFile } from '../playback/track.ts';
import { takeBreaks } from '../ui/take-breaks.ts';
import { text } from './strings.ts';

/** The menu's settings at the time when a button was pressed. */
export interface Order {
  readonly file: ReplayFile;
  readonly moment: Moment;
  readonly range: RoundRange;
  readonly note: string;
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

export interface Product {
  readonly file: File;
  readonly remarks?: readonly string[];
  readonly markdown?: string;
}

function fileOf(parts: readonly (Uint8Array | string)[], name: string, type: string): File {
  return new File(parts as BlobPart[], name, { type });
}

function stemOf({ name }: ReplayFile): string {
  return name.replace(/(\.(rpl|zip|part))+$/i, '') || 'replay';
}

function momentName({ file, moment }: Order): string {
  return stemOf(file) + momentHash(moment).replace(/\W/g, '-');
}

function rangeName({ file, range }: Order): string {
  const { from, to } = rangeWithin(file.replay, range);
  const whole = from === file.replay.firstRound && to === file.replay.lastRound;
  return whole ? stemOf(file) : `${stemOf(file)}-rounds-${from}-${to}`;
}

/** An exported page is its own template, since on file:// it can fetch nothing. */
async function standaloneViewer(signal: AbortSignal): Promise<string> {
  if (import.meta.env.MODE === 'standalone') {
    const page = document.documentElement.cloneNode(true) as HTMLElement;
    page.removeAttribute('style');
    return `<!doctype html>\n${page.outerHTML}`;
  }
  const response = await fetch('standalone.html', { signal });
  if (!response.ok) throw new ArenaError('file', text().noViewer);
  return response.text();
}

export const PRODUCTS = {
  async picture(order: Order): Promise<Product> {
    const { file, moment } = order;
    return { file: fileOf([await pngOf(file.replay, { moment })], `${momentName(order)}.png`, 'image/png') };
  },

  async gif(order: Order): Promise<Product> {
    const { file, moment, range, signal, onProgress } = order;
    const remarks = new Set<string>();
    const pieces: Uint8Array[] = [];
    const takeBreak = takeBreaks();
    for await (const piece of gifOf(file.replay, {
      ...range,
      moment,
      onRound: (round) => onProgress((round - range.from) / (range.to - range.from + 1)),
      onThinned: (step) => remarks.add(text().thinned(step)),
      onLost: () => remarks.add(text().gaps),
    })) {
      pieces.push(piece);
      await takeBreak();
      signal.throwIfAborted();
    }
    return { file: fileOf(pieces, `${rangeName(order)}.gif`, 'image/gif'), remarks: [...remarks] };
  },

  async replay(order: Order): Promise<Product> {
    const { file, moment, range, signal } = order;
    const bytes = await replayBytes(file.replay, { ...range, moment: momentWithin(moment, range) }, () =>
      signal.throwIfAborted(),
    );
    return { file: fileOf([bytes], `${rangeName(order)}.rpl`, 'application/octet-stream') };
  },

  async page(order: Order): Promise<Product> {
    const { file, range, signal } = order;
    const moment = momentWithin(order.moment, range);
    const replay = await replayBytes(file.replay, { ...range, moment }, checkPageSize);
    const page = pageWith(await standaloneViewer(signal), { replay, name: file.name, moment });
    return { file: fileOf([page], `${rangeName(order)}.html`, 'text/html') };
  },

  async report(order: Order): Promise<Product> {
    const { file, moment, note, signal } = order;
    const fileName = `${momentName(order)}.zip`;
    const viewer = await standaloneViewer(signal);
    const { zip, markdown } = await reportOf(file.replay, { viewer, fileName, version, moment, note });
    return { file: fileOf([zip], fileName, 'application/zip'), markdown };
  },
};

export type ProductName = keyof typeof PRODUCTS;
