import { formatCount } from '../../core/text.ts';
import type { Interval } from '../statistics.ts';
import type { Summary } from '../tally.ts';
import { intervalText, matchesText, percent, points } from '../wording.ts';
import { markup, type Markup } from './markup.ts';

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];
/** Roughly how many characters fit along an axis, on a phone and on a wide screen. */
const AXIS_CHARACTERS = { narrow: 36, wide: 110 };
/** In percent. Text stays readable on a tint up to this strong. */
export const STRONGEST_TINT = 65;
/** On a phone, the numbers of narrower parts of a bar would run together. */
const NARROWEST_LABELLED_SHARE = 0.06;

export interface Estimate extends Interval {
  readonly label: string;
  readonly color: string;
  readonly value: number;
}

/** Win rates as bars from 0 to 100%, each with its interval. */
export function ratePlot(estimates: readonly Estimate[], describe: Scale['describe'] = intervalText): Markup {
  const bar = ({ value }: Estimate) => markup`<i class="bar" style="width:${value * 100}%"></i>`;
  const ticks = QUARTERS.map((share) => `${share * 100}%`);
  return intervalPlot(estimates, { shareOf: (rate) => rate, behind: bar, format: percent, describe, ticks });
}

/** Differences of win rates around a line at zero. */
export function differencePlot(estimates: readonly Estimate[]): Markup {
  const furthest = Math.max(...estimates.flatMap(({ low, value, high }) => [-low, Math.abs(value), high]));
  const reach = Math.ceil(furthest * 10) / 10;
  return intervalPlot(estimates, {
    shareOf: (difference) => 0.5 + difference / (2 * reach),
    behind: () => markup`<i class="zero"></i>`,
    format: points,
    describe: (interval) => intervalText(interval, points),
    ticks: QUARTERS.map((share) => points((2 * share - 1) * reach).replace('.0', '')),
  });
}

export interface Scale {
  readonly shareOf: (value: number) => number;
  readonly behind: (estimate: Estimate) => Markup;
  readonly format: (value: number) => string;
  readonly describe: (interval: Interval) => string;
  /** Five, at the quarters. */
  readonly ticks: readonly string[];
}

function intervalPlot(estimates: readonly Estimate[], scale: Scale): Markup {
  const rows = estimates.map(
    (estimate) =>
      markup`<span>${estimate.label}</span>${intervalTrack(estimate, scale)}<b>${scale.format(estimate.value)}</b>`,
  );
  return markup`<div class="plot">${rows}<span></span>${intervalAxis(scale)}</div>`;
}

/** One row of a plot: a dot at the estimate, on a line for its interval. */
export function intervalTrack(estimate: Estimate, { shareOf, behind, describe }: Scale): Markup {
  const [low, value, high] = [estimate.low, estimate.value, estimate.high].map((each) => shareOf(each) * 100);
  return markup`
<div class="track" style="--color:${estimate.color}" title="${describe(estimate)}">
${behind(estimate)}<i class="range" style="left:${low}%;width:${high - low}%"></i><i class="estimate" style="left:${value}%"></i>
</div>`;
}

export function intervalAxis({ ticks }: Scale): Markup {
  const labels = ticks.map((tick, index) => markup`<span style="left:${QUARTERS[index] * 100}%">${tick}</span>`);
  return markup`<div class="axis">${labels}</div>`;
}

/** How often each team took each place. The better the place, the stronger the tint. */
export function placePlot(teams: readonly (Summary['teams'][number] & { label: string; color: string })[]): Markup {
  const rows = teams.map(({ label, color, places, meanPlace }) => {
    const total = places.reduce((sum, { matches }) => sum + matches, 0);
    const parts = places.map(({ place, matches }) => {
      const text = matches / total >= NARROWEST_LABELLED_SHARE && place;
      const style = markup`flex:${matches};--share:${STRONGEST_TINT / place}%`;
      return markup`<span style="${style}" title="Place ${place}: ${matchesText(matches)}">${text}</span>`;
    });
    return markup`<span>${label}</span><div class="stack" style="--color:${color}">${parts}</div><b>${meanPlace.toFixed(2)}</b>`;
  });
  return markup`<div class="plot">${rows}</div>`;
}

export function histogramPlot({ histogram }: NonNullable<Summary['rounds']>): Markup {
  const most = Math.max(...histogram.map(({ matches }) => matches));
  const step = 100 / histogram.length;
  const bars = histogram.map(({ from, to, matches }, bin) => {
    const height = (100 * matches) / most;
    const title = `${from === to ? from : `${from} to ${to}`} rounds: ${matchesText(matches)}`;
    return markup`<rect x="${(bin + 0.07) * step}%" y="${100 - height}%" width="${0.86 * step}%" height="${height}%" rx="2"><title>${title}</title></rect>`;
  });
  const labels = axisLabels(
    histogram.map(({ from }) => formatCount(from)),
    AXIS_CHARACTERS.narrow,
  );
  return markup`<svg height="140" role="img" aria-label="Matches by their number of rounds">
${gridLine(0, formatCount(most))}${gridLine(100, '0')}${bars}${labels}</svg>`;
}

export interface Series {
  readonly label: string;
  readonly color: string;
  /** One for each value on the axis. */
  readonly rates: readonly (Interval & { readonly winRate: number })[];
}

/** Win rates along one swept value, each in the band of its interval. */
export function sweepPlot(values: readonly string[], series: readonly Series[]): Markup {
  const xOf = (index: number) => (100 * (index + 0.5)) / values.length;
  const yOf = (rate: number) => 100 - 100 * rate;
  const pointsOf = (rates: readonly number[]) => rates.map((rate, index) => markup`${xOf(index)},${yOf(rate)} `);
  const lines = series.map(({ label, color, rates }) => {
    const band = [pointsOf(rates.map(({ high }) => high)), pointsOf(rates.map(({ low }) => low)).toReversed()];
    const dots = rates.map(({ winRate }, index) => {
      const title = `${label} at ${values[index]}: ${percent(winRate)}`;
      return markup`<circle cx="${xOf(index)}%" cy="${yOf(winRate)}%" r="4.5"><title>${title}</title></circle>`;
    });
    // Points cannot be percentages, so the band and the line go in a picture that is stretched to fit.
    return markup`<g fill="${color}"><svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points="${band}" opacity=".16"/>
<polyline points="${pointsOf(rates.map(({ winRate }) => winRate))}" fill="none" stroke="${color}" stroke-width="2" vector-effect="non-scaling-stroke"/></svg>${dots}</g>`;
  });
  const labels = Object.entries(AXIS_CHARACTERS).map(
    ([screen, characters]) => markup`<g class="${screen}">${axisLabels(values, characters)}</g>`,
  );
  return markup`<svg height="240" role="img" aria-label="Win rates along the sweep">
${QUARTERS.map((rate) => gridLine(yOf(rate), `${rate * 100}%`))}${lines}${labels}</svg>
<p class="legend">${series.map(({ label, color }) => markup`<span>${dot(color)}${label}</span>`)}</p>`;
}

/** Win rates over a grid, row by row. */
export function heatPlot(
  color: string,
  columns: readonly string[],
  rows: ReadonlyMap<string, readonly number[]>,
): Markup {
  const cell = (rate: number, index: number) =>
    markup`<span style="--share:${rate * STRONGEST_TINT}%"><small>${columns[index]}</small>${percent(rate)}</span>`;
  const body = [...rows].map(([label, rates]) => markup`<b>${label}</b><div>${rates.map(cell)}</div>`);
  return markup`<div class="heat" style="--color:${color}">${body}</div>`;
}

export function dot(color: string): Markup {
  return markup`<span class="dot" style="--color:${color}"></span>`;
}

// The plots are laid out in percentages and never scaled, so that their text has the same size on any screen.
function gridLine(yPercent: number, label: string): Markup {
  return markup`<line x2="100%" y1="${yPercent}%" y2="${yPercent}%"/><text x="-6" y="${yPercent}%" dy="4" text-anchor="end">${label}</text>`;
}

/** Labels evenly spaced values under a plot, leaving out as many as would overlap. */
function axisLabels(values: readonly string[], characters: number): Markup[] {
  const longest = Math.max(...values.map(({ length }) => length));
  const every = Math.ceil((values.length * (longest + 2)) / characters);
  return values.flatMap((value, index) => {
    const x = (100 * (index + 0.5)) / values.length;
    return index % every === 0 ? markup`<text x="${x}%" y="100%" dy="18" text-anchor="middle">${value}</text>` : [];
  });
}
