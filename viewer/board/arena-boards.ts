import { css, html, nothing } from 'lit';
import { customElement, property, query, queryAll, state } from 'lit/decorators.js';
import { differingUnits } from '../../packages/tools/frame-difference.ts';
import { describeEnding } from '../../packages/words/endings.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Side } from '../playback/playback.ts';
import { PlaybackElement } from '../ui/element.ts';
import { iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-board-caption.ts';
import './arena-board.ts';
import type { ArenaBoard } from './arena-board.ts';
import type { BoardSettings } from './board-settings.ts';
import { LAYER_NAMES } from './layers.ts';

export const ZOOM_STEP = 1.5;

export const boardText = defineStrings({
  en: {
    tools: 'Board',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    fit: 'Fit the map',
    follow: 'Follow the selected unit',
    layers: 'Layers',
    collision: 'Collision map',
    trails: 'Trails',
    targets: 'Target lines',
    deaths: 'Heat map of deaths',
    inspect: 'Show this replay in the panels',
    heldAt: (round: number) => `at round ${round}`,
  },
  zh: {
    tools: '棋盘',
    zoomIn: '放大',
    zoomOut: '缩小',
    fit: '显示整张地图',
    follow: '跟随选中的单位',
    layers: '图层',
    collision: '碰撞图',
    trails: '轨迹',
    targets: '目标连线',
    deaths: '阵亡热力图',
    inspect: '在面板中显示此回放',
    heldAt: (round) => `停在第 ${round} 回合`,
  },
});

/** The board, or two that are compared, with the buttons that zoom them and switch their layers. */
@customElement('arena-boards')
export class ArenaBoards extends PlaybackElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) auto / minmax(0, 1fr) auto;
        min-height: 0;
        container-type: size;
      }
      .sides {
        display: grid;
        grid: auto minmax(0, 1fr) / auto-flow minmax(0, 1fr);
        column-gap: 2px;
      }
      arena-board-caption {
        grid-column: 1 / -1;
      }
      /* The sides share their rows, so both boards have one size even if only one heading wraps. */
      .side {
        display: grid;
        grid-row: span 2;
        grid-template: subgrid / minmax(0, 1fr);
      }
      arena-board {
        grid-row: 2;
      }
      .label {
        display: flex;
        align-items: center;
        gap: 8px;
        padding: 6px 6px 0;
      }
      .label button {
        min-width: 64px;
      }
      .label > span {
        display: -webkit-box;
        flex: none;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
        max-width: 70%;
        overflow: hidden;
        font-size: 12px;
        line-height: 14px;
        overflow-wrap: anywhere;
      }
      .tools {
        position: relative;
        z-index: 3;
        display: flex;
        flex-direction: column;
        align-self: end;
        margin: 0 6px 6px 0;
        padding: 2px;
        box-shadow: none;
      }
      fieldset {
        position: absolute;
        right: calc(100% + 8px);
        bottom: -1px;
        margin: 0;
        padding: 4px;
      }
      label {
        display: flex;
        align-items: center;
        gap: 8px;
        padding: 5px 6px;
        border-radius: var(--radius);
        white-space: nowrap;
        cursor: pointer;
      }
      label:hover {
        background: var(--hover);
      }
      label span {
        flex: 1;
        padding-right: 12px;
      }
      @container (width < 640px) {
        .label {
          flex-flow: column;
          align-items: start;
          gap: 1px;
          padding-top: 3px;
        }
        .label button {
          min-height: 24px;
          max-width: 100%;
        }
        .label > span {
          max-width: 100%;
        }
        .tools button.icon {
          width: 32px;
          min-height: 32px;
        }
      }
      @container (aspect-ratio < 0.8) {
        .sides {
          grid: auto-flow auto minmax(0, 1fr) / minmax(0, 1fr);
        }
      }
    `,
  ];

  @property({ attribute: false }) settings!: BoardSettings;
  @state() private choosingLayers = false;
  @queryAll('arena-board') private boards!: NodeListOf<ArenaBoard>;
  @query('.tools') private tools!: HTMLElement;
  #differing?: { sides: readonly Side[]; ids: number[] };

  /** The one that the panels describe. */
  get board(): ArenaBoard {
    return this.boards[this.playback.inspected];
  }

  fit(): void {
    this.playback.setFollow(false);
    this.settings.camera.fit();
  }

  protected override signals() {
    return [this.playback, this.settings];
  }

  protected override firstUpdated(): void {
    this.renderRoot.addEventListener('pointerdown', (event) => {
      if (!event.composedPath().includes(this.tools)) this.choosingLayers = false;
    });
  }

  protected override render() {
    const { playback } = this;
    const text = boardText();
    return html`
      <div class="sides">${playback.sides.map((side, index) => this.#side(side, index))}</div>
      <div class="tools floating" role="group" aria-label=${text.tools} @keydown=${this.#closeOnEscape}>
        ${iconButton('plus', text.zoomIn, () => this.board.zoom(ZOOM_STEP), { key: '+' })}
        ${iconButton('minus', text.zoomOut, () => this.board.zoom(1 / ZOOM_STEP), { key: '-' })}
        ${iconButton('fit', text.fit, () => this.fit(), { key: '0' })}
        ${iconButton('follow', text.follow, () => playback.setFollow(!playback.follow), {
          key: 'F',
          pressed: playback.follow,
          disabled: playback.selectedUnit === undefined,
        })}
        ${iconButton('layers', text.layers, () => (this.choosingLayers = !this.choosingLayers), {
          pressed: this.choosingLayers,
        })}
        ${this.choosingLayers ? this.#layerChoices() : nothing}
      </div>
      <arena-board-caption .playback=${playback} .differing=${this.#differingUnits()?.length}></arena-board-caption>
    `;
  }

  #side(side: Side, index: number) {
    const differing = this.#differingUnits();
    return html`<div class="side">
      ${this.playback.sides.length > 1 ? this.#label(side, index) : nothing}
      <arena-board
        .playback=${this.playback}
        .settings=${this.settings}
        .side=${index}
        .differing=${differing}
      ></arena-board>
    </div>`;
  }

  #label({ track, transition }: Side, index: number) {
    const { playback } = this;
    const text = boardText();
    const { replay, recording } = track.file;
    const facts = [
      !recording && describeEnding(new Voice(transition.stage, preferences.language), replay),
      transition.round.number !== playback.round && text.heldAt(transition.round.number),
    ];
    return html`<div class="label">
      <button
        title=${text.inspect}
        aria-pressed=${playback.inspected === index}
        @click=${() => playback.inspect(index)}
      >
        <strong>${'AB'[index]}</strong><span class="ellipsis">${track.file.name}</span>
      </button>
      <span class="muted">${facts.filter(Boolean).join(' · ')}</span>
    </div>`;
  }

  #layerChoices() {
    const { settings } = this;
    return html`<fieldset class="floating" aria-label=${boardText().layers}>
      ${LAYER_NAMES.map(
        (name, index) =>
          html`<label>
            <input type="checkbox" .checked=${settings.layers[name]} @change=${() => settings.toggle(name)} />
            <span>${boardText()[name]}</span><kbd aria-hidden="true">${index + 1}</kbd>
          </label>`,
      )}
    </fieldset>`;
  }

  readonly #closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !this.choosingLayers) return;
    event.preventDefault();
    this.choosingLayers = false;
    this.tools.querySelector<HTMLElement>('button:last-of-type')!.focus();
  };

  /** Undefined unless two replays are at the same round. A clip or a shorter match may be waiting at another. */
  #differingUnits(): number[] | undefined {
    const { sides } = this.playback;
    if (sides.length < 2 || sides[0].transition.round.number !== sides[1].transition.round.number) return undefined;
    if (this.#differing?.sides !== sides) {
      this.#differing = { sides, ids: differingUnits(sides[0].transition.after, sides[1].transition.after) };
    }
    return this.#differing.ids;
  }
}
