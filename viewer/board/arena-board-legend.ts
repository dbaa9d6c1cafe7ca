import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Trace } from '../../packages/core/trace.ts';
import type { Header } from '../../packages/replay/replay.ts';
import { describeEvent } from '../../packages/words/events.ts';
import { drawnTrace } from '../../packages/words/heroes.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { RoundView } from '../playback/round-view.ts';
import { ArenaElement } from '../ui/element.ts';
import { icon } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { BOARD_COLORS } from './colors.ts';
import { blockerColors, type Layers } from './layers.ts';
import { formatScore, heatOf, lookOfPath } from './trace-marks.ts';

const text = defineStrings({
  en: {
    score: 'Score',
    path: 'path',
    deaths: 'Deaths so far',
    few: 'few',
    many: 'many',
    reading: 'Reading earlier rounds…',
    blockers: { unit: 'Unit', spawner: 'Spawner', mountain: 'Mountain', step: 'Failed step' },
  },
  zh: {
    score: '得分',
    path: '路径',
    deaths: '累计阵亡',
    few: '少',
    many: '多',
    reading: '正在读取之前的回合…',
    blockers: { unit: '单位', spawner: '生成器', mountain: '山', step: '受阻的移动' },
  },
});

/** The words over a board: what its colours mean, and that a round was a rewind. */
@customElement('arena-board-legend')
export class ArenaBoardLegend extends ArenaElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        position: absolute;
        inset: 10px;
        display: flex;
        flex-wrap: wrap;
        align-content: end;
        gap: 4px;
        font-size: 11px;
        pointer-events: none;
      }
      .floating {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 2px 6px;
        padding: 3px 8px;
        border-radius: var(--radius);
        box-shadow: none;
      }
      .ramp {
        width: 64px;
        height: 7px;
        border-radius: 4px;
      }
      .path {
        width: 18px;
      }
      .ellipsis {
        max-width: 160px;
      }
      .rewind {
        flex-wrap: nowrap;
        position: absolute;
        inset: 0 0 auto;
        width: fit-content;
        margin: auto;
        padding: 5px 12px;
        border-color: transparent;
        border-radius: 16px;
        background: #7a2fd0;
        color: #fff;
        font-size: 13px;
        font-weight: 600;
      }
    `,
  ];

  @property({ attribute: false }) transition!: RoundView;
  @property({ attribute: false }) header!: Header;
  @property({ attribute: false }) turn?: number;
  @property({ attribute: false }) unit?: number;
  @property({ attribute: false }) layers!: Layers;
  @property({ attribute: false }) reading = false;

  protected override render() {
    const { layers, unit } = this;
    const trace = unit === undefined ? undefined : drawnTrace(this.transition, this.header, unit, preferences.language);
    const { deaths, few, many, reading } = text();
    return [
      this.#rewind(),
      trace ? [pathNames(trace), scores(trace)] : nothing,
      layers.deaths
        ? scale(this.reading ? reading : deaths, few, many, BOARD_COLORS[preferences.theme].deaths)
        : nothing,
      layers.collision ? blockers() : nothing,
    ];
  }

  #rewind() {
    const { stage, round, before } = this.transition;
    if (!round.rewind || this.turn !== undefined) return nothing;
    const event = { type: 'rewind', round: round.number, unit: round.rewind.unit, toRound: round.rewind.to } as const;
    const words = describeEvent(new Voice(stage, preferences.language, [before]), event);
    return html`<div class="floating rewind">${icon('rewind')} ${words}</div>`;
  }
}

function pathNames({ paths = [] }: Trace) {
  const names = paths.map(({ label = text().path }, index) => {
    const { color, dashed } = lookOfPath(BOARD_COLORS[preferences.theme], index);
    return html`<span class="path" .style=${`border-top: 2px ${dashed ? 'dashed' : 'solid'} ${color}`}></span>
      <span class="ellipsis">${label}</span>`;
  });
  return names.length > 0 ? html`<div class="floating">${names}</div>` : nothing;
}

function scores(trace: Trace) {
  const heat = heatOf(trace);
  if (!heat) return nothing;
  const [lowest, highest] = [heat[0], heat.at(-1)!].map(({ value }) => formatScore(value));
  return scale(text().score, lowest, highest, BOARD_COLORS[preferences.theme].scores);
}

function scale(name: string, low: string, high: string, ramp: readonly string[]) {
  return html`<div class="floating">
    <strong>${name}</strong>${low}
    <span class="ramp" .style=${`background: linear-gradient(to right, ${ramp.join()})`}></span>${high}
  </div>`;
}

function blockers() {
  const palette = BOARD_COLORS[preferences.theme];
  const colors = { ...blockerColors(palette), step: palette.harm };
  const names = Object.keys(colors) as (keyof typeof colors)[];
  return html`<div class="floating">
    ${names.map((name) => html`<span class="swatch" .style=${`--team: ${colors[name]}`}></span>${text().blockers[name]}`)}
  </div>`;
}
