import { teamsOf, type BatchInput } from '../batch/input.ts';
import type { MatchRecord } from '../batch/match-record.ts';
import { poolFor, type MatchPool } from '../batch/pool.ts';
import { playOnPool, type MatchList } from '../batch/schedule.ts';
import { describeTrouble, matchesText } from '../batch/wording.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import { countOf } from '../core/text.ts';
import { admit, type Admissions } from '../tournament/entrants.ts';
import { drawSittings, type Sitting, type Tournament } from '../tournament/fixtures.ts';
import { TrustedBotCheck } from '../tournament/journal-check.ts';
import { TournamentJournal } from '../tournament/journal.ts';
import { ReplayList, type OutputFolder } from '../tournament/output-folder.ts';
import type { TournamentResults } from '../tournament/results.ts';
import { TournamentSchedule } from '../tournament/schedule.ts';
import { Sprt, type SprtResult } from '../tournament/sprt.ts';
import { Summary } from '../tournament/summary.ts';
import type { TournamentOptions, TournamentProgress } from './tournament-options.ts';
import { setUpTournament } from './tournament-setup.ts';

type Setup = Awaited<ReturnType<typeof setUpTournament>>;

const ALL_REPLAYS = 'all';

/**
 * Plays the entrants against each other and rates them. Each is a bot's file, a built-in strategy's name or a folder of
 * bots. The same call again plays only the matches that are new.
 */
export async function tournament(
  entrants: readonly string[],
  options: TournamentOptions = {},
): Promise<TournamentResults> {
  const { signal } = options;
  signal?.throwIfAborted();
  const setup = await setUpTournament(entrants, options);
  const pool = poolFor(options.jobs);
  const stopLoading = () => pool.close();
  signal?.addEventListener('abort', stopLoading);
  let journal: TournamentJournal | undefined;
  try {
    const admissions = await admit(setup.candidates, setup.maps, setup.settings, pool);
    signal?.throwIfAborted();
    requireRivals(admissions);
    setup.folder?.create();
    journal = new TournamentJournal(setup.journal, options.salt);
    return await new TournamentRun(setup, admissions, journal, pool, options).play();
  } finally {
    signal?.removeEventListener('abort', stopLoading);
    pool.close();
    journal?.close();
  }
}

function requireRivals({ entrants, rejected }: Admissions): void {
  if (entrants.length >= 2) return;
  const found = rejected.length > 0 ? `only ${entrants.length} loaded` : `this one has ${entrants.length}`;
  const lines = rejected.map(({ name, message }) => `\n  ${name}: ${message}`);
  throw new ArenaError('usage', `A tournament needs two entrants, and ${found}.${lines.join('')}`);
}

class TournamentRun {
  readonly #tournament: Tournament;
  readonly #input: BatchInput;

  constructor(
    private readonly setup: Setup,
    private readonly admissions: Admissions,
    private readonly journal: TournamentJournal,
    private readonly pool: MatchPool,
    private readonly options: TournamentOptions,
  ) {
    const { entrants } = admissions;
    const { opponents = Infinity } = options;
    this.#tournament = { ...setup, entrants, opponents: opponents < entrants.length - 1 ? opponents : undefined };
    this.#input = { ...setup.input, strategies: this.#sources.map(({ name, hash }) => ({ name, hash })) };
  }

  get #sources() {
    return this.admissions.entrants.flatMap(({ source }) => source ?? []);
  }

  async play(): Promise<TournamentResults> {
    const { setup, journal, options } = this;
    const { entrants, opponents } = this.#tournament;
    const sittings = drawSittings(this.#tournament, journal);
    this.#noteRequestedReplays(sittings);
    if (!setup.settings.sandbox) await this.#forgetStaleMatches(sittings);
    const test = setup.sprt && { sprt: new Sprt(setup.sprt.elo0, setup.sprt.elo1), first: entrants[0] };
    const report = () => this.#report('matches', schedule, test?.sprt.result);
    const schedule: TournamentSchedule = new TournamentSchedule(sittings, journal, report, test);
    report();
    await this.#playAll(schedule);
    if (schedule.stopped.length > 0) {
      const what = `${matchesText(schedule.stopped.length)} could not be played, and will be tried again in the next run.`;
      options.onWarning?.(`${what} ${describeTrouble(schedule.stopped[0])}`);
    }

    const summary = new Summary(this.#tournament, schedule.counted, this.#input.fuel);
    const pathOf = setup.folder ? await this.#keepReplays(summary, setup.folder) : () => undefined;
    const { standings, ...details } = summary.results(pathOf);
    const results: TournamentResults = {
      standings,
      rejected: this.admissions.rejected,
      matches: summary.matches.length,
      played: summary.matches.filter(({ id }) => schedule.played.has(id)).length,
      ...(test && { sprt: { ...test.sprt.result, first: test.first.name, ...setup.sprt! } }),
      seeds: String(setup.seeds.upTo(summary.matches.at(-1)!.seed)),
      sandbox: setup.settings.sandbox,
      ...(opponents !== undefined && { opponents }),
      ...details,
    };
    if (setup.folder) await this.#publish(results, setup.folder);
    return results;
  }

  async #forgetStaleMatches(sittings: readonly Sitting[]): Promise<void> {
    const check = new TrustedBotCheck(sittings, this.journal);
    await this.#playAll(check);
    const { staleMatches, suspects } = check;
    if (staleMatches.length === 0) return;
    for (const id of staleMatches) this.setup.folder?.removeReplay(id);
    this.journal.forgetOutcomes(staleMatches);
    const names = [...suspects].map(({ name }) => name).sort();
    this.options.onWarning?.(
      `A finished match now ends differently, as when a file that a bot reads has changed. Playing the matches of ${names.join(', ')} again.`,
    );
  }

  #noteRequestedReplays(sittings: readonly Sitting[]): void {
    const requested = this.options.replays?.filter((id) => id !== ALL_REPLAYS) ?? [];
    const unknown = requested.find((id) => !sittings.some((sitting) => sitting.some((fixture) => fixture.id === id)));
    if (unknown !== undefined)
      throw optionError(
        'replays',
        unknown,
        'No match of this tournament has that id. A match gets a new one when a bot in it changes.',
      );
    this.journal.requestReplays(requested);
  }

  /** Gives the function that says where a match's replay is. */
  async #keepReplays({ matches, worthKeeping }: Summary, folder: OutputFolder) {
    const { journal, options } = this;
    const isWanted = (id: string) =>
      worthKeeping.has(id) || journal.requestedReplays.has(id) || options.replays?.includes(ALL_REPLAYS);
    const list: ReplayList = new ReplayList(
      matches.filter(({ id }) => isWanted(id)),
      folder,
      () => this.#report('replays', list),
    );
    await this.#playAll(list);
    if (list.unrepeatable.length > 0) {
      const names = list.unrepeatable[0].seats.flatMap((entrant) => entrant?.name ?? []).join(' and ');
      const cause = 'as when a bot reads the clock or draws its own random numbers';
      options.onWarning?.(
        `${countOf(list.unrepeatable.length, 'replay')} could not be kept, such as one of ${names}. The match went another way when it was played again, ${cause}.`,
      );
    }
    return (id: string) => (isWanted(id) && folder.hasReplay(id) ? folder.replayPath(id) : undefined);
  }

  async #publish(results: TournamentResults, folder: OutputFolder): Promise<void> {
    const { sources, signal, onSite } = this.options;
    const published = sources ? this.admissions.entrants : [];
    const texts = published.flatMap(({ name, source }) => (source ? [[name, source.sources] as const] : []));
    await folder.writeResults(results);
    const { writeSite } = await import('../tournament/site/write-site.ts');
    const site = await writeSite(folder.path, { results, sources: new Map(texts) }, { signal });
    onSite?.(site);
  }

  #report(
    step: TournamentProgress['step'],
    { finished, total }: Pick<TournamentProgress, 'finished' | 'total'>,
    sprt?: SprtResult,
  ): void {
    const entrants = this.admissions.entrants.length;
    this.options.onProgress?.({ step, finished, total, journal: this.journal.name, entrants, ...(sprt && { sprt }) });
  }

  async #playAll(list: MatchList): Promise<void> {
    const { options } = this;
    const { redis, signal = new AbortController().signal, onWarning = () => {} } = options;
    if (list.isComplete) return;
    if (redis === undefined)
      await playOnPool([list], { input: this.#input, bundles: this.admissions.bundles }, this.pool, signal);
    else {
      const { playOnRedis } = await import('../batch/redis/dispatch.ts');
      const { sandbox, scenarios } = this.#input;
      const teams = scenarios.map((scenario) => teamsOf(scenario).length);
      const files = this.#sources.flatMap(({ kind, name, file }) =>
        sandbox || kind === 'program' ? [] : `${name}=${file}`,
      );
      await playOnRedis([list], this.#input, {
        ...options,
        redis,
        onWarning,
        bots: sandbox ? this.#sources : undefined,
        isPossible: (record) => hasEverySeat(record, teams[record.variant]),
        onWaiting: () => options.onWaiting?.(files),
      });
    }
    signal.throwIfAborted();
  }
}

function hasEverySeat({ outcome, teams, conduct = [] }: MatchRecord, seats: number): boolean {
  return [teams, conduct].every(({ length }) => length === (outcome === 'stopped' ? 0 : seats));
}
