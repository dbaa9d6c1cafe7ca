import { inspect, isDeepStrictEqual } from 'node:util';
import { ArenaError } from '../../../core/errors.ts';
import type { TurnEvent } from '../../../core/events.ts';
import type { UnitState } from '../../../core/figures.ts';
import { STAT_NAMES } from '../../../core/stats.ts';
import { countOf, printable } from '../../../core/text.ts';
import type { ViewSnapshot } from '../../../engine/match-input.ts';
import type { AbilityState } from '../../../engine/strategy.ts';
import { probeDecision } from '../../../host/probe.ts';
import { explainDecision, type Explanation } from '../../../words/decision.ts';
import { describeStop } from '../../../words/endings.ts';
import { cellText, Voice, type Language } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import type { StrategyFlags } from '../../options.ts';
import { colors, printError, warn } from '../../output.ts';
import { resolveSource } from '../../source.ts';
import { formatTable } from '../../table.ts';

const UNITS_SHOWN = 12;

/** Plays the replay's match with today's code as far as one decision, and says if that differs from the record. */
export async function rerun(
  file: string,
  flags: StrategyFlags & { readonly round: number; readonly unit: number; readonly lang: Language },
  recorded: Explanation | undefined,
) {
  const { round, unit, lang, strategy, hangTimeout } = flags;
  const { runner, input } = await resolveSource(file, { strategy, hangTimeout });
  const { stage, transition, view, stop } = await probeDecision(runner, input, { round, unit });
  if (stop) {
    printError(describeStop(new Voice(stage, lang), stop));
    failCheck();
    return { view, stop };
  }
  if (!transition) throw new ArenaError('usage', `Played again, the match ends before round ${round}.`);
  const explanation = explainDecision(stage, transition, unit, lang, { trace: 'full', strategies: runner.stamps });
  const same = recorded && isDeepStrictEqual(untraced(recorded.event), untraced(explanation.event));
  if (same === false) warn(`The turn differs from the recorded one, which was: ${recorded?.summary}`);
  return { explanation, view, same };
}

function untraced(event: TurnEvent | undefined) {
  return event && { ...event, trace: undefined };
}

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
