import type { Verdict } from '../../packages/tools/verify.ts';
import { bytesOrigin } from '../app/replay-files.ts';
import type { Session } from '../app/session.ts';
import { EngineWorker } from '../editor/run/engine-worker.ts';
import type { Job, Progress, ResultOf } from '../editor/run/job.ts';
import { readStored, writeStored } from '../editor/storage.ts';
import type { Playback } from '../playback/playback.ts';
import type { ReplayFile } from '../playback/track.ts';
import { Signal } from '../ui/signal.ts';
import { BotDraft } from './bot-draft.ts';
import { challengeOf, type Challenge } from './challenges.ts';
import { bytesOf, LiveAnswers } from './live-answers.ts';
import { breakdownIn, findLine, problemOfBreakdown, problemOfError, type BotProblem } from './problems.ts';
import type { Project } from './project.ts';
import type { BotCode, Breakdown, SeedResult, WithBots } from './run/bot-job.ts';

export const SEED_COUNT = 20;
const WON_KEY = 'arena.challenges-won';

/** What the workshop's buttons do, and what has come of them. It outlives the pane. */
export class Workshop extends Signal {
  readonly draft = new BotDraft();
  readonly live = new LiveAnswers();
  /** Set while a button's job runs. */
  running?: { progress?: Progress };
  /** These three are about the project as it stands, and go when it changes. */
  problem?: BotProblem;
  seeds?: SeedResult[];
  verdict?: { readonly file: ReplayFile; readonly verdict: Verdict };
  /** The match that Run last played. One that is only shown, as a challenge opens, wins nothing. */
  played?: ReplayFile;
  /** Why a file or a link was not opened. */
  notice?: { readonly message: () => string; readonly command?: string };
  readonly #worker = new EngineWorker();
  #job?: AbortController;
  #project = this.draft.now;

  constructor() {
    super();
    this.live.subscribe(() => this.notify());
    this.draft.subscribe(() => {
      const [before, now] = [this.#project, (this.#project = this.draft.now)];
      if ((['bots', 'scenario', 'team'] as const).some((part) => before[part] !== now[part])) {
        this.#job?.abort();
        this.running = this.problem = this.seeds = this.verdict = undefined;
      }
      this.notify();
    });
  }

  /** Whether a browser can run all of the project's bots. */
  get canRun(): boolean {
    return this.draft.now.bots.every(({ kind }) => kind === 'script');
  }

  /** The bots, if they may run without a further question. */
  get releasedBots(): readonly BotCode[] | undefined {
    return this.canRun && !this.draft.now.isHeld ? this.draft.now.bots : undefined;
  }

  hasWon({ id }: Challenge): boolean {
    return wonIds().includes(id);
  }

  /** Plays the match and opens it, with one of the bot's units selected. */
  async run(session: Session, { thenPlay = true } = {}): Promise<void> {
    this.draft.release();
    // A link is about to leave the address, so its bot must be kept.
    if (thenPlay) this.draft.change({});
    const project = this.draft.now;
    const recorded = await this.#do({ kind: 'play', ...jobOf(project) });
    if (!recorded) return;
    const challenge = challengeOf(project);
    if (thenPlay && challenge && recorded.result.winner === project.team && !this.hasWon(challenge))
      writeStored('localStorage', WON_KEY, [...wonIds(), challenge.id]);
    const speed = session.playback?.speed;
    const origin = bytesOrigin(recorded.bytes, `${challenge?.id ?? project.bots[0].name}.rpl`);
    if (!(await session.open([origin], { round: thenPlay ? 0 : 1 }))) return;
    const playback = session.playback!;
    this.played = thenPlay ? playback.file : undefined;
    selectOwnUnit(playback, project.bots[0].name);
    if (speed) playback.setSpeed(speed);
    if (thenPlay) playback.play();
  }

  async playSeeds(): Promise<void> {
    this.draft.release();
    await this.#do({ kind: 'seeds', count: SEED_COUNT, ...jobOf(this.draft.now) });
  }

  async verify(file: ReplayFile): Promise<void> {
    this.draft.release();
    this.verdict = undefined;
    const verdict = await this.#do({ kind: 'verify', bots: this.draft.now.bots, ...(await bytesOf(file)) });
    this.verdict = verdict && { file, verdict };
    this.notify();
  }

  /** Forks the match so that the decisions of the round on show are the first that the edited bot makes. */
  async playOn(session: Session): Promise<void> {
    const playback = session.playback!;
    const { file } = playback;
    playback.pause();
    const round = Math.max(0, playback.transition.round.number - 1);
    const { bots } = this.draft.now;
    const recorded = await this.#do({ kind: 'fork', bots, ...(await bytesOf(file)), round, dropLater: false });
    if (!recorded || session.playback !== playback) return;
    playback.inspect(Math.max(0, playback.files.indexOf(file)));
    await session.compareWith(bytesOrigin(recorded.bytes, file.name.replace(/(-edited)?(\.\w+)?$/, '-edited.rpl')));
  }

  /** Ends both workers, whatever they are doing. */
  stop(): void {
    this.#job?.abort();
    this.#worker.close();
    this.running = undefined;
    this.live.stop();
  }

  showNotice(notice: Workshop['notice']): void {
    this.notice = notice;
    this.notify();
  }

  dismissSeeds(): void {
    this.seeds = undefined;
    this.notify();
  }

  /** Resolves to undefined if the job fails or is stopped. */
  async #do<Given extends Job & WithBots>(job: Given): Promise<ResultOf<Given> | undefined> {
    this.#job?.abort();
    const { signal } = (this.#job = new AbortController());
    [this.running, this.problem] = [{}, undefined];
    if (job.kind === 'seeds') this.seeds = [];
    this.notify();
    let breakdown: Breakdown | undefined;
    const fail = (problem: BotProblem) => {
      if (!signal.aborted) this.problem = problem;
      this.notify();
    };
    try {
      return await this.#worker.run(job, signal, ({ progress, seed, breakdown: noted }) => {
        if (noted?.round === 0) breakdown = noted;
        if (progress) this.running = { progress };
        if (seed) this.seeds?.push(seed);
        this.notify();
      });
    } catch (error) {
      breakdown ??= breakdownIn(error);
      fail(breakdown ? problemOfBreakdown(breakdown) : problemOfError(error));
      if (breakdown) fail(problemOfBreakdown(breakdown, await findLine(this.#worker, job, breakdown, signal)));
      return undefined;
    } finally {
      if (!signal.aborted) this.running = undefined;
      this.notify();
    }
  }
}

function jobOf({ bots, scenario, team, seed }: Project) {
  return { bots, scenario, team, seed: seed || '1' };
}

function wonIds(): unknown[] {
  const stored = readStored('localStorage', WON_KEY);
  return Array.isArray(stored) ? stored : [];
}

function selectOwnUnit(playback: Playback, bot: string): void {
  const { id, strategy, count } = playback.frame.units;
  const unit = id.subarray(0, count).find((_, slot) => playback.stage.strategies[strategy[slot]].name === bot);
  if (unit !== undefined) playback.selectUnit(unit);
}
