import type { Session } from '../app/session.ts';
import type { ReplayFile } from '../playback/track.ts';

/** An exported page leaves the editor and the engine out. */
export const HAS_ENGINE = import.meta.env.MODE !== 'standalone';

export function isScenarioFile({ name }: File): boolean {
  return HAS_ENGINE && /\.(ya?ml|jsonc?)$/i.test(name);
}

/** Where the tab's storage keeps the what-if of a replay. */
export function whatIfKey({ name, source }: ReplayFile): string {
  return `arena.what-if:${source.sizeBytes}:${name}`;
}

/** Fetches the editor's code the first time. With a file, starts from that. */
export async function loadEditor(session: Session, file?: File): Promise<void> {
  // Not `HAS_ENGINE`: only this form lets the bundler drop the import.
  if (import.meta.env.MODE === 'standalone') return;
  await session.loadPart('arena', async () => {
    const { openScenario } = await import('./arena-editor.ts');
    if (file) await openScenario(file);
  });
}
