import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Playback } from '../../playback/playback.ts';
import { icon, iconButton } from '../../ui/icons.ts';
import { KIND_ICONS } from '../arena-event-list.ts';
import { KINDS, type Kind } from '../../../packages/reading/event-facts.ts';
import { typedId } from '../../../packages/reading/find-unit.ts';
import { voiceOf } from '../parts.ts';
import { text } from './strings.ts';

/** Past this many, a team's number is quicker to type than to find in a menu. */
const MOST_TEAMS_IN_MENU = 100;

/** Which events the log lists and looks for. All its parts must hold. */
export interface Query {
  /** A condition, as `--where` takes it. */
  readonly where: string;
  /** An empty list means all. */
  readonly kinds: readonly Kind[];
  /** A team's number or name, as typed. */
  readonly team?: string;
  /** What the search for a unit takes: an id, an icon, or part of a name or a strategy. */
  readonly unit?: string;
}

export function isUnfiltered({ where, kinds, team, unit }: Query): boolean {
  return where.trim() === '' && kinds.length === 0 && !team?.trim() && !unit?.trim();
}

type Change = (part: Partial<Query>) => void;

function textBox(label: string, hint: string, value: string | undefined, onValue: (value: string) => void) {
  return html`<input
    class="grow"
    type="search"
    spellcheck="false"
    aria-label=${label}
    placeholder=${hint}
    .value=${value ?? ''}
    @input=${({ target }: Event) => onValue((target as HTMLInputElement).value)}
  />`;
}

function teamFilter({ stage, transition }: Playback, query: Query, change: Change): TemplateResult {
  if (stage.teams.length > MOST_TEAMS_IN_MENU) {
    return textBox(text().team, text().teamHint, query.team, (team) => change({ team }));
  }
  const option = (team: number) =>
    html`<option value=${team} .selected=${String(team) === query.team}>${voiceOf(transition).team(team)}</option>`;
  return html`<select
    class="grow"
    aria-label=${text().team}
    @change=${({ target }: Event) => change({ team: (target as HTMLSelectElement).value })}
  >
    <option value="">${text().allTeams}</option>
    ${guard([stage, text()], () => stage.teams.map(({ team }) => option(team)))}
  </select>`;
}

export function filters(playback: Playback, query: Query, change: Change): TemplateResult {
  const { selectedUnit } = playback;
  const isSelected = selectedUnit !== undefined && typedId(query.unit ?? '') === selectedUnit;
  const takeSelected = () => change({ unit: isSelected ? '' : `#${selectedUnit}` });
  const chips = KINDS.map((kind) => {
    const isOn = query.kinds.includes(kind);
    const toggle = () =>
      change({ kinds: isOn ? query.kinds.filter((other) => other !== kind) : [...query.kinds, kind] });
    return html`<button class="chip" aria-pressed=${isOn} @click=${toggle}>
      ${icon(KIND_ICONS[kind])}${text().kinds[kind]}
    </button>`;
  });
  return html`<div class="row">
      ${teamFilter(playback, query, change)}
      ${textBox(text().unit, text().unitHint, query.unit, (unit) => change({ unit }))}
      ${iconButton('follow', text().selectedUnit, takeSelected, { pressed: isSelected, disabled: selectedUnit === undefined })}
    </div>
    <div class="kinds" role="group" aria-label=${text().kind}>${chips}</div>`;
}
