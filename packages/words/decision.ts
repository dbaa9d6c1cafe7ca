import type { TurnEvent } from '../core/events.ts';
import { unitState, type UnitState } from '../core/figures.ts';
import { OUT_OF_FUEL } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import { isWithin } from '../core/grid.ts';
import { planOf, type TeamPlan, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { printable } from '../core/text.ts';
import type { Trace } from '../core/trace.ts';
import { slotOf } from '../core/units.ts';
import { isOnBoard } from '../reading/life.ts';
import { boardsOf, stateIn, turnContextOf, type TurnContext } from '../reading/unit-round.ts';
import type { Header } from '../replay/replay.ts';
import { describeEvent, withDetail } from './events.ts';
import { isBuiltIn, shownTrace } from './heroes.ts';
import { distanceBetween, obstacleAt, rangeValues, reasonsFor, type TurnScene } from './reasons.ts';
import { choiceReasons, detailsOf, optionLines, optionsOf, type Option } from './trace.ts';
import { Voice, type Language } from './voice.ts';

/** Why a unit took no turn. `killed` is before its turn in this round, and `gone` in an earlier round. */
export type Absence = 'unborn' | 'newborn' | 'killed' | 'gone';

/** One unit's round in words. Each string is one line of plain text, and a list with nothing to say is empty. */
export interface Explanation {
  readonly round: number;
  readonly unit: number;
  readonly status: 'acted' | Absence;
  /** Name, team, strategy, place and hp when it decided. */
  readonly who?: string;
  /** What it did, or why it took no turn. */
  readonly summary: string;
  readonly reasons: readonly string[];
  readonly options: readonly Option[];
  /** The trace's named values, paths and marks. */
  readonly details: readonly string[];
  readonly logs: readonly string[];
  /** What its team's plan traced in this round, or why the plan failed. */
  readonly plan: readonly string[];
  readonly results: readonly string[];
  /** What happened to it after it decided. */
  readonly later: readonly string[];
  readonly event?: TurnEvent;
  /** The same plan as data. */
  readonly teamPlan?: Pick<TeamPlan, 'trace' | 'message' | 'source'>;
  readonly self?: UnitState;
  readonly target?: UnitState;
}

/** Puts a unit's decision into words, for the viewer, the terminal and `explain` alike. The result outlives the transition. */
export function explainDecision(
  stage: Stage,
  transition: Transition,
  unit: number,
  language: Language = 'en',
  header: Pick<Header, 'trace' | 'strategies'> = { trace: 'auto', strategies: [] },
): Explanation {
  const slot = slotOf(transition.before.units, unit);
  const { seen, met } = boardsOf(stage, transition, slot);
  const voice = Voice.ofRound(stage, transition, language, [met, transition.after]);
  const context = turnContextOf(stage, transition, unit, slot);
  const { turn } = context;
  if (!turn) return explainAbsence(voice, transition, unit, context);

  const self = unitState(stage, seen, slot);
  const scene = {
    turn,
    seen,
    self,
    target: stateIn(stage, seen, turn.target),
    isBuiltIn: isBuiltIn(header, self.strategy),
  };
  const trace = shownTrace({ stage, before: transition.before, round: transition.round }, header, unit, language) ?? {};
  const options = optionsOf(voice, trace, [self.x, self.y]);
  // The chaos mage's scores are odds, so the highest need not be the chosen one.
  const choice = scene.isBuiltIn && self.strategy === 'chaos' ? [] : choiceReasons(voice, options);
  const plan = planOf(transition, slot);
  // A plan may be all that a team traces, and a strategy that was out of fuel or had forfeited was never asked.
  const wasStopped = turn.type === 'fail' && (turn.message === OUT_OF_FUEL || voice.isForfeit(turn));
  const mayHaveTraced = self.strategy !== 'pawn' && turn.why !== 'forest' && !plan && !wasStopped;
  const untraced = header.trace !== 'full' && mayHaveTraced && isBare(trace);
  const team = voice.team(self.team);
  const undone = transition.round.rewind !== undefined && transition.round.rewind.unit !== unit;
  return {
    round: turn.round,
    unit,
    status: 'acted',
    who: voice.say(team === self.strategy ? 'who.namesake' : 'who', {
      ...self,
      unit: voice.unit(unit),
      team,
      at: [self.x, self.y],
    }),
    summary: describeEvent(voice, turn),
    reasons: [...reasonsFor(voice, scene), ...(trace.notes ?? []).map(printable), ...choice],
    options,
    details: untraced ? [voice.say('trace.none')] : detailsOf(voice, trace),
    logs: logLines(trace),
    plan: planLines(voice, plan),
    results: [...resultsOf(voice, scene, met), ...context.effects.map((event) => describeEvent(voice, event))],
    later: [
      ...context.later.map((event) => describeEvent(voice, event)),
      ...(undone ? [voice.say('result.undone')] : []),
      ...revivalOf(
        voice,
        transition,
        unit,
        context.later.some(({ type }) => type === 'death'),
      ),
    ],
    event: turn,
    ...(plan && { teamPlan: { trace: plan.trace, message: plan.message, source: plan.source } }),
    self,
    target: scene.target,
  };
}

function logLines({ logs = [] }: Trace): string[] {
  return logs.flatMap((log) => log.split('\n')).map(printable);
}

function planLines(voice: Voice, plan: TeamPlan | undefined): string[] {
  if (!plan) return [];
  const { trace = {}, message } = plan;
  const reason = message === OUT_OF_FUEL ? voice.say('failure.fuel') : withDetail(voice, 'failure.error', plan);
  return [
    ...(message === undefined ? [] : [voice.say('plan.failed', { reason })]),
    ...(trace.notes ?? []).map(printable),
    ...optionLines(optionsOf(voice, trace)),
    ...detailsOf(voice, trace),
    ...logLines(trace),
  ];
}

function isBare(trace: Trace): boolean {
  return Object.entries(trace).every(([part, value]) => part === 'logs' || value === undefined);
}

/** `met` is the board at the moment when the action ran. */
function resultsOf(voice: Voice, { turn, self, target: aimedAt }: TurnScene, met: Frame): string[] {
  const target = stateIn(voice.stage, met, turn.target);
  if (turn.type === 'move' && target?.hp) {
    return [voice.say('result.distance', { distance: distanceBetween(turn.to, target) })];
  }
  if (turn.type === 'attack' && target) {
    const { atk } = stateIn(voice.stage, met, self.id) ?? self;
    const least = atk > 0 && atk * 25 < target.def + 25;
    return [voice.say(least ? 'result.damage.least' : 'result.damage', { atk, def: target.def, damage: turn.damage })];
  }
  if (turn.type !== 'fail' || turn.reason === 'illegal' || turn.reason === 'error') return [];
  const missed = turn.action === 'attack' && turn.reason === 'out-of-range' && target;
  // An attack that was out of range when it was chosen fails, even if its target has come closer since.
  if (missed && aimedAt && !isWithin(aimedAt.x - self.x, aimedAt.y - self.y, self.range))
    return [voice.say('result.out-of-range', rangeValues(voice, self, aimedAt))];
  const overtaken = voice.stage.turns === 'simultaneous' && turn.reason !== 'blocked';
  const obstacle = turn.at && turn.reason !== 'actor-dead' && obstacleAt(voice, met, turn.at);
  return [
    overtaken && voice.say('result.simultaneous'),
    obstacle,
    missed && voice.say('result.out-of-range', rangeValues(voice, stateIn(voice.stage, met, self.id) ?? self, missed)),
  ].filter((line) => typeof line === 'string');
}

function explainAbsence(
  voice: Voice,
  transition: Transition,
  unit: number,
  { earlier, later }: TurnContext,
): Explanation {
  const round = transition.round.number;
  const status = absenceOf(transition, unit);
  const onBoard = status === 'newborn' || status === 'killed';
  return {
    round,
    unit,
    status,
    summary: voice.say(`absent.${status}`, { round, unit: onBoard ? voice.unit(unit) : unit }),
    reasons: [...earlier, ...later].map((event) => describeEvent(voice, event)),
    options: [],
    details: [],
    logs: [],
    plan: [],
    results: revivalOf(voice, transition, unit, true),
    later: [],
  };
}

/** Says that the round's rewind brought back a unit that `wasGone`, which would otherwise seem both dead and well. */
function revivalOf(voice: Voice, { round, after }: Transition, unit: number, wasGone: boolean): string[] {
  const back = wasGone && stateIn(voice.stage, after, unit);
  if (!back || !round.rewind) return [];
  return [voice.say('result.revived', { by: voice.unit(round.rewind.unit), round: round.rewind.to, hp: back.hp })];
}

function absenceOf({ before, after }: Transition, unit: number): Absence {
  if (isOnBoard(before, unit)) return 'killed';
  if (unit < before.nextId) return 'gone';
  return unit < after.nextId ? 'newborn' : 'unborn';
}
