import { dirname, isAbsolute, relative, sep } from 'node:path';
import { arenaCommand } from '../../core/shell.ts';
import { countOf, formatCount } from '../../core/text.ts';
import { contenderOf, keptFile, replayName, sharablePath, shownPath, type Experiment } from '../experiment.ts';
import type { MatchRecord } from '../match-record.ts';
import type { MatchKey } from '../input.ts';
import { teamName } from '../wording.ts';
import { commandBlock, markup, type Markup } from './markup.ts';

const MOST_LISTED = 120;

/** The page's links to the replays that a batch kept. */
export class ReplayLinks {
  readonly #names = new Set<string>();
  readonly #listed: MatchRecord[] = [];

  constructor(
    private readonly experiment: Experiment,
    records: Iterable<MatchRecord>,
    private readonly pageFile: string,
  ) {
    if (!experiment.input.keep) return;
    for (const record of records) {
      if (!record.kept) continue;
      this.#names.add(replayName(experiment, record));
      if (this.#listed.length < MOST_LISTED) this.#listed.push(record);
    }
  }

  /** Undefined if the match was not kept. It is plain text if a link would reveal an absolute path. */
  linkTo(match: MatchKey): Markup | undefined {
    const name = replayName(this.experiment, match);
    if (!this.#names.has(name)) return undefined;
    const [folder, file] = [dirname(this.pageFile), keptFile(this.experiment, match)];
    const path = isAbsolute(folder) || isAbsolute(file) ? sharablePath(folder, file) : relative(folder, file);
    if (path === undefined) return markup`${name}`;
    return markup`<a href="${path.split(sep).map(encodeURIComponent).join('/')}" download>${name}</a>`;
  }

  listing(): Markup {
    const { experiment } = this;
    const view = (path: string) => arenaCommand('view', shownPath(experiment, path).replace(/^-/, './-') || '.');
    const items = this.#listed.map((record) => {
      const { winner, outcome, variant, rounds } = record;
      const { contenders } = experiment.variants[variant];
      const ending =
        winner === null ? ENDINGS[outcome] : `${teamName(contenders, contenderOf(experiment, record, winner))} won`;
      return markup`<li>${this.linkTo(record)}<span>${ending}, ${countOf(rounds, 'round')}</span></li>`;
    });
    const unlisted = this.#names.size - items.length;
    return markup`<p>To watch one, run this in the folder where the batch ran. Or save a replay from the list, and drop it on the viewer.</p>
${commandBlock(view(keptFile(experiment, this.#listed[0])))}
<ul class="replays">${items}</ul>
${unlisted > 0 && markup`<p>There are ${formatCount(unlisted)} more. This lists them all:</p>${commandBlock(view(experiment.keepFolder!))}`}`;
  }
}

const ENDINGS = { win: 'Won', draw: 'A draw', limit: 'Hit the round limit', stopped: 'Stopped' };
