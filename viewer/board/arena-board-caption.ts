import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { isTurnEvent } from '../../packages/core/events.ts';
import { formatCount } from '../../packages/core/text.ts';
import { unitRound } from '../../packages/reading/unit-round.ts';
import { describeEnding } from '../../packages/words/endings.ts';
import { describeEvent } from '../../packages/words/events.ts';
import { actingUnit, teamStyle, voiceOf, withUnitLinks } from '../panels/parts.ts';
import { memoizeLast } from '../panels/throttle.ts';
import type { RoundView } from '../playback/round-view.ts';
import { PlaybackElement } from '../ui/element.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';

/** With more teams than this, the caption gives only the total of units alive. */
const MOST_TEAMS_NAMED = 4;

const text = defineStrings({
  en: {
    differ: (units: number) => (units === 1 ? '1 unit differs' : `${formatCount(units)} units differ`),
    alike: 'No unit differs',
    apart: (a: number, b: number) => `A is at round ${a} and B at round ${b}, so their units are not compared.`,
    alive: (units: number, teams: number) =>
      `${formatCount(units)} alive, in ${formatCount(teams)} ${teams === 1 ? 'team' : 'teams'}`,
  },
  zh: {
    differ: (units) => `${formatCount(units)} 个单位不同`,
    alike: '所有单位都相同',
    apart: (a, b) => `A 在第 ${a} 回合，B 在第 ${b} 回合，因此不对比单位。`,
    alive: (units, teams) => `${formatCount(teams)} 支队伍，${formatCount(units)} 个单位存活`,
  },
});

/** The line under the board: the turn that has just run, how the match ended, a rewind, or else who is alive. */
@customElement('arena-board-caption')
export class ArenaBoardCaption extends PlaybackElement {
  /** How many units differ, when two replays are at the same round. */
  @property({ attribute: false }) differing?: number;

  readonly #turnEvent = memoizeLast((transition: RoundView, unit: number) =>
    unitRound(transition.stage, transition, unit).events.find((event) => isTurnEvent(event) && event.unit === unit),
  );

  protected override render() {
    const news = this.#turn() ?? this.#ending() ?? this.#rewind();
    const isComparing = this.playback.sides.length > 1;
    return html`<div role="status">${news}</div>
      ${isComparing ? this.#comparison(news !== undefined) : news ? nothing : this.#alive()}`;
  }

  #turn() {
    const { playback } = this;
    const unit = actingUnit(playback);
    const event = unit === undefined ? undefined : this.#turnEvent(playback.transition, unit);
    if (!event) return undefined;
    const sentence = describeEvent(voiceOf(playback.transition), event);
    return html`<span class="words" title=${sentence}>${withUnitLinks(playback, sentence)}</span>`;
  }

  /** Two boards that are compared each have their ending in their heading. */
  #ending() {
    const { file, replay, transition, stage, sides } = this.playback;
    if (sides.length > 1 || file.recording || transition.round.number !== replay.lastRound) return undefined;
    const { winner } = replay.result;
    const sentence = describeEnding(voiceOf(transition), replay);
    return html`<div class="pill ending" .style=${winner === null ? '' : teamStyle(stage, winner)} title=${sentence}>
      ${icon(winner === null ? 'last' : 'trophy')}<span class="words">${sentence}</span>
    </div>`;
  }

  #rewind() {
    const { transition } = this.playback;
    const { number, rewind } = transition.round;
    if (!rewind) return undefined;
    const event = { type: 'rewind', round: number, unit: rewind.unit, toRound: rewind.to } as const;
    const sentence = describeEvent(voiceOf(transition), event);
    return html`<div class="pill rewind">${icon('rewind')}<span class="words">${sentence}</span></div>`;
  }

  #comparison(isCrowded: boolean) {
    const { differing } = this;
    if (differing) return html`<span class="differ">${text().differ(differing)}</span>`;
    if (isCrowded) return nothing;
    const [a, b] = this.playback.sides.map(({ transition }) => transition.round.number);
    return html`<span class="words muted">${differing === 0 ? text().alike : text().apart(a, b)}</span>`;
  }

  #alive() {
    const { stage, frame, transition } = this.playback;
    const { alive } = frame.teams;
    if (stage.teams.length > MOST_TEAMS_NAMED) {
      const teams = alive.reduce((count, units) => count + Number(units > 0), 0);
      return html`<span class="muted">${text().alive(frame.units.count, teams)}</span>`;
    }
    const voice = voiceOf(transition);
    return stage.teams.map(
      ({ team }) =>
        html`<span class="team" .style=${teamStyle(stage, team)}>
          <span class="swatch"></span><span class="ellipsis muted">${voice.team(team)}</span>${formatCount(alive[team])}
        </span>`,
    );
  }

  static override styles = [
    sharedStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        justify-content: center;
        height: 32px;
        padding: 0 8px 4px;
        font-size: 12px;
        line-height: 14px;
      }
      [role='status'] {
        min-width: 0;
      }
      .words {
        display: -webkit-box;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
        overflow: hidden;
        overflow-wrap: anywhere;
        text-align: center;
      }
      .unbroken {
        white-space: nowrap;
      }
      .pill,
      .team {
        display: flex;
        align-items: center;
        gap: 6px;
        min-width: 0;
      }
      .team,
      .differ {
        margin: 0 8px;
      }
      .pill {
        min-height: 26px;
        padding: 0 12px;
        border-radius: 14px;
        font-weight: 600;
      }
      .ending {
        --team: var(--border-strong);
        background: color-mix(in srgb, var(--team) 22%, var(--surface));
        box-shadow: inset 0 0 0 1.5px var(--team);
        font-size: 13px;
      }
      .rewind {
        background: #7a2fd0;
        color: #fff;
      }
      .differ {
        flex: none;
        color: light-dark(#b50d7a, #ff7fd0);
        font-weight: 600;
      }
    `,
  ];
}
