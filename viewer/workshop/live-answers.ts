import { NO_UNIT, slotOf } from '../../packages/core/units.ts';
import { EngineWorker } from '../editor/run/engine-worker.ts';
import type { Playback } from '../playback/playback.ts';
import { RoundView } from '../playback/round-view.ts';
import type { ReplayFile } from '../playback/track.ts';
import { Signal } from '../ui/signal.ts';
import { breakdownIn, findLine, problemOfBreakdown, problemOfError, problemOfMistake } from './problems.ts';
import type { BotProblem } from './problems.ts';
import type { Answer, BotCode, Breakdown, Position, ReplayBytes, Survey } from './run/bot-job.ts';

export interface ShownAnswer extends Answer {
  readonly transition: RoundView;
}

/** Puts the match on show to the bots again whenever they, the match or the selected position change. */
export class LiveAnswers extends Signal {
  /** The replay that `survey` and `answer` are about. */
  file?: ReplayFile;
  /** These two stay while a newer edit is being asked, and while it does not compile. */
  survey?: Survey;
  answer?: ShownAnswer;
  problems: readonly BotProblem[] = [];
  /** Whether the latest edit cannot be asked, so that the survey and the answer are those of an earlier one. */
  isStale = false;
  busy = false;
  /** Whose trace the inspector and the board show: the recorded decision's, or the answer's. */
  side: 'did' | 'now' = 'now';
  readonly #worker = new EngineWorker();
  #bots?: readonly BotCode[];
  #focus?: Position;
  #isSurveyed = false;
  #job?: AbortController;

  /** Without bots, as while they are held, nothing runs. */
  follow(bots: readonly BotCode[] | undefined, playback: Playback | undefined): void {
    const file = bots && playback && isPlayedBy(playback.file, bots) ? playback.file : undefined;
    const focus = file && focusOf(playback!, bots!);
    const isNew = bots !== this.#bots || file !== this.file;
    if (!isNew && focus?.round === this.#focus?.round && focus?.unit === this.#focus?.unit) return;
    if (file !== this.file) this.survey = this.answer = undefined;
    [this.#bots, this.file, this.#focus] = [bots, file, focus];
    if (isNew) [this.#isSurveyed, this.side] = [false, 'now'];
    if (!bots) {
      this.problems = [];
      this.stop();
    } else if (isNew || (focus && !this.isStale)) void this.#ask(bots, file, focus);
  }

  showSide(side: LiveAnswers['side']): void {
    this.side = side;
    this.notify();
  }

  /** Nothing more is asked until the next change. */
  stop(): void {
    this.#job?.abort();
    this.#worker.close();
    this.isStale ||= this.busy;
    this.busy = false;
    this.notify();
  }

  async #ask(bots: readonly BotCode[], file: ReplayFile | undefined, focus: Position | undefined): Promise<void> {
    this.#job?.abort();
    const { signal } = (this.#job = new AbortController());
    const isWholeMatch = !this.#isSurveyed;
    this.#update(signal, { busy: true });
    let breakdown: Breakdown | undefined;
    let problems: BotProblem[] = [];
    let job;
    try {
      job = file
        ? ({ kind: 'ask', bots, ...(await bytesOf(file)), focus, isWholeMatch } as const)
        : ({ kind: 'load', bots } as const);
      let isAnswered = false;
      const survey = await this.#worker.run(job, signal, (news) => {
        breakdown ??= news.breakdown;
        if (!news.answer) return;
        const transition = new RoundView(file!.replay.stage, news.answer.transition);
        isAnswered = true;
        this.#update(signal, { answer: { ...news.answer, transition }, isStale: false });
      });
      if (!isAnswered) this.answer = undefined;
      if (!isWholeMatch) return this.#update(signal, { busy: false });
      this.#isSurveyed = true;
      problems = survey?.mistakes.map(problemOfMistake) ?? [];
      this.#update(signal, { survey, isStale: false });
    } catch (error) {
      breakdown ??= breakdownIn(error);
      if (!breakdown) problems = [problemOfError(error)];
      this.#update(signal, { isStale: true });
    }
    if (!breakdown || !job) return this.#update(signal, { problems, busy: false });
    this.#update(signal, { problems: [problemOfBreakdown(breakdown), ...problems] });
    const source = await findLine(this.#worker, job, breakdown, signal);
    this.#update(signal, { problems: [problemOfBreakdown(breakdown, source), ...problems], busy: false });
  }

  #update(signal: AbortSignal, fields: Partial<LiveAnswers>): void {
    if (signal.aborted) return;
    Object.assign(this, fields);
    this.notify();
  }
}

export function isPlayedBy({ replay }: ReplayFile, bots: readonly BotCode[]): boolean {
  return replay.header.strategies.some((stamp) => bots.some(({ name }) => name === stamp.name));
}

/** The selected unit's decision in the round on show, if the match is paused and the unit is one of the bots'. */
function focusOf({ playing, selectedUnit: unit, transition, stage }: Playback, bots: readonly BotCode[]) {
  const { units } = transition.before;
  const slot = playing || unit === undefined ? NO_UNIT : slotOf(units, unit);
  const isOwn = slot !== NO_UNIT && bots.some(({ name }) => name === stage.strategies[units.strategy[slot]].name);
  return isOwn && transition.round.number > 0 ? { round: transition.round.number, unit: unit! } : undefined;
}

const read = new WeakMap<ReplayFile, Uint8Array>();

/** A served replay is fetched only once, however often it is asked about. */
export async function bytesOf(file: ReplayFile): Promise<ReplayBytes> {
  const { source } = file.replay;
  if (!read.has(file)) read.set(file, await source.read(0, source.sizeBytes));
  return { source: read.get(file)!, file: file.name };
}
