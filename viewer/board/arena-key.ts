import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import type { MarksOnScreen } from './board-settings.ts';
import { BOARD_COLORS } from './colors.ts';
import { paintSample, SAMPLE_PX } from './mark-samples.ts';
import { markLabel, type Mark, type MarkName } from './marks.ts';
import { PlaybackElement } from '../ui/element.ts';
import { icon } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { selectedLife } from '../panels/models/unit-life.ts';
import { panelStyles, teamStyle, voiceOf } from '../panels/parts.ts';
import { MARK_ICONS, MARK_TYPES } from '../panels/timeline/layers.ts';
import { markColors } from '../panels/timeline/scrubber-styles.ts';
import { text as timelineText } from '../panels/timeline/strings.ts';

const text = defineStrings({
  en: {
    key: 'Key to the marks',
    board: 'On the board',
    timeline: 'On the timeline',
    onlyUnits: 'Only units, each in its team’s colour.',
    scale: (low: string, high: string) => (low === high ? low : `${low} to ${high}`),
    life: (unit: string) => `Life of ${unit}`,
    loop: 'Rounds that loop',
  },
  zh: {
    key: '图例',
    board: '棋盘上',
    timeline: '时间轴上',
    onlyUnits: '只有单位，颜色代表所属的队伍。',
    scale: (low, high) => (low === high ? low : `${low} 至 ${high}`),
    life: (unit) => `${unit} 在场的回合`,
    loop: '循环的回合',
  },
});

/** Names the marks that the board and the timeline show now. */
@customElement('arena-key')
export class ArenaKey extends PlaybackElement {
  @property({ attribute: false }) onScreen!: MarksOnScreen;

  readonly #summary = new Task(this, {
    args: () => [this.playback.replay],
    task: ([replay]) => replay.summary(),
  });

  protected override signals() {
    return [...super.signals(), this.onScreen, selectedLife(this.playback)];
  }

  override render() {
    const { marks } = this.onScreen;
    const { selectedUnit, transition } = this.playback;
    const unit = selectedUnit === undefined ? '' : voiceOf(transition).unit(selectedUnit);
    const timelineRows = this.#timelineRows(unit);
    const boardRows = repeat(
      marks,
      ({ name, detail }) => name + detail,
      (mark) => boardRow(mark, unit),
    );
    return html`<div class="scroll" role="group" tabindex="0" aria-label=${text().key}>
      <h2 class="caption">${text().board}</h2>
      ${
        marks.length > 0
          ? html`<ul class="board">
              ${boardRows}
            </ul>`
          : html`<p class="muted">${text().onlyUnits}</p>`
      }
      ${
        timelineRows.length > 0
          ? html`<h2 class="caption">${text().timeline}</h2>
              <ul class="timeline">
                ${timelineRows}
              </ul>`
          : nothing
      }
    </div>`;
  }

  #timelineRows(unit: string) {
    const { playback } = this;
    const row = (sample: unknown, label: string, kind = '') =>
      html`<li><span class="sample ${kind}">${sample}</span>${label}</li>`;
    const rows = MARK_TYPES.filter((type) => this.#summary.value?.marks.some((mark) => mark.type === type)).map(
      (type) => row(icon(MARK_ICONS[type]), timelineText().marks[type], type),
    );
    const first = selectedLife(playback)?.snapshots.at(0);
    const style = teamStyle(playback.stage, first?.state.team);
    if (first) rows.push(row(html`<span class="life" .style=${style}></span>`, text().life(unit)));
    if (playback.loop) rows.push(row(html`<span class="loop"></span>`, text().loop));
    return rows;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    markColors,
    css`
      .scroll {
        padding: 0 10px 10px 12px;
        font-size: 12px;
      }
      h2.caption {
        margin: 10px 0 5px;
      }
      p {
        margin: 0;
      }
      ul {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(128px, 1fr));
        gap: 4px 8px;
        margin: 0;
        padding: 0;
      }
      li {
        display: flex;
        align-items: center;
        gap: 7px;
        line-height: 1.15;
        overflow-wrap: anywhere;
      }
      .sample {
        display: grid;
        flex: none;
        place-items: center;
        width: ${SAMPLE_PX.width}px;
        height: ${SAMPLE_PX.height}px;
        border-radius: 4px;
        outline: 1px solid var(--border);
        outline-offset: -1px;
        --team: var(--border-strong);
      }
      .life {
        width: 22px;
        height: 4px;
        border-radius: 2px;
        background: var(--team);
      }
      .loop {
        width: 20px;
        height: 12px;
      }
    `,
  ];
}

function boardRow(mark: Mark, unit: string) {
  const scale = mark.scale && html`<span class="muted">${text().scale(...mark.scale)}</span>`;
  return html`<li>
    ${guard([preferences.theme], () => sampleOf(mark.name))}<span>${markLabel(mark, unit)} ${scale}</span>
  </li>`;
}

function sampleOf(name: MarkName) {
  const paint = (canvas?: Element) =>
    canvas && paintSample(canvas as HTMLCanvasElement, name, BOARD_COLORS[preferences.theme]);
  return html`<canvas class="sample" aria-hidden="true" ${ref(paint)}></canvas>`;
}
