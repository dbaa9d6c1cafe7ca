// Plays a replay's recorded actions, and puts each recorded position to a bot.
import { applyOpening } from '../core/apply-round.ts';
import { ArenaError } from '../core/errors.ts';
import { cloneFrame, type Frame } from '../core/frame.ts';
import type { Round, Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { RoundAnswers } from '../engine/decision.ts';
import type { MatchInput, Question, RecordedActions } from '../engine/match-input.ts';
import { idAt } from '../engine/recorded-turns.ts';
import type { ReplayReader, Stop } from '../replay/replay.ts';
import { actionIn, answeredTransition, withAnswers, type AnsweredAction, type TakenAction } from './answers.ts';
import { readUse } from './fork-changes.ts';
import type { MatchRunner } from './match-runner.ts';
import { recordedInput, strategiesUsed } from './replay-input.ts';
import { transitionMaker } from './round-difference.ts';

export interface AskingOptions extends Question {
  /** The replay's name, for messages. */
  readonly file?: string;
  /** `TEAM=NAME`: asks this strategy about that team's positions, whatever played them. */
  readonly use?: readonly string[];
  /** The strategies to ask about their own positions. Default: the users' strategies that the runner has loaded. */
  readonly strategies?: readonly string[];
}

/** One position, with what was done in it and what the bot says now. */
export interface AskedPosition {
  readonly round: number;
  readonly unit: number;
  readonly differs: boolean;
  readonly recorded: TakenAction;
  readonly answer: AnsweredAction;
}

/** One round's answers. It is borrowed until the next is asked for, but all that its methods return may be kept. */
export class AskedRound {
  readonly number: number;
  /** The replay's, but for the strategies that `use` has replaced. */
  readonly stage: Stage;
  /** The round as it was recorded. */
  readonly transition: Transition;
  readonly answers: RoundAnswers;
  #answered: Round | undefined;
  #opened: Frame | undefined;

  constructor(stage: Stage, transition: Transition, answers: RoundAnswers) {
    this.number = transition.round.number;
    this.stage = stage;
    this.transition = transition;
    this.answers = answers;
  }

  /** The round with every answer in its unit's row. */
  get answered(): Round {
    return (this.#answered ??= withAnswers(this.transition, this.answers.bySlot));
  }

  /** The slots whose answers differ, in the order in which they were asked. */
  get differing(): number[] {
    return [...this.answers.bySlot].filter(([, { differs }]) => differs).map(([slot]) => slot);
  }

  unitAt(slot: number): number {
    return idAt(this.transition.before, slot)!;
  }

  /** `slot` is a key of `answers.bySlot`, here and below. */
  position(slot: number): AskedPosition {
    const { before, round } = this.transition;
    if (!this.#opened) applyOpening(this.stage, (this.#opened = cloneFrame(this.stage, before)), round.opening);
    const { id, x, y } = this.#opened.units;
    const from = { x: x[slot], y: y[slot] };
    const { differs, trace = {} } = this.answers.bySlot.get(slot)!;
    return {
      round: this.number,
      unit: id[slot],
      differs,
      recorded: actionIn(this.transition, slot, from),
      answer: { ...actionIn({ before, round: this.answered }, slot, from), trace },
    };
  }

  /** The round as it would have gone with this answer, for `explainDecision`. */
  transitionWith(slot: number): Transition {
    return answeredTransition(this.stage, this.transition, this.answers, slot);
  }
}

export type AskingInput = MatchInput & { readonly recordedActions: RecordedActions };

/** The match that asks. Its `recordedActions.asked` is empty if no unit plays any of the strategies. */
export async function askingInput(
  replay: ReplayReader,
  runner: MatchRunner,
  { file, use = [], strategies = runner.stamps.map(({ name }) => name), ...question }: AskingOptions = {},
): Promise<AskingInput> {
  const { input } = await recordedInput(replay, runner, { file, use, through: replay.lastRound });
  const seated = use.map((text) => seatOf(replay.stage, runner, text));
  const used = strategiesUsed(input);
  const byName = strategies.filter((name) => used.has(name) && seated.every(({ strategy }) => strategy !== name));
  const asked = [...seated, ...byName.map((strategy) => ({ strategy }))];
  if (asked.some(({ strategy }) => strategy === 'pawn'))
    throw new ArenaError('usage', 'The pawn is part of the rules, and cannot be asked.');
  return { ...input, trace: 'basic', recordedActions: { ...input.recordedActions, asked, question } };
}

/** `each=NAME` is for all the units that are teams of their own. */
function seatOf(stage: Stage, runner: MatchRunner, use: string): { strategy: string; team?: number } {
  const [, strategy] = /^\s*each\s*=\s*(.+?)\s*$/i.exec(use) ?? [];
  return strategy === undefined ? readUse(stage, runner, use) : { strategy };
}

/**
 * Gives each round as soon as it has been asked, from round 1 to the question's round or the replay's last. If a bot
 * hangs or crashes, the last item is that stop. Throws if a round is damaged or no longer leads to the recorded world.
 */
export async function* askRounds(
  runner: Pick<MatchRunner, 'play'>,
  input: AskingInput,
): AsyncGenerator<AskedRound | { readonly stop: Stop }> {
  const { through = 0, question } = input.recordedActions;
  const lastRound = Math.min(through, question?.round ?? Infinity);
  const { stage, steps } = await runner.play(input);
  const transitionOf = transitionMaker(stage);
  for await (const { round, stop } of steps) {
    if (stop) return yield { stop };
    const transition = transitionOf(round);
    if (round.answers) yield new AskedRound(stage, transition, round.answers);
    if (round.number >= lastRound) return;
  }
  const problem = 'Played from its recorded actions, the match ends before the replay does.';
  throw new ArenaError('usage', problem, undefined, { kind: 'no-longer-replays', round: lastRound });
}
