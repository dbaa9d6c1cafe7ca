import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { distPath } from '../../host/dist.ts';
import { fileError } from '../../host/file-error.ts';
import { writeOutput } from '../../host/output-file.ts';
import type { SiteContent } from '../results.ts';
import { matchesCsv, standingsCsv } from './csv.ts';
import { entrantPage } from './entrant-page.ts';
import { frontPage } from './front-page.ts';
import { entrantFile, GENERATOR } from './layout.ts';
import { WatchPages, type WriteFile } from './watch-pages.ts';

const PAGE_FOLDERS = ['entrants', 'watch'];
const LICENSES = 'THIRD-PARTY-LICENSES.md';

/** Writes the pages and tables beside `results.json` and the kept replays. The size is that of all these together. */
export async function writeSite(
  folder: string,
  content: SiteContent,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<{ sizeBytes: number }> {
  const { results } = content;
  const written = new Set<string>();
  const write: WriteFile = async (path, contents) => {
    signal?.throwIfAborted();
    await writeOutput(join(folder, path), contents);
    written.add(path);
  };
  try {
    for (const name of PAGE_FOLDERS) await mkdir(join(folder, name), { recursive: true });
    const watchPages = await WatchPages.write(folder, results.matchList, write);
    await write(LICENSES, await readFile(distPath(`viewer/${LICENSES}`), 'utf8'));
    for (const [row, { name }] of results.standings.entries())
      await write(`entrants/${entrantFile(name)}`, entrantPage(content, row, watchPages));
    await write('index.html', frontPage(results));
    await removeOlderPages(folder, written);
    // These come last, as a spreadsheet that has one open may keep it from being replaced.
    await write('standings.csv', standingsCsv(results));
    await write('matches.csv', matchesCsv(results));
    const paths = [...written, 'results.json', ...results.matchList.flatMap(({ replay }) => replay ?? [])];
    const stats = await Promise.all(paths.map((path) => stat(join(folder, path))));
    return { sizeBytes: stats.reduce((sum, { size }) => sum + size, 0) };
  } catch (error) {
    throw fileError(error);
  }
}

/** The page of an entrant who has left may hold its source. A user's own files stay. */
async function removeOlderPages(folder: string, written: ReadonlySet<string>): Promise<void> {
  for (const name of PAGE_FOLDERS) {
    for (const file of await readdir(join(folder, name))) {
      if (written.has(`${name}/${file}`) || !file.endsWith('.html')) continue;
      const path = join(folder, name, file);
      if ((await readFile(path)).includes(GENERATOR)) await rm(path);
    }
  }
}
