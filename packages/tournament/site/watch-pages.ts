// A page for each kept replay. It is the viewer's exported page, but all of them share one copy of the viewer's code.
// A page on disk may not fetch a replay, so each holds its own.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { momentHash, unitSelection } from '../../core/moment.ts';
import { slotOf } from '../../core/units.ts';
import { walkRound } from '../../core/round-events.ts';
import { cloneFrame } from '../../core/frame.ts';
import { MAX_PAGE_REPLAY_BYTES, pageWith } from '../../exports/page.ts';
import { readStandaloneViewer } from '../../host/dist.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import type { MatchMoment, TournamentMatch } from '../results.ts';
import { GENERATOR } from './layout.ts';

const VIEWER_SCRIPT = /<script type="module">(.*)<\/script>/s;

type RoundAndUnit = Pick<MatchMoment, 'round' | 'unit'>;

/** Takes a file's path within the site. */
export type WriteFile = (path: string, contents: string) => Promise<void>;

export class WatchPages {
  /** By match. `path` leads from the site's folder to the page, or to a replay that is too large for one. */
  readonly #kept = new Map<string, { path: string; firstDeaths?: ReadonlyMap<number, RoundAndUnit> }>();

  static async write(folder: string, matches: readonly TournamentMatch[], write: WriteFile): Promise<WatchPages> {
    const pages = new WatchPages();
    const { page, loader } = splitViewer(await readStandaloneViewer());
    await write('viewer.js', loader);
    for (const match of matches) {
      if (match.replay === undefined) continue;
      const replay = await readFile(join(folder, match.replay));
      if (replay.length > MAX_PAGE_REPLAY_BYTES) {
        pages.#kept.set(match.id, { path: match.replay });
        continue;
      }
      const path = `watch/${match.id}.html`;
      await write(path, pageWith(page, { replay, name: `${titleOf(match)}.rpl` }));
      pages.#kept.set(match.id, { path, firstDeaths: await firstDeathsIn(replay) });
    }
    return pages;
  }

  /** From an entrant's page. Undefined if the match is not kept. */
  addressOf(match: string, at?: RoundAndUnit): string | undefined {
    const path = this.#kept.get(match)?.path;
    return path && `../${path}${momentHash({ round: at?.round, selection: unitSelection(at?.unit) })}`;
  }

  firstDeath(match: string, team: number): RoundAndUnit | undefined {
    return this.#kept.get(match)?.firstDeaths?.get(team);
  }
}

/**
 * Browsers load no module from a file:// address, so a plain script puts the viewer's module back into the page. The
 * page is then the exported one again, which its Share menu needs, and the hash in its content policy still holds.
 */
function splitViewer(standalone: string): { page: string; loader: string } {
  const [element, code] = VIEWER_SCRIPT.exec(standalone)!;
  const page = standalone
    .replace(element, '<script defer src="../viewer.js"></script>')
    .replace('script-src ', "script-src 'self' file: ")
    .replace('<title>', `${GENERATOR}<title>`);
  const module = JSON.stringify({ type: 'module', textContent: code });
  return {
    page,
    loader: `document.currentScript.replaceWith(Object.assign(document.createElement('script'), ${module}));\n`,
  };
}

function titleOf({ id, seats }: TournamentMatch): string {
  const names = seats.flatMap(({ entrant }) => entrant ?? []);
  return names.length === 2 ? names.join(' vs ') : id;
}

/** By team. */
async function firstDeathsIn(bytes: Uint8Array): Promise<Map<number, RoundAndUnit>> {
  const replay = await openReplay(bytesSource(bytes));
  const deaths = new Map<number, RoundAndUnit>();
  for await (const { before, round } of replay.transitions()) {
    const frame = cloneFrame(replay.stage, before);
    for (const event of walkRound(replay.stage, frame, round)) {
      if (event.type !== 'death') continue;
      const team = frame.units.team[slotOf(frame.units, event.unit)];
      if (!deaths.has(team)) deaths.set(team, { round: round.number, unit: event.unit });
    }
    if (deaths.size === replay.stage.teams.length) break;
  }
  return deaths;
}
