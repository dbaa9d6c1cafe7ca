import { teamColor } from '../../core/palette.ts';
import { formatCount } from '../../core/text.ts';
import { labelOf, type Experiment } from '../experiment.ts';
import type { Highlight } from '../highlights.ts';
import type { Results } from '../results.ts';
import { listedTeams, STRATEGY_TABLE_KEY, strategyTable, teamTable, variantTable, type Table } from '../tables.ts';
import {
  describeBatch,
  describeConduct,
  describeEndings,
  describeFlips,
  describeSeats,
  findingsOf,
} from '../verdicts.ts';
import { teamName } from '../wording.ts';
import type { ReplayLinks } from './replay-links.ts';
import { commandBlock, Markup, markup } from './markup.ts';
import { differencePlot, dot, histogramPlot, placePlot, ratePlot } from './plots.ts';
import { STYLE } from './style.ts';
import { variantPlot } from './variant-plot.ts';

const MOST_SEEDS = 60;
const MOST_HIGHLIGHTS = 100;

/** A single file, which has no script and loads nothing. */
export function resultsPage(experiment: Experiment, results: Results, kept: ReplayLinks): string {
  const findings = findingsOf(results).map(
    ({ headline, evidence, place }) =>
      markup`<strong>${headline}</strong><p>${evidence}</p>${place && paragraph(place)}`,
  );
  const hasVariants = results.variants.length > 1;
  const fates = strategyTable(results, experiment.team);
  const stamps = results.strategies.map(({ name, hash }) => `, ${name} ${hash}`);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${results.name}: arena batch</title>
<style>${new Markup(STYLE)}</style>
<main>
<header><h1>${results.name}</h1><p>${describeBatch(results)}</p></header>
<section class="finding">${findings}${[...describeSeats(results), ...describeConduct(results)].map(paragraph)}</section>
${hasVariants ? variantSection(experiment, results) : teamSection(results)}
${experiment.compare && comparisonSection(experiment, results, kept)}
${spreadSections(results)}
${results.rounds && section('How each strategy fared', tableOf(fates), paragraph(STRATEGY_TABLE_KEY))}
${section('Seeds worth watching', watchList(experiment, results.watch, kept))}
${results.kept > 0 && section('Kept replays', kept.listing())}
<footer><p>Played by arena with rules version ${results.rules}${stamps}.</p></footer>
</main>
</html>
`.text;
}

const paragraph = (text: string) => markup`<p>${text}</p>`;
const section = (title: string, ...body: Markup[]) => markup`<section><h2>${title}</h2>${body}</section>`;

function drawnTeams(results: Results) {
  const teams = listedTeams(results);
  return teams.map((team) => ({
    ...team,
    label: teamName(teams, team.team),
    color: teamColor(team),
    value: team.winRate,
  }));
}

function teamSection(results: Results): Markup {
  const drawn = drawnTeams(results);
  const { length } = results.teams;
  const whose = drawn.length < length ? ` of the best ${drawn.length} of ${formatCount(length)} teams` : '';
  return section(`Win rates${whose}, with 95% intervals`, ratePlot(drawn), tableOf(teamTable(results)));
}

function variantSection(experiment: Experiment, results: Results): Markup {
  const { sweeps, compare, team } = experiment;
  const whose = sweeps.length === 1 && !compare ? '' : ` of ${teamName(results.teams, team)}`;
  const by = sweeps.length > 0 ? ` by ${sweeps.map(({ path }) => path).join(' and ')}` : '';
  return section(`Win rates${whose}${by}`, variantPlot(experiment, results), tableOf(variantTable(results, team)));
}

function comparisonSection(experiment: Experiment, results: Results, kept: ReplayLinks): Markup {
  const { comparisons } = results;
  const estimates = comparisons.map((comparison) => {
    const { point } = experiment.variants[comparison.variants[0]];
    const label = labelOf({ point }) || `${comparison.new} against ${comparison.old}`;
    return { ...comparison, label, color: 'var(--accent)', value: comparison.difference };
  });
  const flips = estimates.flatMap((estimate) =>
    describeFlips(results, estimate, MOST_SEEDS).map((line) =>
      estimates.length > 1 ? `${estimate.label}: ${line}` : line,
    ),
  );
  const examples = comparisons.flatMap(({ watch }) => watch);
  const title = 'The paired difference in points, with its 95% interval';
  return section(title, differencePlot(estimates), ...flips.map(paragraph), watchList(experiment, examples, kept));
}

function spreadSections(results: Results): Markup {
  if (!results.rounds) return paragraph(describeEndings(results));
  const scope = results.variants.length > 1 ? ', all variants' : '';
  const key = paragraph('Each bar is split by how often the team took each place. Its mean place stands beside it.');
  return markup`<div class="pair">
${section(`Match length in rounds${scope}`, histogramPlot(results.rounds), paragraph(describeEndings(results)))}
${section(`Finishing places${scope}`, placePlot(drawnTeams(results)), key)}</div>`;
}

function watchList({ variants }: Experiment, highlights: readonly Highlight[], kept: ReplayLinks): Markup {
  const items = highlights.slice(0, MOST_HIGHLIGHTS).map(({ reason, seed, variant, swapped, note, command }) => {
    const label = variants.length > 1 ? `, ${labelOf(variants[variant])}` : '';
    const link = kept.linkTo({ seed: Number(seed), variant, swapped });
    return markup`<li><b>${reason}</b><span>Seed ${seed}${label}${swapped && ', swapped'}: ${note}${link && [' · ', link]}</span>${commandBlock(command)}</li>`;
  });
  const unlisted = highlights.length - items.length;
  return markup`${items.length > 0 && markup`<ul class="watch">${items}</ul>`}
${unlisted > 0 && paragraph(`The JSON results list ${formatCount(unlisted)} more.`)}`;
}

function tableOf<Row>({ columns, rows }: Table<Row>): Markup {
  const titles = columns.map(({ title, align }) => markup`<th class="${align}">${title}</th>`);
  const cellsOf = (row: Row) =>
    columns.map(
      ({ title, cell, align, teamOf }) =>
        markup`<td class="${align}" data-title="${title}">${teamOf && dot(teamColor(teamOf(row)))}${cell(row)}</td>`,
    );
  const body = rows.map((row) => markup`<tr>${cellsOf(row)}</tr>`);
  return markup`<div class="scroll" tabindex="0"><table><thead><tr>${titles}</tr></thead><tbody>${body}</tbody></table></div>`;
}
