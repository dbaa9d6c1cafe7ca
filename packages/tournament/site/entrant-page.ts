// An entrant's page: its record, what went wrong, and its source if that was asked for.
import { markup, type Markup } from '../../batch/page/markup.ts';
import { OUT_OF_FUEL } from '../../core/forfeit.ts';
import { formatCount } from '../../core/text.ts';
import type { EntrantReport, FailureSummary, MatchMoment, SiteContent, Standing } from '../results.ts';
import {
  bilingualPage,
  footer,
  factLine,
  linesOf,
  messageBlock,
  nameOf,
  paragraph,
  ratingText,
  section,
} from './layout.ts';
import { MatchLists } from './match-lists.ts';
import type { WatchPages } from './watch-pages.ts';
import type { Words } from './words.ts';

/** The lines shown on either side of one that failed. */
const CONTEXT_LINES = 2;

interface SourceFile {
  readonly name: string;
  readonly lines: readonly string[];
}

/** `row` is the entrant's in the standings. */
export function entrantPage({ results, sources }: SiteContent, row: number, watchPages: WatchPages): string {
  const [standing, report] = [results.standings[row], results.entrants[row]];
  const files = (sources.get(standing.name) ?? []).map(({ name, text }) => ({ name, lines: linesOf(text) }));
  return bilingualPage((words) => {
    const facts = [
      words.rankOf(standing.rank, results.standings.length),
      words.kinds[report.kind],
      report.hash && words.hash(report.hash),
    ];
    const lists = new MatchLists(words, results, row, watchPages);
    return {
      title: `${standing.name} · ${words.tournament}`,
      heading: markup`<a class="back" href="../index.html">← ${words.standings}</a><h1>${nameOf(standing.name)}</h1>${factLine(facts)}`,
      body: markup`${recordOf(words, standing)}
${problemSections(words, report, files, watchPages)}
${lists.replays()}
<div class="pair">${fuelSection(words, report)}${withheldSection(words, report)}</div>
${lists.byOpponent()}
${files.length > 0 && section('source', words.source, files.map(sourceListing))}
${footer(words, results, '../')}`,
    };
  });
}

function recordOf(
  words: Words,
  { rating, low, high, wins, draws, losses, matches, forfeits, limits }: Standing,
): Markup {
  const figure = (title: string, value: string, remark?: string | false) =>
    markup`<div><dt>${title}</dt><dd>${value}${remark && markup`<small>${remark}</small>`}</dd></div>`;
  return markup`<section><dl class="figures">
${figure(words.rating, ratingText(rating), words.interval(ratingText(low), ratingText(high)))}
${figure(words.matches, formatCount(matches), limits > 0 && words.atLimit(limits))}
${figure(words.wins, formatCount(wins))}${figure(words.draws, formatCount(draws))}${figure(words.losses, formatCount(losses))}
${figure(words.forfeits, formatCount(forfeits))}</dl>
${wins + draws + losses > matches && paragraph(words.severalRivals)}</section>`;
}

function problemSections(
  words: Words,
  report: EntrantReport,
  files: readonly SourceFile[],
  watchPages: WatchPages,
): Markup {
  const item = (title: Markup | string, often: string, moment: MatchMoment, ...details: (Markup | undefined)[]) => {
    const address = watchPages.addressOf(moment.match, moment);
    const link = address
      ? markup`<a class="button" href="${address}">${words.watchRound(moment.round)}</a>`
      : markup`<small>${words.notKept(moment.round, moment.match)}</small>`;
    return markup`<li><div><b>${title}</b><small>${often}</small></div>${link}${details}</li>\n`;
  };
  const failure = ({ reason, source, message, count, matches, moment }: FailureSummary) => {
    const isFuel = reason === 'error' && message === OUT_OF_FUEL;
    const title = markup`${isFuel ? words.outOfFuel : words.reasons[reason]}${source && markup` <kbd>${source}</kbd>`}`;
    const said = message && !isFuel ? messageBlock(message) : undefined;
    return item(title, words.timesInMatches(count, matches), moment, said, excerptAt(source, files));
  };
  const problems = [
    ...report.forfeits.map(({ cause, message, matches, moment }) =>
      item(words.causes[cause], words.inMatches(matches), moment, message ? messageBlock(message) : undefined),
    ),
    ...report.errors.map(failure),
  ];
  const failed = report.failedActions.map(failure);
  return section(
    'problems',
    words.wentWrong,
    problems.length > 0
      ? markup`<ul class="problems grave">${problems}</ul>`
      : markup`<p class="fine">${words.nothingWrong}</p>`,
    failed.length > 0 &&
      markup`<h3>${words.failedActions}</h3><p class="hint">${words.ofTurns(report.turns)}</p><ul class="problems">${failed}</ul>`,
  );
}

/** `place` is as in `bot.ts:12`. */
function excerptAt(place: string | undefined, files: readonly SourceFile[]): Markup | undefined {
  const [, name, number] = /^(.+?):(\d+)(?::\d+)?$/.exec(place ?? '') ?? [];
  const lines = files.find((file) => file.name === name)?.lines;
  if (!lines) return undefined;
  const first = Math.max(1, Number(number) - CONTEXT_LINES);
  return numberedLines(lines.slice(first - 1, Number(number) + CONTEXT_LINES), first, Number(number));
}

function numberedLines(lines: readonly string[], first: number, marked?: number): Markup {
  const rows = lines.map((line, index) =>
    first + index === marked ? markup`<mark>${line}\n</mark>` : markup`<span>${line}\n</span>`,
  );
  return markup`<pre tabindex="0" style="counter-reset:line ${first - 1}">${rows}</pre>`;
}

function sourceListing({ name, lines }: SourceFile): Markup {
  return markup`<details><summary>${nameOf(name)}</summary>${numberedLines(lines, 1)}</details>`;
}

function fuelSection(words: Words, { fuel }: EntrantReport): Markup | undefined {
  if (!fuel) return undefined;
  const { mean, peakPercent, limit } = fuel;
  const peak = markup`<div class="plot"><span>${words.peakFuel}</span><div class="meter"><i style="width:${peakPercent}%"></i></div>
<b>${peakPercent < 1 ? '<1' : peakPercent}%</b></div>`;
  return section('fuel', words.fuel, peak, paragraph(words.fuelKey(Math.round(mean), limit)));
}

function withheldSection(words: Words, { withheldAbilities }: EntrantReport): Markup | undefined {
  if (withheldAbilities.length === 0) return undefined;
  const names = withheldAbilities.map((name) => markup`<kbd>${name}</kbd> `);
  return section('withheld', words.withheld, markup`<div>${names}</div>`, paragraph(words.withheldKey));
}
