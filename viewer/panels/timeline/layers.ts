import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Stage } from '../../../packages/core/stage.ts';
import { formatCount } from '../../../packages/core/text.ts';
import type { RoundRange, TimelineMark } from '../../../packages/replay/replay.ts';
import { numberText, Voice } from '../../../packages/words/voice.ts';
import type { Playback } from '../../playback/playback.ts';
import { clamp } from '../../ui/clamp.ts';
import { icon, type IconName } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { chartOf, clusterMarks, metricAt, sampleAt, type Metric, type Samples } from '../models/chart.ts';
import { contains, percentOf, ticksOf } from '../models/scale.ts';
import type { UnitLife } from '../models/unit-life.ts';
import { teamStyle } from '../parts.ts';
import { text } from './strings.ts';

const TICK_SPACING_PX = 70;
const MARK_SPACING_PX = 24;
const TEAMS_IN_TIP = 6;
const MARKS_IN_LABEL = 4;

/** The rarest first. A cluster of marks shows the icon of its rarest. */
export const MARK_ICONS: Record<TimelineMark['type'], IconName> = {
  fork: 'edit',
  'first-blood': 'drop',
  'strategy-error': 'warning',
  elimination: 'skull',
  rewind: 'rewind',
};

export const MARK_TYPES = Object.keys(MARK_ICONS) as TimelineMark['type'][];

/** Shown over a mark on a hover, a tap or the keyboard's focus. It leans inwards, so as to stay on screen. */
function markName(view: RoundRange, round: number, lines: readonly string[]): TemplateResult {
  return html`<span class="name floating" .style=${`translate: ${-percentOf(view, round)}%`}
    >${lines.join('\n')}</span
  >`;
}

export function placedAt(view: RoundRange, round: number): string {
  return `left: ${percentOf(view, round)}%`;
}

export function placedOver(view: RoundRange, { from, to }: RoundRange): string {
  const [left, right] = [from, to].map((round) => clamp(percentOf(view, round), 0, 100));
  return `left: ${left}%; width: ${right - left}%`;
}

export function chartLayer(stage: Stage, samples: Samples, metric: Metric, view: RoundRange): TemplateResult {
  const { top, isStacked, shapes } = chartOf(samples, metric, view);
  const isPartial = shapes.length < stage.teams.length;
  const drawn = shapes.map(({ team, line, area }) => {
    const band = svg`<path class="band" d=${area} />`;
    const curve = svg`${metric === 'kd' ? nothing : svg`<path class="area" d=${area} />`}<path class="line" d=${line} />`;
    return svg`<g .style=${teamStyle(stage, team)}>${isStacked ? band : curve}</g>`;
  });
  return html`<svg class="chart" viewBox="0 -6 100 107" preserveAspectRatio="none">${drawn}</svg>
    <span class="top"
      >${isPartial ? text().someTeams(shapes.length, formatCount(stage.teams.length)) : ''}${formatValue(top)}</span
    >`;
}

function formatValue(value: number): string {
  return Number.isInteger(value) ? formatCount(value) : numberText(value);
}

export function axisLayer(view: RoundRange, widthPx: number): TemplateResult[] {
  return ticksOf(view, Math.max(2, widthPx / TICK_SPACING_PX)).map((round) => {
    const place = `${placedAt(view, round)}; --shift: ${round === view.to ? -100 : -50}%`;
    return html`<span class="tick" .style=${place}><span>${formatCount(round)}</span></span>`;
  });
}

function markLabel(voice: Voice, { type, round, team, unit }: TimelineMark): string {
  const who = type === 'elimination' ? team !== undefined && voice.team(team) : unit !== undefined && voice.unit(unit);
  return [text().atRound(formatCount(round)), text().marks[type], who].filter(Boolean).join(' · ');
}

export function markLayer(playback: Playback, marks: readonly TimelineMark[], view: RoundRange, widthPx: number) {
  const voice = new Voice(playback.stage, preferences.language);
  return clusterMarks(marks, view, widthPx / MARK_SPACING_PX).map((cluster) => {
    const type = MARK_TYPES.find((rare) => cluster.some((mark) => mark.type === rare))!;
    const lines = cluster.slice(0, MARKS_IN_LABEL).map((mark) => markLabel(voice, mark));
    if (cluster.length > lines.length) lines.push(text().more(cluster.length - lines.length));
    // Each further click goes on through the cluster.
    const visit = () => {
      const isWithin = playback.round >= cluster[0].round;
      const { round, unit } = (isWithin && cluster.find((mark) => mark.round > playback.round)) || cluster[0];
      playback.pause();
      if (unit !== undefined) playback.selectUnit(unit);
      return playback.seek(round);
    };
    return html`<button
      class="mark ${type} ${cluster.length > 1 ? 'many' : ''}"
      aria-label=${lines.join('; ')}
      .style=${`${placedAt(view, cluster[0].round)}; ${teamStyle(playback.stage, cluster.find((mark) => mark.type === type)?.team)}`}
      @click=${visit}
    >
      ${icon(MARK_ICONS[type])}${markName(view, cluster[0].round, lines)}
    </button>`;
  });
}

/** The selected unit's life as a bar, with a button at its end. */
export function lifeLayer(playback: Playback, life: UnitLife | undefined, view: RoundRange) {
  const [first] = life?.snapshots ?? [];
  if (!life?.span || !first) return nothing;
  const { exit, unit } = life;
  // While the end is still being looked for, the bar grows with what has been read.
  const isGrowing = life.status === 'reading' && !exit && life.held?.from === life.span.from;
  const span = isGrowing ? { ...life.span, to: life.snapshots.at(-1)!.round } : life.span;
  const name = new Voice(playback.stage, preferences.language, () => first.state).unit(unit);
  const label = text().life(name, formatCount(span.from), formatCount(span.to));
  const style = teamStyle(playback.stage, first.state.team);
  const bar = html`<div
    class="life"
    role="img"
    aria-label=${label}
    .style=${`${placedOver(view, span)}; ${style}`}
  ></div>`;
  if (!exit?.cause || !contains(view, exit.round)) return bar;
  const died = exit.cause.type === 'death';
  const end = (died ? text().death : text().exit)(name, formatCount(exit.round));
  return html`${bar}
    <button
      class="mark end"
      aria-label=${end}
      .style=${placedAt(view, exit.round)}
      @click=${() => playback.seek(exit.round)}
    >
      ${icon(died ? 'skull' : 'close')}${markName(view, exit.round, [end])}
    </button>`;
}

/** The leading teams' figures at the sample under the pointer. */
export function tipLayer(stage: Stage, samples: Samples | undefined, metric: Metric, view: RoundRange, round: number) {
  const voice = new Voice(stage, preferences.language);
  const sample = sampleAt(samples?.rounds ?? [], round);
  const about = samples?.rounds[sample] === round ? '' : '≈ ';
  const rows = (samples?.rounds.length ? samples.teams : [])
    .map((series) => ({ team: series.team, value: metricAt(series, metric, sample) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, TEAMS_IN_TIP)
    .map(
      ({ team, value }) =>
        html`<div class="row" .style=${teamStyle(stage, team)}>
          <span class="swatch"></span
          ><span class="grow ellipsis">${voice.team(team)}</span>${about}${formatValue(value)}
        </div>`,
    );
  const place = placedAt(view, round);
  return html`<div class="hover" .style=${place}></div>
    <div class="tip floating" .style=${`${place}; translate: ${-percentOf(view, round)}%`}>
      <div class="row">
        <b class="grow">${text().atRound(formatCount(round))}</b><span class="muted">${text().metrics[metric]}</span>
      </div>
      ${rows}
    </div>`;
}
