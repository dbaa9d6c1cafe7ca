import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Playback } from '../../playback/playback.ts';
import { icon, iconButton } from '../../ui/icons.ts';
import { KIND_ICONS } from '../arena-event-list.ts';
import { KINDS, type Kind } from '../../../packages/reading/event-facts.ts';
import { voiceOf } from '../parts.ts';
import { text } from './strings.ts';

/** Past this many, a team's number is quicker to type than to find in a menu. */
const MOST_TEAMS_IN_MENU = 100;

/** Which events the log lists and looks for. All its parts must hold. */
export interface Query {
  /** A condition, as `--where` takes it. */
  readonly where: string;
  /** None stands for all. */
  readonly kinds: readonly Kind[];
  readonly team?: number;
  readonly unit?: number;
}

export function isUnfiltered({ where, kinds, team, unit }: Query): boolean {
  return where.trim() === '' && kinds.length === 0 && team === undefined && unit === undefined;
}

type Change = (part: Partial<Query>) => void;

/** `7` or `#7`, in digits of either width. */
function typedNumber({ target }: Event): number | undefined {
  const digits = /\d{1,10}/.exec((target as HTMLInputElement).value.normalize('NFKC'));
  return digits ? Number(digits[0]) : undefined;
}

function numberBox(label: string, hint: string, value: number | undefined, onValue: (value?: number) => void) {
  return html`<input
    class="grow"
    type="search"
    inputmode="numeric"
    aria-label=${label}
    placeholder=${hint}
    .value=${String(value ?? '')}
    @input=${(typing: Event) => onValue(typedNumber(typing))}
  />`;
}

function teamFilter({ stage, transition }: Playback, query: Query, change: Change): TemplateResult {
  if (stage.teams.length > MOST_TEAMS_IN_MENU) {
    return numberBox(text().team, text().teamNumber, query.team, (team) => change({ team }));
  }
  const option = (team: number) =>
    html`<option value=${team} .selected=${team === query.team}>${voiceOf(transition).team(team)}</option>`;
  return html`<select
    class="grow"
    aria-label=${text().team}
    @change=${(choice: Event) => change({ team: typedNumber(choice) })}
  >
    <option value="">${text().allTeams}</option>
    ${guard([stage, text()], () => stage.teams.map(({ team }) => option(team)))}
  </select>`;
}

export function filters(playback: Playback, query: Query, change: Change): TemplateResult {
  const { selectedUnit } = playback;
  const isSelected = selectedUnit !== undefined && query.unit === selectedUnit;
  const takeSelected = () => change({ unit: isSelected ? undefined : selectedUnit });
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
      ${numberBox(text().unit, text().unitNumber, query.unit, (unit) => change({ unit }))}
      ${iconButton('follow', text().selectedUnit, takeSelected, { pressed: isSelected, disabled: selectedUnit === undefined })}
    </div>
    <div class="kinds" role="group" aria-label=${text().kind}>${chips}</div>`;
}
