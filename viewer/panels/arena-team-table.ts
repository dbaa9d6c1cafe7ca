import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { killDeathRatio } from '../../packages/core/figures.ts';
import type { Frame, TeamColumns } from '../../packages/core/frame.ts';
import type { StageTeam } from '../../packages/core/stage.ts';
import { formatCount } from '../../packages/core/text.ts';
import type { RoundView } from '../playback/round-view.ts';
import { PlaybackElement } from '../ui/element.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { Throttle, memoizeLast } from './throttle.ts';
import { panelStyles, teamStyle, voiceOf } from './parts.ts';
import { RowWindow } from './row-window.ts';

interface Standings {
  readonly transition: RoundView;
  readonly frame: Frame;
}

const ROW_PX = 24;

const text = defineStrings({
  en: {
    table: 'Teams',
    columns: { team: 'Team', alive: 'Alive', kills: 'Kills', deaths: 'Deaths', kd: 'KD', topKills: 'Top' },
    topKills: 'The most kills by one unit',
    winner: 'won',
  },
  zh: {
    table: '队伍',
    columns: { team: '队伍', alive: '存活', kills: '击杀', deaths: '阵亡', kd: 'KD', topKills: '最高' },
    topKills: '单个单位的最高击杀数',
    winner: '获胜',
  },
});

const FIGURES = ['alive', 'kills', 'deaths', 'kd', 'topKills'] as const;
type Figure = (typeof FIGURES)[number];

interface TeamOrder {
  readonly by: 'team' | Figure;
  readonly descending: boolean;
}

function figureOf(columns: TeamColumns, figure: Figure, team: number): number {
  return figure === 'kd' ? killDeathRatio(columns.kills[team], columns.deaths[team]) : columns[figure][team];
}

/** Teams with equal figures stay in the order of their numbers. */
function sortTeams(teams: readonly StageTeam[], columns: TeamColumns, { by, descending }: TeamOrder) {
  if (by === 'team') return descending ? teams.toReversed() : teams;
  const sign = descending ? -1 : 1;
  const keys = new Float64Array(columns.alive.length);
  for (const { team } of teams) keys[team] = sign * figureOf(columns, by, team);
  return teams.toSorted((a, b) => keys[a.team] - keys[b.team]);
}

/** The order after a click on a heading. A figure sorts from the greatest, and a second click reverses it. */
function reordered(order: TeamOrder, by: TeamOrder['by']): TeamOrder {
  return { by, descending: by === order.by ? !order.descending : by !== 'team' };
}

@customElement('arena-team-table')
export class ArenaTeamTable extends PlaybackElement {
  @state() private order: TeamOrder = { by: 'team', descending: false };
  readonly #rows = new RowWindow(this, ROW_PX);
  readonly #throttle = new Throttle<Standings>(this);
  readonly #standings = memoizeLast((transition: RoundView, frame: Frame): Standings => ({ transition, frame }));
  readonly #sort = memoizeLast(sortTeams);

  override render() {
    const { playback, order } = this;
    const latest = this.#standings(playback.transition, playback.frame);
    const standings = this.#throttle.follow(
      latest,
      order.by === 'team' ? 0 : playback.stage.teams.length,
      playback.playing,
    );
    const { transition, frame } = standings;
    const teams = this.#sort(transition.stage.teams, frame.teams, order);
    const mostAlive = frame.teams.alive.reduce((most, alive) => Math.max(most, alive), 1);
    return html`<div
      role="table"
      .style=${`--count: ${frame.nextId < 10_000 ? 38 : 56}px`}
      aria-label=${text().table}
      aria-rowcount=${teams.length + 1}
    >
      <div role="row" class="head" aria-rowindex="1">
        ${(['team', ...FIGURES] as const).map((by) => this.#header(by))}
      </div>
      <div role="rowgroup" class="scroll" tabindex="0" ${this.#rows.box}>
        ${this.#rows.render(teams.length, (row) => this.#row(standings, teams[row].team, row, mostAlive))}
      </div>
    </div>`;
  }

  #header(by: TeamOrder['by']) {
    const { descending } = this.order;
    const sorted = by === this.order.by;
    const sort = () => {
      this.order = reordered(this.order, by);
      this.#rows.reveal(0);
    };
    return html`<div role="columnheader" aria-sort=${sorted ? (descending ? 'descending' : 'ascending') : nothing}>
      <button class="quiet" title=${by === 'topKills' ? text().topKills : nothing} @click=${sort}>
        ${sorted ? icon(descending ? 'down' : 'up') : nothing}${text().columns[by]}
      </button>
    </div>`;
  }

  #row({ transition, frame }: Standings, team: number, row: number, mostAlive: number) {
    const { replay, turn } = this.playback;
    const alive = frame.teams.alive[team];
    const won = replay.result.winner === team && transition.round.number === replay.result.rounds && turn === undefined;
    const name = voiceOf(transition).team(team);
    const cells = FIGURES.map((figure) => {
      const value = figureOf(frame.teams, figure, team);
      return html`<div role="cell">${figure === 'kd' ? value.toFixed(2) : formatCount(value)}</div>`;
    });
    return html`<div
      role="row"
      class=${alive === 0 ? 'muted' : ''}
      aria-rowindex=${row + 2}
      .style=${teamStyle(transition.stage, team)}
    >
      <div role="rowheader" class="row" title=${name} .style=${`--share: ${(100 * alive) / mostAlive}%`}>
        <span class="swatch"></span><span class="ellipsis">${name}</span>
        ${won ? html`<span class="won" title=${text().winner}>${icon('trophy')}<span class="visually-hidden">${text().winner}</span></span>` : nothing}
      </div>
      ${cells}
    </div>`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    css`
      [role='table'] {
        display: flex;
        flex-direction: column;
        min-height: 0;
      }
      [role='row'] {
        display: grid;
        grid-template-columns: minmax(0, 1fr) var(--count) var(--count) 50px 38px 30px;
        align-items: center;
        height: var(--row);
        padding: 0 2px 0 12px;
        text-align: right;
      }
      .scroll,
      .head {
        scrollbar-gutter: stable;
      }
      .head {
        flex: none;
        overflow: hidden;
        border-bottom: 1px solid var(--border);
      }
      [role='columnheader'] {
        display: flex;
        justify-content: end;
      }
      [role='columnheader']:first-child {
        justify-content: start;
      }
      [role='columnheader']:first-child button {
        flex-direction: row-reverse;
      }
      .head button {
        gap: 0;
        margin: 0 -4px;
        padding: 0 3px;
        color: var(--text-muted);
        font-size: 11.5px;
        font-weight: 600;
      }
      .head [aria-sort] button {
        color: var(--text);
      }
      .head svg.icon {
        width: 12px;
      }
      [role='rowheader'] {
        height: 20px;
        margin-left: -4px;
        padding-left: 4px;
        border-radius: 4px;
        background: linear-gradient(90deg, color-mix(in srgb, var(--team) 18%, transparent) var(--share), #0000 0);
        font-weight: 500;
      }
      .won {
        display: flex;
        flex: none;
      }
    `,
  ];
}
