import { inspect, isDeepStrictEqual } from 'node:util';
import type { UnitState } from '../../../core/figures.ts';
import { STAT_NAMES } from '../../../core/stats.ts';
import { countOf, printable } from '../../../core/text.ts';
import type { ViewSnapshot } from '../../../engine/match-input.ts';
import type { AbilityState } from '../../../engine/strategy.ts';
import { cellText } from '../../../words/voice.ts';
import { colors } from '../../output.ts';
import { formatTable } from '../../table.ts';

const UNITS_SHOWN = 12;

/** For JSON, which has no maps, sets or cycles. */
export function plainView(view: ViewSnapshot): unknown {
  const plain = (value: unknown, holders: readonly unknown[]): unknown => {
    if (typeof value !== 'object' || value === null) return typeof value === 'bigint' ? String(value) : value;
    if (holders.includes(value)) return '[circular]';
    const inner = (item: unknown) => plain(item, [...holders, value]);
    if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, inner);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
  };
  return plain(view, []);
}

/** What the unit knew as it decided. */
export async function viewLines(view: ViewSnapshot): Promise<string[]> {
  const { self, params, memory, last, enemies, allies, crystals, abilities } = view;
  const sections = {
    View: [
      STAT_NAMES.map((stat) => `${stat} ${self[stat] === Infinity ? 'unlimited' : self[stat]}`).join(', '),
      ...(last ? [`last action: ${last.action}${last.failure ? `, which failed (${last.failure})` : ''}`] : []),
      ...abilities.map((ability) => `${printable(ability.name)}: ${readiness(ability)}`),
      ...(crystals.length > 0 ? [`crystals in sight: ${crystals.map(({ x, y }) => cellText([x, y])).join(' ')}`] : []),
    ],
    'Enemies in sight': await unitLines(enemies),
    'Allies in sight': await unitLines(allies),
    Parameters: dataLines(params),
    'Memory before the decision': dataLines(memory),
    ...(view.teamMemory !== undefined && { 'Team memory before the decision': dataLines(view.teamMemory) }),
  };
  return Object.entries(sections).flatMap(([heading, lines]) => [
    '',
    colors.bold(heading),
    ...lines.map((line) => `  ${line}`),
  ]);
}

function readiness({ ready, locked, wait, cost }: AbilityState): string {
  if (ready || locked) return ready ? 'ready' : 'locked';
  return wait > 0 ? `ready in ${countOf(wait, 'round')}` : `needs ${cost} energy`;
}

function dataLines(data: unknown): string[] {
  if (isDeepStrictEqual(data, {})) return ['none'];
  return inspect(data, { depth: Infinity, breakLength: 100 }).split('\n').map(printable);
}

async function unitLines(units: readonly UnitState[]): Promise<string[]> {
  if (units.length === 0) return ['none'];
  const table = await formatTable<UnitState>(
    [
      { title: 'unit', cell: ({ id, name, icon }) => `${name ?? icon} #${id}` },
      { title: 'team', cell: ({ team }) => team },
      { title: 'at', cell: ({ x, y }) => cellText([x, y]) },
      ...(['hp', 'atk', 'def', 'range'] as const).map((stat) => ({ title: stat, cell: (it: UnitState) => it[stat] })),
      { title: 'strategy', cell: ({ strategy }) => strategy },
    ],
    units.slice(0, UNITS_SHOWN),
  );
  const more = units.length - UNITS_SHOWN;
  return [...table.split('\n'), ...(more > 0 ? [`and ${more} further off, which --json lists`] : [])];
}
