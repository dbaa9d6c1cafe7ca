// All that the viewer's first load knows of the workshop.
import type { Session } from '../app/session.ts';
import { HAS_ENGINE } from '../editor/load-editor.ts';
import type { ReplayFile } from '../playback/track.ts';

/** What follows it in an address is a bot with its scenario. */
export const LINK_PREFIX = '#bot=';

export function isBotFile({ name }: File): boolean {
  return HAS_ENGINE && /\.([cm]?[jt]s|py)$/i.test(name);
}

/** Whether it came in a zip, and was played by users' bots. */
export function mayHoldBots({ source, replay }: ReplayFile): boolean {
  return source.sizeBytes > replay.source.sizeBytes && replay.header.strategies.length > 0;
}

/** Fetches the workshop's code the first time. With a file, starts from that. */
export async function loadWorkshop(session: Session, file?: File): Promise<void> {
  // Not `HAS_ENGINE`: only this form lets the bundler drop the import.
  if (import.meta.env.MODE === 'standalone') return;
  await session.loadPart('arena', async () => {
    const { openBotFile } = await import('./arena-workshop.ts');
    if (file) await openBotFile(file);
  });
}

/** Opens the workshop if the report holds the source of its bots. */
export async function offerReportBots(session: Session, file: ReplayFile): Promise<void> {
  if (import.meta.env.MODE === 'standalone') return;
  await session.loadPart(file.name, async () => {
    const { botsInReport } = await import('../../packages/tools/report-sources.ts');
    const bots = await botsInReport(file.source, file.replay.header.strategies, file.name);
    if (bots.length > 0 && session.playback?.files.includes(file)) session.setWorkshop(true, { file, bots });
  });
}
