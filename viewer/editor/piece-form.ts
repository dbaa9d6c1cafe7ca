import { html, nothing } from 'lit';
import type { Cell } from '../../packages/core/grid.ts';
import { LIMITS } from '../../packages/core/limits.ts';
import { teamColor } from '../../packages/core/palette.ts';
import type { ParamValue, Spawner, UnitGroup } from '../../packages/scenario/scenario.ts';
import { SHAPE_NAMES } from '../../packages/scenario/schema.ts';
import { iconButton } from '../ui/icons.ts';
import { choiceField, numberField, rangeOfStat, textField } from './fields.ts';
import { teamCount, type TeamUnit } from './model/pieces.ts';
import { signaturesWith } from './model/snapshot.ts';
import type { Workbench } from './model/workbench.ts';
import { text } from './strings.ts';
import { voiceOf } from './workbench-element.ts';

export const MOST_TEAMS_LISTED = 24;

const STATS = ['hp', 'atk', 'def', 'range', 'speed', 'energy'] as const;
const ANYWHERE = { min: -LIMITS.stat, span: 3 };

type Measure = keyof ReturnType<typeof text>['measures'];
type Timing = Pick<Spawner, 'delay' | 'count'>;

/** The selected group or spawner, or else the brush. */
export function pieceForm(bench: Workbench) {
  const { selection, brush, tool } = bench;
  const words = text();
  if (!selection) {
    return html`<h2 class="caption">${words.brush}</h2>
      ${unitFields(bench, brush.unit, (unit) => bench.setBrush({ unit }), tool !== 'spawner')}
      ${tool === 'spawner' ? timingFields(brush, (timing) => bench.setBrush(timing)) : nothing}`;
  }
  const { piece } = selection;
  const replace = (change: object) => bench.replaceSelected({ ...piece, ...change });
  const shape = SHAPE_NAMES.find((name) => name in piece)!;
  return html`<div class="heading">
      <h2 class="caption">${words.selected('unit' in piece ? words.tools.spawner : words.shapes[shape])}</h2>
      ${iconButton('trash', words.remove, () => bench.replaceSelected(undefined), { key: 'Del' })}
    </div>
    ${
      'unit' in piece
        ? [unitFields(bench, piece.unit, (unit) => replace({ unit }), false), timingFields(piece, replace)]
        : unitFields(bench, piece, replace, true)
    }
    <div class="fields">${shapeFields(piece, shape, replace)}</div>`;
}

function unitFields(bench: Workbench, unit: TeamUnit, onChange: (unit: TeamUnit) => void, mayBeEach: boolean) {
  const words = text();
  const voice = voiceOf(bench.draft.preview!);
  const change = (part: Partial<TeamUnit>) => onChange({ ...unit, ...part });
  const signatures = signaturesWith(bench.draft.now.usersStrategies);
  const strategies = signatures.map(({ name }) => [name, name] as const);
  const { params = {}, ranges = {} } = signatures.find(({ name }) => name === unit.strategy) ?? {};
  const paramFields = Object.entries({ ...params, ...unit.params }).map(([name, value]) => {
    const set = (given: ParamValue) => change({ params: { ...unit.params, [name]: given } });
    if (typeof value === 'string') return textField(name, value, set);
    if (typeof value === 'number')
      return numberField(name, value, set, { min: -LIMITS.stat, integer: false, ...ranges[name] });
    return choiceField(
      name,
      value,
      [true, false].map((choice) => [choice, `${choice}`] as const),
      set,
      { span: 2 },
    );
  });
  const setVision = (vision: number) => change({ vision: vision === Infinity ? undefined : vision });
  return html`${teamChoice(bench, unit.team, (team) => change({ team }), mayBeEach)}
    <div class="fields">
      ${choiceField(words.strategy, unit.strategy, strategies, (strategy) => change({ strategy, params: undefined }), { span: 4 })}
      ${textField(words.icon, unit.icon ?? '', (icon) => change({ icon: icon || undefined }))}
      ${STATS.map((stat) => numberField(voice.say(`stat.${stat}`), unit[stat], (value) => change({ [stat]: value }), rangeOfStat(stat)))}
      ${numberField(voice.say('stat.vision'), unit.vision ?? Infinity, setVision, { integer: false, unlimited: true })}
      ${textField(words.name, unit.name ?? '', (name) => change({ name: name || undefined }), { span: 4 })}
      ${paramFields}
    </div>`;
}

function teamChoice(
  bench: Workbench,
  chosen: TeamUnit['team'],
  choose: (team: TeamUnit['team']) => void,
  mayBeEach: boolean,
) {
  const preview = bench.draft.preview!;
  const { scenario } = preview;
  const voice = voiceOf(preview);
  const listed = Array.from(
    { length: Math.min(Math.max(2, teamCount(scenario)), MOST_TEAMS_LISTED) },
    (_, team) => team,
  );
  const chip = (team: TeamUnit['team']) =>
    html`<button aria-pressed=${team === chosen} @click=${() => choose(team)}>
      ${team === 'each' ? nothing : html`<span class="swatch" .style=${`--team: ${teamColor({ team, ...scenario.teams[team] })}`}></span>`}
      <span class="ellipsis">${team === 'each' ? text().each : voice.team(team)}</span>
    </button>`;
  const teams = new Set([...listed, chosen, ...(mayBeEach ? ['each' as const] : [])]);
  return html`<div class="chips" role="group" aria-label=${text().team}>${[...teams].map(chip)}</div>`;
}

function timingFields({ delay, count }: Timing, change: (timing: Partial<Timing>) => void) {
  const setCount = (value: number) => change({ count: value === Infinity ? -1 : value });
  return html`<div class="fields">
    ${numberField(text().delay, delay, (value) => change({ delay: value }), { span: 3 })}
    ${numberField(text().count, count < 0 ? Infinity : count, setCount, { span: 3, unlimited: true })}
  </div>`;
}

function shapeFields(
  piece: UnitGroup | Spawner,
  shape: (typeof SHAPE_NAMES)[number],
  replace: (change: object) => void,
) {
  const written: unknown = Reflect.get(piece, shape);
  const measures = (shape === 'at' ? { at: written } : written) as Record<Measure, Cell | number>;
  return Object.entries(measures).map(([name, value]) => {
    const label = text().measures[name as Measure];
    const set = (given: unknown) => replace({ [shape]: shape === 'at' ? given : { ...measures, [name]: given } });
    if (typeof value === 'number') return numberField(label, value, set, { span: 3, integer: name === 'step' });
    return ['x', 'y'].map((axis, index) =>
      numberField(`${label} ${axis}`, value[index], (given) => set(value.with(index, given)), ANYWHERE),
    );
  });
}
