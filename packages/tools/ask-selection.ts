// Which of a round's positions count, and which of their answers are reported.
import { prejudge } from '../conditions/compile.ts';
import type { Condition } from '../conditions/condition.ts';
import { Matcher, type UntestedTurns } from '../conditions/matcher.ts';
import { optionError } from '../core/errors.ts';
import { ERROR, ILLEGAL, type Round } from '../core/round.ts';
import type { Cursor, ReplayReader } from '../replay/replay.ts';
import type { AskedRound } from './ask.ts';
import { errorKindAt } from './strategy-failures.ts';
import { unitOf } from './wording.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'never-needs-turn': object;
  }
}

export interface AskConditions {
  /** Keeps the positions in which a recorded event of the unit matches. */
  readonly where?: Condition;
  /** Reports the answers that match or newly throw, in place of those that differ. The question must want `all`. */
  readonly never?: Condition;
}

const ANSWER_TYPES = ['move', 'attack', 'ability', 'idle', 'fail'] as const;

/** A condition that only a death or a spawn can match would pass for any bot. */
export function requireAnswerable(never: Condition): void {
  if (ANSWER_TYPES.some((type) => prejudge(never.expression, { type }) !== false)) return;
  const problem = `No answer can match it, as an answer's type is one of ${ANSWER_TYPES.join(', ')}.`;
  throw optionError('never', never.text, problem, { kind: 'never-needs-turn' });
}

/** Give it every round of one replay in order, as `stuck` counts across them. */
export class AnswerSelection {
  readonly #never: Condition | undefined;
  readonly #recorded: { readonly matcher: Matcher; readonly cursor: Cursor } | undefined;
  #answerMatcher: Matcher | undefined;
  /** For each strategy, whether any of its answers is an action, and whether any of the recorded turns was. */
  readonly #acting = new Map<string, { now: boolean; before: boolean }>();

  constructor(replay: ReplayReader, { where, never }: AskConditions) {
    this.#never = never;
    never?.seeStage(replay.stage);
    this.#recorded = where && {
      matcher: new Matcher(where, replay.stage, { recordedAt: () => replay.header.trace }),
      cursor: replay.cursor(),
    };
  }

  /** The turns that lack a traced value which a condition needed. */
  get untested(): UntestedTurns[] {
    return [...(this.#recorded?.matcher.untested ?? []), ...(this.#answerMatcher?.untested ?? [])];
  }

  /** With `never`: the strategies that no longer give any legal answer, and so may not reach the code with the bug. */
  get inactive(): string[] {
    return [...this.#acting].filter(([, { now, before }]) => before && !now).map(([strategy]) => strategy);
  }

  /** How many of the round's positions count, and the slots of those to report. */
  async select(round: AskedRound): Promise<{ asked: number; reported: number[] }> {
    const { asked } = round.answers;
    const reported = this.#never ? this.#failing(round, this.#never) : round.differing;
    if (!this.#recorded) return { asked: asked.length, reported };
    const recorded = await this.#recorded.cursor.seek(round.number);
    const units = new Set(this.#recorded.matcher.feed(recorded.round, recorded.before).map(unitOf));
    const counts = (slot: number) => units.has(round.unitAt(slot));
    return { asked: asked.filter(counts).length, reported: reported.filter(counts) };
  }

  #failing(asked: AskedRound, never: Condition): number[] {
    const { stage, transition, answered, answers } = asked;
    const { round, before } = transition;
    this.#answerMatcher ??= new Matcher(never, stage);
    const units = new Set(this.#answerMatcher.feedOtherTurns(round, before, answered, answers.bySlot).map(unitOf));
    const errorAt = (turns: Round, slot: number) =>
      turns.turns.result[slot] === ERROR ? errorKindAt(turns, slot) : undefined;
    const throwsAnew = (slot: number) => ![undefined, errorAt(round, slot)].includes(errorAt(answered, slot));
    for (const slot of answers.asked) this.#noteActing(asked, slot);
    return answers.asked.filter((slot) => units.has(asked.unitAt(slot)) || throwsAnew(slot));
  }

  #noteActing({ stage, transition, answered }: AskedRound, slot: number): void {
    const { name } = stage.strategies[transition.before.units.strategy[slot]];
    const acting = this.#acting.get(name) ?? { now: false, before: false };
    acting.now ||= isAction(answered, slot);
    acting.before ||= isAction(transition.round, slot);
    this.#acting.set(name, acting);
  }
}

function isAction({ turns }: Round, slot: number): boolean {
  return turns.result[slot] !== ERROR && turns.result[slot] !== ILLEGAL;
}
