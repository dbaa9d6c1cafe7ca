// One decision, made with today's code: for a bot's unit test, and for explaining a turn again.
import { ArenaError, optionError } from '../core/errors.ts';
import type { UnitState } from '../core/figures.ts';
import { selectedUnit } from '../core/moment.ts';
import { printable } from '../core/text.ts';
import type { Trace } from '../core/trace.ts';
import { slotOf } from '../core/units.ts';
import type { Strategy } from '../engine/strategy.ts';
import { probeDecision, type ProbedDecision } from '../host/probe.ts';
import { isReplayName, withReplayFile } from '../host/replay-file.ts';
import { parseStrategySpec } from '../host/strategy-spec.ts';
import type { ReplayReader } from '../replay/replay.ts';
import { layOut } from '../scenario/layout.ts';
import { actionIn, type TakenAction } from '../tools/answers.ts';
import { askingInput } from '../tools/ask.ts';
import { inputOf, recordedInput, replayInput, strategiesUsed } from '../tools/replay-input.ts';
import { explainDecision } from '../words/decision.ts';
import { describeStop } from '../words/endings.ts';
import { explainInReplay } from '../words/explain.ts';
import { Voice } from '../words/voice.ts';
import { chooseMoment, readLink } from './link.ts';
import { loadSource, requireUsed, withRunner } from './match-setup.ts';
import type { ScenarioSource, StrategyOptions, WarningOptions } from './options.ts';

/** A strategy object, the path of a `.ts`, `.js` or `.py` file, or a program's command. */
export type BotToTest = Strategy | string | { readonly program: string };

export interface DecideOptions extends Omit<StrategyOptions, 'strategies' | 'programs'>, WarningOptions {
  /** Default: the link's or the report's, and 1 in a scenario. */
  readonly round?: number;
  /** Default: the link's or the report's, and 0 in a scenario. */
  readonly unit?: number;
  /** The name that a scenario's units have for the bot. Default: its file's name, or else `bot`. */
  readonly name?: string;
  /** These two are for a scenario. Default seed `1`. */
  readonly seed?: string | number;
  readonly set?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface DecideResult {
  readonly action: TakenAction;
  readonly trace: Trace;
}

interface Position {
  readonly round: number;
  readonly unit: number;
}

/**
 * What a bot does in one position. `source` is a scenario, as for `record` or as plain data, or a link into a replay.
 * It rejects if the bot throws, hangs or crashes, or if the unit makes no decision in that round.
 */
export async function decide(
  bot: BotToTest,
  source: ScenarioSource | object,
  options: DecideOptions = {},
): Promise<DecideResult> {
  options.signal?.throwIfAborted();
  const link = typeof source === 'string' ? readLink(source) : undefined;
  if (!link || !isReplayName(link.file)) return decideInScenario(bot, source as ScenarioSource, options);
  return withReplayFile(link.file, (replay) => {
    const moment = chooseMoment(options, link.moment, replay.moment);
    const [round, unit] = [moment.round, selectedUnit(moment)];
    if (round === undefined || unit === undefined)
      throw new ArenaError('usage', 'Say which position of the replay to decide in, by its round and its unit.');
    return decideInReplay(bot, link.file, replay, { round, unit }, options);
  });
}

async function decideInScenario(bot: BotToTest, source: ScenarioSource, options: DecideOptions) {
  const { round = 1, unit = 0, name = nameOf(bot), seed = 1, onWarning } = options;
  if (!Number.isInteger(round) || round < 1)
    throw optionError('round', String(round), 'The first decision is in round 1.');
  // Otherwise an enemy might move first, and unit 0 would not see the board as it was written.
  const set = [...(options.round === undefined ? ['rules.order=id'] : []), ...(options.set ?? [])];
  return withRunner({ ...options, ...loading(bot, name) }, async (runner) => {
    let { scenario, warnings } = await loadSource(source, runner, { set });
    const [{ name: loaded }] = runner.stamps;
    if (!strategiesUsed({ scenario, interventions: [] }).has(loaded)) {
      const { units } = layOut(scenario);
      if (!(unit in units.team && unit < units.count))
        throw optionError('unit', String(unit), `The scenario places no such unit, and gives "${loaded}" to none.`);
      ({ scenario, warnings } = await loadSource(source, runner, { set, use: [`${units.team[unit]}=${loaded}`] }));
    }
    for (const warning of warnings) onWarning?.(warning);
    const input = { scenario, seed: String(seed), interventions: [], trace: 'full' as const, ...runner.rules };
    return resultOf(await probeDecision(runner, input, { round, unit }), { round, unit }, loaded, options);
  });
}

async function decideInReplay(
  bot: BotToTest,
  file: string,
  replay: ReplayReader,
  at: Position,
  options: DecideOptions,
) {
  for (const option of ['seed', 'set'] as const)
    if (options[option] !== undefined) throw optionError(option, undefined, 'A recorded position cannot be changed.');
  const { header } = replay;
  const { self, summary } = await explainInReplay(replay, at, 'en');
  if (!self) throw ArenaError.at('usage', summary, { file });
  const isUsers = header.strategies.some(({ name }) => name === self.strategy);
  const name = isUsers ? self.strategy : (options.name ?? nameOf(bot));
  return withRunner(
    { ...options, ...loading(bot, name) },
    async (runner) => {
      const [{ name: loaded }] = runner.stamps;
      const use = isUsers ? [] : [`${self.team}=${loaded}`];
      const input = await askingInput(replay, runner, { file, use, strategies: [loaded] });
      return resultOf(await probeDecision(runner, input, at), at, loaded, options);
    },
    { file, header },
  );
}

function nameOf(bot: BotToTest): string {
  return typeof bot === 'string' ? parseStrategySpec(bot).name : 'bot';
}

function isProgram(bot: BotToTest): bot is { readonly program: string } {
  return bot instanceof Object && 'program' in bot && !('decide' in bot);
}

function loading(bot: BotToTest, name: string): Pick<StrategyOptions, 'strategies' | 'programs'> {
  if (isProgram(bot)) return { programs: [`${name}=${bot.program}`] };
  return { strategies: { [name]: typeof bot === 'string' ? parseStrategySpec(bot).file : bot } };
}

function resultOf(probed: ProbedDecision, at: Position, name: string, { signal }: DecideOptions): DecideResult {
  const { stage, transition, view, turn, stop } = probed;
  signal?.throwIfAborted();
  if (stop) throw new ArenaError(stop.cause === 'hang' ? 'hang' : 'strategy', describeStop(new Voice(stage), stop));
  if (!transition) throw new ArenaError('usage', `The match ends before round ${at.round}.`);
  if (!turn || !view || (turn.type === 'idle' && turn.why === 'forest'))
    throw new ArenaError('usage', explainDecision(stage, transition, at.unit).summary);
  if (view.self.strategy !== name)
    throw optionError('unit', String(at.unit), printable(`It plays "${view.self.strategy}", not "${name}".`));
  const slot = slotOf(transition.before.units, at.unit);
  const action = actionIn(transition, slot, view.self);
  if (action.reason === 'error')
    throw new ArenaError('strategy', printable(`${action.source ?? 'The bot'} failed: ${action.message}`));
  return { action, trace: transition.round.traces.get(slot) ?? {} };
}

/**
 * Plays a replay's match up to a decision with today's code. Where that needs a strategy that is not loaded, or with
 * `recordedActions`, it plays the recorded actions instead. `decider` is the unit as it decided in the recording.
 */
export function rerunDecision(
  file: string,
  replay: ReplayReader,
  at: Position,
  options: StrategyOptions & { readonly recordedActions?: boolean; readonly signal?: AbortSignal },
  decider?: UnitState,
) {
  const { header, firstRound, lastRound, result } = replay;
  return withRunner(
    options,
    async (runner) => {
      const { missing } = replayInput(header, runner, { file });
      const strategy = decider?.strategy ?? (at.round === result.stop?.round ? result.stop.strategy : undefined);
      if (strategy !== undefined && missing.includes(strategy)) {
        const problem = `${file} was played with the strategy "${strategy}".`;
        throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-not-loaded', strategy });
      }
      const { input } =
        options.recordedActions || (missing.length > 0 && firstRound <= 1)
          ? await recordedInput(replay, runner, { file, through: lastRound })
          : await inputOf(replay, runner, { file });
      requireUsed(runner, input);
      return { ...(await probeDecision(runner, input, at)), stamps: runner.stamps };
    },
    { file, header },
  );
}
