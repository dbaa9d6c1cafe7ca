import { html } from 'lit';
import type { UnitState } from '../../../packages/core/figures.ts';
import type { Cell } from '../../../packages/core/grid.ts';
import { teamColor } from '../../../packages/core/palette.ts';
import { STAT_NAMES } from '../../../packages/core/stats.ts';
import { cellText, numberText, type Voice } from '../../../packages/words/voice.ts';
import { iconButton } from '../../ui/icons.ts';
import { choiceField, numberField, rangeOfStat } from '../fields.ts';
import { BUILT_IN_NAMES, type Change } from './plan.ts';
import { text } from './strings.ts';

/** The value that the change would replace. */
export function valueBefore(unit: UnitState, { field }: Change): Change['value'] | false {
  if (field === 'removed') return false;
  return field === 'at' ? [unit.x, unit.y] : unit[field];
}

export function describeChange(voice: Voice, unit: UnitState | undefined, change: Change): string {
  const who = voice.unit(change.unit);
  if (change.field === 'removed') return `${who} · ${text().removed}`;
  const labels = { at: text().place, strategy: text().strategy };
  const label =
    change.field === 'at' || change.field === 'strategy' ? labels[change.field] : voice.say(`stat.${change.field}`);
  const shown = (value: unknown) => {
    if (typeof value === 'number') return value === Infinity ? '∞' : numberText(value);
    return Array.isArray(value) ? cellText([value[0], value[1]]) : String(value);
  };
  return `${who} · ${label} ${unit ? shown(valueBefore(unit, change)) : ''} → ${shown(change.value)}`;
}

export function unitForm(voice: Voice, state: UnitState, changes: readonly Change[], make: (change: Change) => void) {
  const { id: unit, team } = state;
  const { width, height, teams, strategies } = voice.stage;
  const own = Object.fromEntries(
    changes.flatMap((change) => (change.unit === unit ? [[change.field, change.value]] : [])),
  );
  const { at = [state.x, state.y], ...now } = { ...state, ...own } as UnitState & { at?: Cell };
  const names = [...new Set([...BUILT_IN_NAMES, ...strategies.map(({ name }) => name)])].map(
    (name) => [name, name] as const,
  );
  const stats = STAT_NAMES.map((field) =>
    numberField(voice.say(`stat.${field}`), now[field], (value) => make({ unit, field, value }), {
      ...rangeOfStat(field),
      span: field === 'hp' || field === 'maxHp' ? 3 : 2,
      unlimited: field === 'vision',
      eager: true,
      changed: field in own,
    }),
  );
  const place = [width, height].map((side, axis) => {
    const move = (value: number) => make({ unit, field: 'at', value: axis === 0 ? [value, at[1]] : [at[0], value] });
    return numberField('xy'[axis], at[axis], move, { max: side - 1, eager: true, changed: 'at' in own });
  });
  return html`<div class="row">
      <span
        class="swatch"
        .style=${`--team: ${teamColor(teams.find((entry) => entry.team === team) ?? { team })}`}
      ></span>
      <h3 class="grow ellipsis">${voice.unit(unit)} <span class="muted">${voice.team(team)}</span></h3>
      ${iconButton('trash', text().remove, () => make({ unit, field: 'removed', value: true }))}
    </div>
    <div class="fields">
      ${stats} ${place}
      ${choiceField(text().strategy, now.strategy, names, (value) => make({ unit, field: 'strategy', value }), { span: 2, changed: 'strategy' in own })}
    </div>
    <p class="muted small">${text().move}</p>`;
}
