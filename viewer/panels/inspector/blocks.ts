import { css, html, nothing, type TemplateResult } from 'lit';
import type { Stats } from '../../../packages/core/stats.ts';
import { formatCount } from '../../../packages/core/text.ts';
import { numberText, type Voice } from '../../../packages/words/voice.ts';
import type { Playback } from '../../playback/playback.ts';
import { iconButton } from '../../ui/icons.ts';
import { teamOfUnit } from '../../../packages/reading/event-facts.ts';
import { teamStyle, voiceOf } from '../parts.ts';
import { text } from './strings.ts';

const MOST_CHIPS = 24;

export type Figures = readonly (readonly [label: string, value: number | string])[];

export interface Heading {
  readonly glyph: string;
  readonly title: string;
  readonly subtitle: unknown;
  readonly team?: number;
  readonly buttons?: TemplateResult;
  /** Stands at the end of the subtitle's line, where it is in view however far the card is scrolled. */
  readonly status?: TemplateResult;
}

export function heading(
  playback: Playback,
  { glyph, title, subtitle, team, buttons, status }: Heading,
): TemplateResult {
  return html`<div class="row heading" .style=${teamStyle(playback.stage, team)}>
    <span class="avatar" aria-hidden="true">${glyph}</span>
    <div class="grow">
      <div class="row">
        <h2 class="grow ellipsis" title=${title}>${title}</h2>
        <div class="buttons">
          ${buttons}${iconButton('close', text().clear, () => playback.select(undefined), { key: 'Esc' })}
        </div>
      </div>
      <div class="row subtitle"><span class="grow muted ellipsis">${subtitle}</span>${status}</div>
    </div>
  </div>`;
}

export function section(name: string, title: string, body: unknown, aside: unknown = nothing): TemplateResult {
  return html`<section class=${name}>
    <div class="row title">
      <h3 class="caption grow">${title}</h3>
      ${aside}
    </div>
    ${body}
  </section>`;
}

export function figureGrid(figures: Figures): TemplateResult {
  const shown = (value: number) => {
    if (value === Infinity) return '∞';
    return Number.isInteger(value) ? formatCount(value) : numberText(value);
  };
  const cells = figures.map(([label, value]) => {
    const figure = typeof value === 'number' ? shown(value) : value;
    return html`<div>
      <dt class="ellipsis">${label}</dt>
      <dd class="ellipsis" title=${figure}>${figure}</dd>
    </div>`;
  });
  return html`<dl class="figures">${cells}</dl>`;
}

export function statFigures(voice: Voice, stats: Stats): Figures {
  return (['atk', 'def', 'range', 'speed', 'vision', 'energy'] as const).map((stat) => [
    voice.say(`stat.${stat}`),
    stats[stat],
  ]);
}

/** A button for each of these units of the round on show, which selects it. */
export function unitChips(playback: Playback, ids: readonly number[]): TemplateResult {
  const { transition, stage } = playback;
  const voice = voiceOf(transition);
  const chips = ids.slice(0, MOST_CHIPS).map((id) => {
    return html`<button
      class="chip"
      .style=${teamStyle(stage, teamOfUnit(transition, id))}
      @click=${() => playback.selectUnit(id)}
    >
      <span class="swatch"></span><span class="ellipsis">${voice.unit(id)}</span>
    </button>`;
  });
  const rest = ids.length - chips.length;
  return html`<div class="row wrap chips">
    ${chips}${rest > 0 ? html`<span class="muted">${text().more(formatCount(rest))}</span>` : nothing}
  </div>`;
}

export const cardStyles = css`
  section {
    padding: 10px 12px;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
  .title {
    margin-bottom: 6px;
  }
  p,
  ul,
  ol,
  dl,
  dd {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li + li {
    margin-top: 3px;
  }
  .small {
    font-size: 11.5px;
  }
  .badge {
    flex: none;
    padding: 1px 7px;
    border-radius: 9px;
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: 11px;
  }
  .good {
    color: var(--good);
  }
  .bar {
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(90deg, var(--fill) var(--share), var(--hover) 0);
  }
`;
