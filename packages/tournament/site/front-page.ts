// index.html: the standings, the cross table and the results by map.
import { markup, type Markup } from '../../batch/page/markup.ts';
import { intervalAxis, intervalTrack, ratePlot, type Scale } from '../../batch/page/plots.ts';
import { wilsonInterval } from '../../batch/statistics.ts';
import { percent } from '../../batch/wording.ts';
import { teamColor } from '../../core/palette.ts';
import { formatCount } from '../../core/text.ts';
import type { MapResults, Standing, TournamentResults } from '../results.ts';
import { SPRT_BOUND } from '../sprt.ts';
import { bilingualPage, entrantFile, factLine, footer, joined, mapName, messageBlock, nameOf } from './layout.ts';
import { opponentAnchor, paragraph, ratingText, scoreText, seatName, section, tintOf } from './layout.ts';
import type { Words } from './words.ts';

/** The cross table grows with the square of this. */
const MOST_CROSSED = 60;
/** With more entrants than this, the cross table's headings stand upright, and its cells hold only a percentage. */
const MOST_WIDE_COLUMNS = 9;
const MOST_SEATS = 12;
/** The rating axis has this many equal steps, each a multiple of `AXIS_STEP`. */
const AXIS_STEPS = 4;
const AXIS_STEP = 50;

const pageOf = ({ name }: Standing) => `entrants/${entrantFile(name)}`;
const linkTo = (standing: Standing) => markup`<a href="${pageOf(standing)}">${nameOf(standing.name)}</a>`;

export function frontPage(results: TournamentResults): string {
  const { standings, rejected, matches, seeds, sandbox, opponents } = results;
  return bilingualPage((words) => {
    const facts = [
      words.entrantCount(standings.length),
      words.matchCount(matches),
      words.seeds(seeds),
      opponents !== undefined && words.opponentCap(opponents),
      sandbox ? words.sandboxed : words.trusted,
    ];
    const sections = [verdict, standingsSection, rejectedSection, crossTable, mapSection];
    return {
      title: words.tournament,
      heading: markup`<h1>${words.tournament}</h1>${factLine(facts)}
<nav><a href="#cross-table">${words.crossTable}</a><a href="#maps">${words.byMap}</a>${rejected.length > 0 && markup`<a href="#rejected">${words.rejectedCount(rejected.length)}</a>`}</nav>`,
      body: markup`${sections.map((write) => write(words, results))}${footer(words, results, '')}`,
    };
  });
}

function verdict(words: Words, { sprt, standings }: TournamentResults): Markup | undefined {
  if (!sprt) return undefined;
  const second = standings.find(({ name }) => name !== sprt.first)!.name;
  const evidence = words.sprt(sprt.elo0, sprt.elo1, sprt.pairs, sprt.llr.toFixed(2), SPRT_BOUND.toFixed(2));
  const headline = words.verdicts[sprt.verdict](nameOf(sprt.first), nameOf(second));
  return markup`<section class="finding"><strong>${headline}</strong>${paragraph(evidence)}</section>`;
}

/** The far end of an unbeaten or winless entrant's interval would squeeze all of the others, so it may run off the axis. */
function ratingAxis(standings: readonly Standing[]): { from: number; to: number; step: number } {
  const lowest = Math.min(...standings.map(({ wins, draws, low, rating }) => (wins + draws > 0 ? low : rating)));
  const highest = Math.max(...standings.map(({ losses, draws, high, rating }) => (losses + draws > 0 ? high : rating)));
  let step = AXIS_STEP;
  const stepsTo = (distance: number) => Math.max(1, Math.ceil(distance / step));
  while (stepsTo(-lowest) + stepsTo(highest) > AXIS_STEPS) step += AXIS_STEP;
  const from = -stepsTo(-lowest) * step;
  return { from, to: from + AXIS_STEPS * step, step };
}

function standingsSection(words: Words, { standings, matchList }: TournamentResults): Markup {
  const { from, to, step } = ratingAxis(standings);
  const shareOf = (rating: number) => Math.min(1, Math.max(0, (rating - from) / (to - from)));
  const scale: Scale = {
    shareOf,
    behind: () => markup`<i class="zero" style="left:${shareOf(0) * 100}%"></i>`,
    format: ratingText,
    describe: ({ low, high }) => words.interval(ratingText(low), ratingText(high)),
    ticks: Array.from({ length: AXIS_STEPS + 1 }, (_, index) => ratingText(from + index * step)),
  };
  const rows = standings.map((standing) => {
    const { name, rank, rating, wins, draws, losses, forfeits, tiedWithNext } = standing;
    const estimate = { ...standing, label: name, value: rating, color: `var(--${rating < 0 ? 'loss' : 'accent'})` };
    const forfeited = forfeits > 0 && markup`<em>${words.forfeitCount(forfeits)}</em>`;
    return markup`<tr><td class="rank"><b class="rank-${rank}">${rank}</b>${tiedWithNext && markup`<abbr class="tie" title="${words.tied}">≈</abbr>`}</td>
<th scope="row">${linkTo(standing)} <small><span class="phone">${scoreText(standing)} </span>${forfeited}</small></th>
<td class="right"><b>${ratingText(rating)}</b></td><td class="interval${standing.low < from && ' open-low'}${standing.high > to && ' open-high'}">${intervalTrack(estimate, scale)}<span class="unseen">${scale.describe(standing)}</span></td>
${[wins, draws, losses].map((count) => markup`<td class="right desk">${formatCount(count)}</td>`)}</tr>\n`;
  });
  const hasSeveralRivals = matchList.some(({ seats }) => seats.filter(({ entrant }) => entrant !== null).length > 2);
  return section(
    'standings',
    words.standings,
    markup`<p class="hint">${words.standingsHint}</p><table class="standings"><thead><tr>
<th><span class="unseen">${words.rank}</span></th><th>${words.entrant}</th><th class="right">${words.rating}</th>
<th class="interval"><span class="unseen">${words.intervalTitle}</span><div aria-hidden="true">${intervalAxis(scale)}</div></th>
${[words.wins, words.draws, words.losses].map((title) => markup`<th class="right desk">${title}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`,
    paragraph(words.ratingKey),
    standings.some(({ low, high }) => low < from || high > to) && paragraph(words.openInterval),
    standings.some(({ tiedWithNext }) => tiedWithNext) && paragraph(markup`<span class="tie">≈</span> ${words.tied}`),
    hasSeveralRivals && paragraph(words.severalRivals),
  );
}

function rejectedSection(words: Words, { rejected }: TournamentResults): Markup | undefined {
  if (rejected.length === 0) return undefined;
  const items = rejected.map(
    ({ name, message }) => markup`<li><div><b>${nameOf(name)}</b></div>${messageBlock(message)}</li>`,
  );
  return section('rejected', words.rejected, markup`<ul class="problems">${items}</ul>`);
}

function crossTable(words: Words, { standings, crossTable: scores }: TournamentResults): Markup {
  const shown = standings.slice(0, MOST_CROSSED);
  const isWide = shown.length <= MOST_WIDE_COLUMNS;
  const rows = shown.map((standing, row) => {
    const page = pageOf(standing);
    const cells = shown.map((rival, column) => {
      const score = scores[row][column];
      const tint = score && tintOf(score);
      if (!tint) return markup`<td class="${row === column ? 'self' : 'unmet'}"></td>`;
      return markup`<td style="${tint.style}"><a href="${page}#${opponentAnchor(column)}" title="${rival.name}: ${scoreText(score)}">${tint.percent}${isWide && markup`<span class="desk">%</span> <small>${scoreText(score)}</small>`}</a></td>`;
    });
    return markup`<tr><th scope="row">${linkTo(standing)}</th>${cells}</tr>\n`;
  });
  const titles = shown.map(({ name }) => markup`<th scope="col">${nameOf(name)}</th>`);
  return section(
    'cross-table',
    words.crossTable,
    markup`<p class="hint">${words.crossKey}</p><div class="scroll" tabindex="0"><table class="tinted cross${isWide && ' roomy'}">
<thead><tr><td></td>${titles}</tr></thead><tbody>${rows}</tbody></table></div>`,
    shown.length < standings.length && paragraph(words.crossLimit(shown.length)),
  );
}

function mapSection(words: Words, results: TournamentResults): Markup {
  return section(
    'maps',
    words.byMap,
    markup`<div class="pair maps">${results.maps.map((map) => seatPlot(words, map))}</div>`,
    // With one map this table would repeat the standings.
    results.maps.length > 1 && mapTable(words, results),
  );
}

function seatPlot(words: Words, map: MapResults): Markup {
  const { matches, limits, seats, seatMattersMore } = map;
  const shown = seats.length > MOST_SEATS ? seats.toSorted((a, b) => b.wins - a.wins).slice(0, MOST_SEATS) : seats;
  const estimates = shown.map(({ team, name, wins }) => ({
    ...wilsonInterval(wins, matches),
    label: seatName(words, { team, name }),
    color: teamColor({ team }),
    value: wins / Math.max(1, matches),
  }));
  return markup`<div><h3>${nameOf(mapName(words, map))}</h3>
<p class="hint">${joined([words.winsBySeat, words.matchCount(matches), limits > 0 && words.atLimit(limits)])}</p>
${ratePlot(estimates, ({ low, high }) => words.interval(percent(low), percent(high)))}
${shown.length < seats.length && paragraph(words.seatLimit(shown.length))}
${seatMattersMore && markup`<p class="warning">${words.seatMattersMore}</p>`}</div>`;
}

function mapTable(words: Words, { standings, maps }: TournamentResults): Markup {
  const rows = standings.map((standing, row) => {
    const cells = maps.map(({ scores }) => {
      const tint = tintOf(scores[row]);
      return tint
        ? markup`<td style="${tint.style}"><b>${tint.percent}%</b> <small>${scoreText(scores[row])}</small></td>`
        : markup`<td class="unmet"></td>`;
    });
    return markup`<tr><th scope="row">${linkTo(standing)}</th>${cells}</tr>\n`;
  });
  const titles = maps.map((map) => markup`<th scope="col">${nameOf(mapName(words, map))}</th>`);
  return markup`<div class="scroll" tabindex="0"><table class="tinted by-map"><thead><tr><td></td>${titles}</tr></thead>
<tbody>${rows}</tbody></table></div>${paragraph(words.byMapKey)}`;
}
