import { html, nothing, type TemplateResult } from 'lit';
import type { MatchEvent } from '../../../packages/core/events.ts';
import { unitState, type UnitState } from '../../../packages/core/figures.ts';
import { formatCount, printable } from '../../../packages/core/text.ts';
import { NO_UNIT, slotOf } from '../../../packages/core/units.ts';
import { describeEvent } from '../../../packages/words/events.ts';
import { problemText } from '../../../packages/words/problems.ts';
import { Voice } from '../../../packages/words/voice.ts';
import type { Playback } from '../../playback/playback.ts';
import { iconButton } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { isOnBoard, takesOffBoard } from '../../../packages/reading/life.ts';
import type { UnitLife } from '../models/unit-life.ts';
import { huntersOf } from '../../../packages/reading/unit-round.ts';
import { goToEvent, link, withUnitLinks } from '../parts.ts';
import './arena-decision.ts';
import './arena-unit-history.ts';
import { figureGrid, heading, section, statFigures, unitChips } from './blocks.ts';
import { cellLink } from './places.ts';
import { abilitySection, buffSection } from './abilities.ts';
import { text } from './strings.ts';

/** Under this share of its hp, a unit's bar turns red. */
const LOW_HP = 0.3;

/** A unit that is off the board is shown as it left it, or as it will enter. */
export function unitCard(playback: Playback, life: UnitLife, stepEvent: (direction: 1 | -1) => void): TemplateResult {
  const { stage, frame, transition, follow } = playback;
  const { unit } = life;
  const slot = slotOf(frame.units, unit);
  const state = slot === NO_UNIT ? life.lastSeen(transition.round.number) : unitState(stage, frame, slot);
  if (!state) return html`<p class="empty" role="status">${readingStatus(life)}</p>`;

  const voice = new Voice(stage, preferences.language, (id) => (id === unit ? state : life.named.get(id)));
  const isAlive = slot !== NO_UNIT && state.hp > 0;
  const { before, after } = transition;
  const isInRound = isOnBoard(before, unit) || isOnBoard(after, unit) || (unit >= before.nextId && unit < after.nextId);
  const subtitle = html`${voice.team(state.team)} · ${printable(state.strategy)} ·
  ${cellLink(playback, [state.x, state.y])}`;
  const buttons = html`${iconButton('up', text().previousEvent, () => stepEvent(-1), { key: 'k' })}
  ${iconButton('down', text().nextEvent, () => stepEvent(1), { key: 'j' })}
  ${iconButton('follow', text().follow, () => playback.setFollow(!follow), { pressed: follow, key: 'f' })}`;
  const [title, status] = [voice.unit(unit), health(voice, state)];
  const decision = html`<arena-decision .playback=${playback} .unit=${unit}></arena-decision>`;
  return html`${heading(playback, { glyph: state.icon, title, subtitle, team: state.team, buttons, status })}
    ${isInRound ? (playback.overlay?.decision(unit) ?? decision) : nothing}
    ${isAlive ? nothing : html`<section>${fate(playback, life, voice)}</section>`}
    ${section('vitals', text().vitals, vitals(voice, state))}
    ${isAlive ? [abilitySection(playback, slot), buffSection(playback, unit)] : nothing}
    ${isInRound ? hunterSection(playback, unit) : nothing}
    ${life.status === 'failed' ? html`<p class="empty problem" role="alert">${readingStatus(life)}</p>` : nothing}
    <arena-unit-history .playback=${playback} .life=${life}></arena-unit-history>`;
}

function readingStatus({ status, unit, error }: UnitLife): string {
  if (status === 'failed') return problemText(error, preferences.language);
  return status === 'reading' ? text().reading : text().unknownUnit(unit);
}

function health(voice: Voice, { hp, maxHp }: UnitState): TemplateResult {
  const share = Math.min(1, hp / maxHp);
  return html`<span class="row health">
    <span class="muted small">${voice.say('stat.hp')}</span>
    <span
      class="bar"
      .style=${`--share: ${100 * share}%; --fill: var(${share < LOW_HP ? '--danger' : '--good'})`}
    ></span>
    <b>${formatCount(hp)} / ${formatCount(maxHp)}</b>
  </span>`;
}

function vitals(voice: Voice, state: UnitState): TemplateResult {
  const tallies = (['crystals', 'kills', 'lived'] as const).filter((name) => name !== 'crystals' || state.crystals > 0);
  return figureGrid([
    ...statFigures(voice, state),
    ...tallies.map((name) => [text().stats[name], state[name]] as const),
  ]);
}

/** How a unit left the board, or how it will enter. */
function fate(playback: Playback, life: UnitLife, voice: Voice) {
  const { unit } = life;
  const { frame, transition } = playback;
  const isUnborn = unit >= frame.nextId;
  const snapshot = life.snapshotAt(transition.round.number);
  const isOwn = (event: MatchEvent) =>
    isUnborn ? event.type === 'spawn' && event.unit === unit : takesOffBoard(event, unit);
  const events = life.events.filter(
    ({ round }) => round === snapshot?.round && (isUnborn || snapshot.left || round === playback.round),
  );
  const final = life.exit?.cause;
  const event =
    final && final.round < playback.round + Number(playback.turn === undefined)
      ? final
      : (events.find(isOwn) ?? events.find(({ type }) => type === 'rewind'));
  if (!event) return html`<p class="fate"><b>${isUnborn ? text().unborn : text().gone}</b></p>`;
  const isDead = event.type === 'death';
  const label = isUnborn ? text().unborn : text()[isDead ? 'dead' : 'gone'];
  return html`<p class="fate ${isDead ? 'dead' : ''}">
    <b>${label}</b> · ${link(text().round(formatCount(event.round)), () => goToEvent(playback, event))}<br />
    ${withUnitLinks(playback, describeEvent(voice, event))}
  </p>`;
}

function hunterSection(playback: Playback, unit: number): TemplateResult {
  const hunters = huntersOf(playback.transition, unit);
  const body = hunters.length > 0 ? unitChips(playback, hunters) : html`<p class="muted">${text().nobody}</p>`;
  return section('hunters', text().hunters, body);
}
