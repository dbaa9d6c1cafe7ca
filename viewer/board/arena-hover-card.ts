import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { isTurnEvent } from '../../packages/core/events.ts';
import { unitState } from '../../packages/core/figures.ts';
import type { Frame } from '../../packages/core/frame.ts';
import { TERRAIN_NAMES, type Cell } from '../../packages/core/grid.ts';
import { slotOf } from '../../packages/core/units.ts';
import { describeEvent } from '../../packages/words/events.ts';
import { cellText, Voice } from '../../packages/words/voice.ts';
import type { RoundView } from '../playback/round-view.ts';
import { clamp } from '../ui/clamp.ts';
import { ArenaElement } from '../ui/element.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { teamColorsOf } from './colors.ts';
import type { Pick } from './scene.ts';

const GAP_PX = 16;
/** Listing the events of a larger round would make the pointer stutter. */
const MOST_TURNS_TOLD = 20_000;

const text = defineStrings({
  en: {
    made: (made: number, count: number) => (count < 0 ? `Made ${made}` : `Made ${made} of ${count}`),
  },
  zh: {
    made: (made, count) => (count < 0 ? `已生成 ${made}` : `已生成 ${made} / ${count}`),
  },
});

/** A glance at what is under the pointer. The inspector has all of it, for keyboards and screen readers too. */
@customElement('arena-hover-card')
export class ArenaHoverCard extends ArenaElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        position: absolute;
        top: 0;
        left: 0;
        z-index: 2;
        pointer-events: none;
      }
      .floating {
        display: grid;
        gap: 4px;
        width: max-content;
        max-width: min(290px, 100cqw);
        padding: 7px 10px;
        font-size: 12px;
        overflow-wrap: anywhere;
      }
      .line {
        display: flex;
        align-items: center;
        gap: 6px;
        min-width: 0;
      }
      .marks {
        display: flex;
        flex-wrap: wrap;
        gap: 3px;
      }
      .mark {
        padding: 0 7px;
        border-radius: 9px;
        background: var(--accent-soft);
      }
      .bar {
        flex: 1;
        min-width: 90px;
        height: 5px;
        border-radius: 3px;
        background: linear-gradient(to right, var(--team) var(--share), var(--border) 0);
      }
    `,
  ];

  @property({ attribute: false }) transition!: RoundView;
  @property({ attribute: false }) frame!: Frame;
  /** Without it, the card has only the marks. */
  @property({ attribute: false }) pick?: Pick;
  /** The names of the marks under the pointer. */
  @property({ attribute: false }) marks: readonly string[] = [];
  @property({ attribute: false }) pointerPx!: Cell;
  /** Leaves out the unit's turn. */
  @property({ attribute: false }) brief = false;

  protected override render() {
    const marks = this.marks.map((mark) => html`<span class="mark">${mark}</span>`);
    return html`<div class="floating" aria-hidden="true">
      ${this.pick && this.#subject(this.pick)}${marks.length > 0 ? html`<div class="marks">${marks}</div>` : nothing}
    </div>`;
  }

  #subject({ selection, at }: Pick) {
    const voice = new Voice(this.transition.stage, preferences.language, [this.frame, this.transition.before]);
    if (selection.kind === 'unit') return this.#unit(voice, selection.id, at);
    return selection.kind === 'spawner' ? this.#spawner(voice, selection.id, at) : this.#cell(voice, at);
  }

  /** Beside the pointer, on whichever side has room. */
  protected override updated(): void {
    const board = this.offsetParent;
    if (!board) return;
    const place = (pointer: number, size: number, room: number) =>
      clamp(pointer + GAP_PX + size < room ? pointer + GAP_PX : pointer - GAP_PX - size, 0, Math.max(0, room - size));
    const x = place(this.pointerPx[0], this.offsetWidth, board.clientWidth);
    const y = place(this.pointerPx[1], this.offsetHeight, board.clientHeight);
    this.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  #unit(voice: Voice, id: number, at: Cell) {
    const { stage, round } = this.transition;
    const unit = unitState(stage, this.frame, slotOf(this.frame.units, id));
    const told = !this.brief && round.turns.count <= MOST_TURNS_TOLD;
    const turn = told && this.transition.events.find((event) => isTurnEvent(event) && event.unit === id);
    const share = (100 * unit.hp) / unit.maxHp;
    const stats = (['atk', 'def', 'range'] as const).map((stat) => `${voice.say(`stat.${stat}`)} ${unit[stat]}`);
    return html`
      ${this.#heading(voice, voice.unit(id), unit.team, at)}
      <div class="line" .style=${`--team: ${teamColorsOf(stage).css[unit.team]}; --share: ${share}%`}>
        <span class="bar"></span>${unit.hp} / ${unit.maxHp}
      </div>
      <div class="muted">${[unit.strategy, ...stats].join(' · ')}</div>
      ${turn ? html`<div>${describeEvent(voice, turn)}</div>` : nothing}
    `;
  }

  #spawner(voice: Voice, id: number, at: Cell) {
    const { team, count } = this.transition.stage.spawners[id];
    return html`${this.#heading(voice, voice.spawner(id), team, at)}
      <div class="muted">${text().made(this.frame.spawners.made[id], count)}</div>`;
  }

  #cell(voice: Voice, [x, y]: Cell) {
    const { terrain, width } = this.transition.stage;
    return html`<div class="muted">
      ${cellText([x, y])} · ${voice.say(`terrain.${TERRAIN_NAMES[terrain[y * width + x]]}`)}
    </div>`;
  }

  #heading(voice: Voice, name: string, team: number, at: Cell) {
    return html`<div class="line">
      <span class="swatch" .style=${`--team: ${teamColorsOf(this.transition.stage).css[team]}`}></span>
      <strong class="ellipsis">${name}</strong>
      <span class="muted ellipsis">${voice.team(team)} · ${cellText(at)}</span>
    </div>`;
  }
}
