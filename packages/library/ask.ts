import { parseCondition } from '../conditions/parse.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import { formatLink, unitSelection } from '../core/moment.ts';
import { printable } from '../core/text.ts';
import { findReplayFiles } from '../host/replay-file.ts';
import type { HostRunner } from '../host/runner.ts';
import type { ReplayReader, Stop } from '../replay/replay.ts';
import type { AnsweredAction, TakenAction } from '../tools/answers.ts';
import { AnswerSelection, requireAnswerable, type AskConditions } from '../tools/ask-selection.ts';
import { askingInput, askRounds, type AskedRound } from '../tools/ask.ts';
import { showRecordedNames } from '../tools/check-replay.ts';
import { recordedFailure } from '../tools/verify.ts';
import { quotedNames, untestedText } from '../tools/wording.ts';
import { explainDecision } from '../words/decision.ts';
import { describeStop } from '../words/endings.ts';
import { explanationLines } from '../words/lines.ts';
import { Voice } from '../words/voice.ts';
import { requireLists } from './match-setup.ts';
import type { FileProgress, StrategyOptions, TaskOptions } from './options.ts';
import { Runners } from './runners.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'ask-needs-bot': object;
    /** No unit plays this bot. `recorded` is a user's strategy that the replays have, and `file` the bot's own. */
    'ask-no-seat': { readonly strategy: string; readonly file?: string; readonly recorded?: string };
  }
}

export interface AskOptions extends StrategyOptions, TaskOptions<FileProgress> {
  /** Each `TEAM=NAME`: asks that strategy about the team's positions, whatever played them. */
  readonly use?: readonly string[];
  /** A condition. Nothing is compared, and the answers that match it, or throw an error that the recording did not, are listed. */
  readonly never?: string;
  /** These two keep only the positions of one round or one unit. */
  readonly round?: number;
  readonly unit?: number;
  /** A condition. Keeps only the positions in which a recorded event of the unit matches it. */
  readonly where?: string;
  /** The most `differences` to keep. All are still counted, and given to `onDifference`. */
  readonly limit?: number;
  /** Awaited for each position as it is found. Until then, `explain` gives both decisions as lines of English. */
  readonly onDifference?: (
    difference: AskDifference,
    explain: () => Promise<{ recorded: string[]; answer: string[] }>,
  ) => void | Promise<void>;
  /** Called for a file that cannot be asked about to its end, and the rest go on. Without it, such a file rejects. */
  readonly onError?: (error: ArenaError) => void;
}

export interface AskDifference {
  readonly file: string;
  readonly round: number;
  readonly unit: number;
  /** As `fight.rpl#round=40&unit=7`. */
  readonly link: string;
  readonly recorded: TakenAction;
  readonly answer: AnsweredAction;
}

export interface AskResult {
  /** True if every position was asked, and none is listed. */
  readonly ok: boolean;
  /** The replays that had a position to ask about. */
  readonly replays: number;
  readonly asked: number;
  readonly differing: number;
  readonly differences: readonly AskDifference[];
  /** Where a bot hung or crashed. The rest of that replay was not asked. */
  readonly stops: readonly (Stop & { readonly file: string })[];
}

/** Plays the recorded actions of replays, reports' zips or folders of them, and puts each position to a bot. */
export async function ask(paths: string | readonly string[], options: AskOptions = {}): Promise<AskResult> {
  const { use, signal, onError } = options;
  requireLists({ use });
  for (const [name, least] of [
    ['round', 1],
    ['unit', 0],
    ['limit', 0],
  ] as const) {
    const value = options[name] ?? least;
    if (!Number.isInteger(value) || value < least)
      throw optionError(name, String(value), `Expected a whole number of at least ${least}.`);
  }
  const inquiry = new Inquiry(options);
  const files = await findReplayFiles(paths);
  const runners = new Runners(options);
  try {
    for (const file of files) {
      signal?.throwIfAborted();
      try {
        await runners.use(file, (replay, runner) => inquiry.askAbout(file, replay, runner));
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof ArenaError) || error === runners.failure) throw error;
        if (error.details?.kind === 'ask-needs-bot') throw error;
        if (!onError) throw namingFile(error, file);
        inquiry.isWhole = false;
        onError(namingFile(error, file));
      }
    }
  } finally {
    runners.close();
  }
  return inquiry.finish();
}

function namingFile(error: ArenaError, file: string): ArenaError {
  const { code, message, problem, place, details } = error;
  if (place?.file !== undefined) return error;
  if (place?.option) return ArenaError.at(code, `${printable(file)}: ${problem}`, { ...place, file }, details);
  return ArenaError.at(code, message, { file }, details);
}

/** What the replays have shown so far. */
class Inquiry {
  /** False once some positions could not be asked about or tested. */
  isWhole = true;
  readonly #options: AskOptions;
  readonly #conditions: AskConditions;
  readonly #counts = { replays: 0, asked: 0, differing: 0 };
  readonly #differences: AskDifference[] = [];
  readonly #stops: (Stop & { file: string })[] = [];
  /** The files of the caller's bots, by name, and the names of those that some unit has played. */
  readonly #given = new Map<string, string | undefined>();
  readonly #seated = new Set<string>();
  readonly #otherStrategies = new Set<string>();
  readonly #skippedFiles: string[] = [];

  constructor(options: AskOptions) {
    const [where, never] = [options.where, options.never].map((text) =>
      text === undefined ? undefined : parseCondition(text),
    );
    if (never) requireAnswerable(never);
    this.#options = options;
    this.#conditions = { where, never };
  }

  async askAbout(file: string, replay: ReplayReader, runner: HostRunner): Promise<void> {
    const { use, round, unit, signal, onProgress, onWarning } = this.#options;
    const { never } = this.#conditions;
    const strategies = this.#botsToAsk(replay, runner);
    const input = await askingInput(replay, runner, { file, use, strategies, round, unit, all: never !== undefined });
    const seats = input.recordedActions.asked!;
    if (seats.length === 0) return void this.#skippedFiles.push(file);
    for (const { strategy } of seats) this.#seated.add(strategy);
    // A value that the edit no longer traces is no misspelling.
    if (never) await showRecordedNames(never, replay);

    const selection = new AnswerSelection(replay, this.#conditions);
    const lastRound = Math.min(round ?? Infinity, replay.lastRound);
    let hasPositions = false;
    for await (const step of askRounds(runner, input)) {
      signal?.throwIfAborted();
      if ('stop' in step) {
        this.#stops.push({ file, ...step.stop });
        onWarning?.(`${file}: ${describeStop(new Voice(replay.stage), step.stop)}`);
        return;
      }
      onProgress?.({ file, round: step.number, lastRound });
      const { asked, reported } = await selection.select(step);
      if (asked > 0 && !hasPositions) this.#counts.replays++;
      hasPositions ||= asked > 0;
      this.#counts.asked += asked;
      for (const slot of reported) await this.#report(file, replay, runner, step, slot);
    }
    this.#checkCoverage(file, replay, selection, seats);
  }

  /** Throws if nothing was asked, as a check that cannot fail must not pass. */
  finish(): AskResult {
    const [differences, stops] = [this.#differences, this.#stops];
    const isWhole = this.isWhole && stops.length === 0;
    if (isWhole) this.#requirePositions();
    for (const file of this.#skippedFiles)
      this.#options.onWarning?.(`${file} is left out: no unit in it plays ${quotedNames([...this.#given.keys()])}.`);
    return { ok: isWhole && this.#counts.differing === 0, ...this.#counts, differences, stops };
  }

  /** A report's own bots are asked only if the caller brings none. */
  #botsToAsk({ header }: ReplayReader, { stamps, bundles }: HostRunner): string[] {
    const { use = [] } = this.#options;
    for (const { name } of stamps) {
      const bundle = bundles.find((each) => each.name === name);
      if (!bundle?.isFromReport) this.#given.set(name, bundle?.kind === 'program' ? undefined : bundle?.file);
    }
    for (const { name } of header.strategies) if (!this.#given.has(name)) this.#otherStrategies.add(name);
    if (this.#given.size > 0 || use.length > 0) return [...this.#given.keys()];
    if (stamps.length > 0) return stamps.map(({ name }) => name);
    throw new ArenaError('usage', 'Name the bot to ask.', undefined, { kind: 'ask-needs-bot' });
  }

  async #report(file: string, replay: ReplayReader, runner: HostRunner, asked: AskedRound, slot: number) {
    const { limit = Infinity, onDifference } = this.#options;
    const isKept = ++this.#counts.differing <= limit;
    if (!isKept && !onDifference) return;
    const { round, unit, recorded, answer } = asked.position(slot);
    const link = formatLink(file, { round, selection: unitSelection(unit) });
    const difference = { file, round, unit, link, recorded, answer };
    if (isKept) this.#differences.push(difference);
    await onDifference?.(difference, async () => {
      // That the replay may have dropped a trace is worth saying only if the bot makes one.
      const trace = Object.keys(answer.trace).length > 0 ? replay.header.trace : 'full';
      const then = explainDecision(replay.stage, await replay.cursor().seek(round), unit, 'en', {
        ...replay.header,
        trace,
      });
      const header = { trace: 'full', strategies: runner.stamps } as const;
      const now = explainDecision(asked.stage, asked.transitionWith(slot), unit, 'en', header);
      // The answer's round stops at its turn, so neither side says what came later.
      return { recorded: explanationLines({ ...then, later: [] }), answer: explanationLines({ ...now, later: [] }) };
    });
  }

  #checkCoverage(
    file: string,
    replay: ReplayReader,
    { untested, inactive }: AnswerSelection,
    seats: readonly { readonly strategy: string }[],
  ): void {
    const { round = Infinity, onWarning } = this.#options;
    const failure = recordedFailure(replay);
    const isAsked = (name?: string) => seats.some(({ strategy }) => strategy === name);
    if (failure && failure.round <= round && isAsked(failure.strategy))
      onWarning?.(
        `${file}: Round ${failure.round}, in which the ${failure.cause} came, has no recorded actions to play.`,
      );
    if (inactive.length > 0) {
      this.isWhole = false;
      onWarning?.(`${file}: No answer of ${quotedNames(inactive)} is a legal action, unlike the recording.`);
    }
    if (!replay.complete && round > replay.lastRound)
      throw new ArenaError(
        'damaged',
        `It is unfinished, so only the rounds through ${replay.lastRound} were asked about.`,
      );
    const gaps = untested.filter(({ strategy }) => isAsked(strategy) || this.#options.use?.length);
    if (gaps.length > 0) throw new ArenaError('incomplete', gaps.map(untestedText).join(' '));
  }

  #requirePositions(): void {
    const { round, unit, where: text } = this.#options;
    const { where, never } = this.#conditions;
    for (const [strategy, file] of this.#given) {
      // A program often gives one set of objects to all of its calls, so one of those may go unused.
      if (this.#seated.has(strategy) || (this.#seated.size > 0 && this.#isObject(strategy))) continue;
      const [recorded] = this.#otherStrategies;
      const details = { kind: 'ask-no-seat', strategy, file, recorded } as const;
      throw new ArenaError('strategy', `No recorded unit plays "${printable(strategy)}".`, undefined, details);
    }
    where?.checkNames();
    if (this.#counts.asked === 0) {
      const narrowed = [
        unit !== undefined && ` of unit ${unit}`,
        round !== undefined && ` in round ${round}`,
        text !== undefined && ' that matches the condition',
      ];
      throw new ArenaError('usage', `The bot has no recorded position${narrowed.filter(Boolean).join('')}.`);
    }
    if (this.#counts.differing === 0) never?.checkNames();
  }

  #isObject(name: string): boolean {
    return typeof Reflect.get(this.#options.strategies ?? {}, name) === 'object';
  }
}
