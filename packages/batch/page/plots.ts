import { formatCount } from '../../core/text.ts';
import type { Interval } from '../statistics.ts';
import type { Summary } from '../tally.ts';
import { matchesText, percent, points } from '../wording.ts';
import { markup, type Markup } from './markup.ts';

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];
const MOST_AXIS_LABELS = 10;
/** In percent. Text stays readable on a tint up to this strong. */
const STRONGEST_TINT = 65;

export interface Estimate extends Interval {
  readonly label: string;
  readonly color: string;
  readonly value: number;
}

/** Win rates as bars from 0 to 100%, each with its interval. */
export function ratePlot(estimates: readonly Estimate[]): Markup {
  const bar = ({ value }: Estimate) => markup`<i class="bar" style="width:${value * 100}%"></i>`;
  const ticks = QUARTERS.map((share) => `${share * 100}%`);
  return intervalPlot(estimates, { shareOf: (rate) => rate, behind: bar, format: percent, ticks });
}

/** Differences of win rates around a line at zero. */
export function differencePlot(estimates: readonly Estimate[]): Markup {
  const furthest = Math.max(...estimates.flatMap(({ low, value, high }) => [-low, Math.abs(value), high]));
  const reach = Math.ceil(furthest * 10) / 10;
  return intervalPlot(estimates, {
    shareOf: (difference) => 0.5 + difference / (2 * reach),
    behind: () => markup`<i class="zero"></i>`,
    format: points,
    ticks: QUARTERS.map((share) => points((2 * share - 1) * reach).replace('.0', '')),
  });
}

interface Scale {
  readonly shareOf: (value: number) => number;
  readonly behind: (estimate: Estimate) => Markup;
  readonly format: (value: number) => string;
  readonly ticks: readonly string[];
}

function intervalPlot(estimates: readonly Estimate[], { shareOf, behind, format, ticks }: Scale): Markup {
  const rows = estimates.map((estimate) => {
    const [low, value, high] = [estimate.low, estimate.value, estimate.high].map((each) => shareOf(each) * 100);
    return markup`<span>${estimate.label}</span>
<div class="track" style="--color:${estimate.color}" title="${format(estimate.low)} to ${format(estimate.high)}">
${behind(estimate)}<i class="range" style="left:${low}%;width:${high - low}%"></i><i class="estimate" style="left:${value}%"></i>
</div><b>${format(estimate.value)}</b>`;
  });
  const axis = ticks.map((tick, index) => markup`<span style="left:${QUARTERS[index] * 100}%">${tick}</span>`);
  return markup`<div class="plot">${rows}<span></span><div class="axis">${axis}</div></div>`;
}

/** How often each team took each place. The better the place, the stronger the tint. */
export function placePlot(teams: readonly (Summary['teams'][number] & { label: string; color: string })[]): Markup {
  const rows = teams.map(({ label, color, places, meanPlace }) => {
    const parts = places.map(({ place, matches }) => {
      const style = markup`flex:${matches};--share:${STRONGEST_TINT / place}%`;
      return markup`<span style="${style}" title="Place ${place}: ${matchesText(matches)}">${place}</span>`;
    });
    return markup`<span>${label}</span><div class="stack" style="--color:${color}">${parts}</div><b>${meanPlace.toFixed(2)}</b>`;
  });
  return markup`<div class="plot">${rows}</div>`;
}

export function histogramPlot({ histogram }: NonNullable<Summary['rounds']>): Markup {
  const [width, height, left, top, base] = [460, 170, 44, 8, 148];
  const most = Math.max(...histogram.map(({ matches }) => matches));
  const step = (width - left - 10) / histogram.length;
  const labelEvery = Math.ceil(histogram.length / 6);
  const bars = histogram.map(({ from, to, matches }, bin) => {
    const [x, tall] = [left + bin * step, ((base - top) * matches) / most];
    const title = `${from === to ? from : `${from} to ${to}`} rounds: ${matchesText(matches)}`;
    const label = markup`<text x="${x + step / 2}" y="${base + 17}" text-anchor="middle">${formatCount(from)}</text>`;
    return markup`<rect x="${x + 1}" y="${base - tall}" width="${step - 2}" height="${tall}" rx="2"><title>${title}</title></rect>
${bin % labelEvery === 0 && label}`;
  });
  return markup`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="Matches by their number of rounds">
${gridLine(left, width, top, formatCount(most))}${gridLine(left, width, base, '0')}${bars}</svg>`;
}

export interface Series {
  readonly label: string;
  readonly color: string;
  /** One for each value on the axis. */
  readonly rates: readonly (Interval & { readonly winRate: number })[];
}

/** Win rates along one swept value, each in the band of its interval. */
export function sweepPlot(values: readonly string[], series: readonly Series[]): Markup {
  const [width, height, left, top, base] = [960, 300, 48, 10, 272];
  const xOf = (index: number) => left + ((width - left) * (index + 0.5)) / values.length;
  const yOf = (rate: number) => base - (base - top) * rate;
  const pointsOf = (rates: readonly number[]) => rates.map((rate, index) => markup`${xOf(index)},${yOf(rate)} `);
  const lines = series.map(({ label, color, rates }) => {
    const band = [pointsOf(rates.map(({ high }) => high)), pointsOf(rates.map(({ low }) => low)).toReversed()];
    const dots = rates.map(({ winRate }, index) => {
      const title = `${label} at ${values[index]}: ${percent(winRate)}`;
      return markup`<circle cx="${xOf(index)}" cy="${yOf(winRate)}" r="4.5"><title>${title}</title></circle>`;
    });
    return markup`<g fill="${color}"><polygon points="${band}" opacity=".16"/>
<polyline points="${pointsOf(rates.map(({ winRate }) => winRate))}" fill="none" stroke="${color}" stroke-width="2"/>${dots}</g>`;
  });
  const labelEvery = Math.ceil(values.length / MOST_AXIS_LABELS);
  const labels = values.map(
    (value, index) =>
      index % labelEvery === 0 && markup`<text x="${xOf(index)}" y="${base + 22}" text-anchor="middle">${value}</text>`,
  );
  return markup`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="Win rates along the sweep">
${QUARTERS.map((rate) => gridLine(left, width, yOf(rate), `${rate * 100}%`))}${lines}${labels}</svg>
<p class="legend">${series.map(({ label, color }) => markup`<span>${dot(color)}${label}</span>`)}</p>`;
}

/** Win rates over a grid, row by row. */
export function heatPlot(
  color: string,
  columns: readonly string[],
  rows: ReadonlyMap<string, readonly number[]>,
): Markup {
  const cell = (rate: number) => markup`<td style="--share:${rate * STRONGEST_TINT}%">${percent(rate)}</td>`;
  return markup`<div class="scroll" tabindex="0"><table class="heat" style="--color:${color}">
<tr><th>With</th>${columns.map((title) => markup`<th>${title}</th>`)}</tr>
${[...rows].map(([label, rates]) => markup`<tr><td>${label}</td>${rates.map(cell)}</tr>`)}</table></div>`;
}

export function dot(color: string): Markup {
  return markup`<span class="dot" style="--color:${color}"></span>`;
}

function gridLine(left: number, right: number, y: number, label: string): Markup {
  return markup`<line x1="${left}" x2="${right}" y1="${y}" y2="${y}"/><text x="${left - 6}" y="${y + 4}" text-anchor="end">${label}</text>`;
}
