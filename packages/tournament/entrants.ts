// Reads and loads each candidate apart from the others, so that one that fails costs nobody else.
import * as fs from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { seated } from '../batch/match-scenario.ts';
import type { MatchPool } from '../batch/pool.ts';
import { abilityClaims } from '../core/ability-claims.ts';
import { ArenaError } from '../core/errors.ts';
import { setUpMatch } from '../engine/setup.ts';
import type { BotSettings, BotSource } from '../host/bot-source.ts';
import { fileError } from '../host/file-error.ts';
import { readBots } from '../host/read-bots.ts';
import { pathRemover } from '../host/without-paths.ts';
import { Mistake } from '../scenario/mistake.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import { localRunner } from '../tools/match-runner.ts';
import type { Candidate } from './candidates.ts';
import type { TournamentMap } from './maps.ts';
import type { TournamentResults } from './results.ts';

export interface Entrant extends Pick<Candidate, 'name' | 'strategy'> {
  /** Absent for a built-in strategy. */
  readonly source?: BotSource;
  readonly withheldAbilities: readonly string[];
}

export interface Admissions {
  /** In the order of the candidates. */
  readonly entrants: readonly Entrant[];
  readonly rejected: TournamentResults['rejected'];
  /** The list with which the pool's threads were started. It may hold bots that did not load. */
  readonly bundles: readonly BotSource[];
}

export async function admit(
  candidates: readonly Candidate[],
  maps: readonly TournamentMap[],
  settings: BotSettings,
  pool: MatchPool,
): Promise<Admissions> {
  const problems = new Map<Candidate, string>();
  const rejecting = <Result>(candidate: Candidate, step: Promise<Result>) =>
    step.catch((error: unknown) => {
      if (!(error instanceof ArenaError || error instanceof Mistake)) throw error;
      problems.set(
        candidate,
        publishable(error instanceof ArenaError && error.place?.option ? error.problem : error.message, candidate),
      );
      return undefined;
    });

  const sources: (BotSource | undefined)[] = [];
  for (const candidate of candidates) sources.push(await rejecting(candidate, read(candidate, settings)));
  const bundles = sources.filter((source) => source !== undefined);

  async function load({ name, strategy }: Candidate, source?: BotSource): Promise<Entrant> {
    const loaded = source && (await pool.load(bundles, source));
    if (loaded && 'problem' in loaded) throw new ArenaError('strategy', loaded.problem);
    return { name, strategy, source, withheldAbilities: tryEverySeat(strategy, maps, loaded?.signature) };
  }
  const entrants = await Promise.all(
    candidates.map(async (each, index) =>
      problems.has(each) ? undefined : rejecting(each, load(each, sources[index])),
    ),
  );
  return {
    entrants: entrants.filter((entrant) => entrant !== undefined),
    rejected: candidates.flatMap((each) =>
      problems.has(each) ? { name: each.name, message: problems.get(each)! } : [],
    ),
    bundles,
  };
}

async function read({ strategy, origin }: Candidate, settings: BotSettings): Promise<BotSource | undefined> {
  if (origin.type === 'built-in') return undefined;
  if (origin.type === 'unusable') throw new ArenaError('strategy', origin.problem);
  if (origin.type === 'program') return (await readBots({ programs: [`${strategy}=${origin.command}`] }, settings))[0];
  const { file, isSingleFile } = origin;
  const refuse = (problem: string) => ArenaError.at('strategy', problem, { file });
  try {
    if (!fs.statSync(file).isFile()) throw refuse('It is not a plain file.');
    if (settings.sandbox && dirname(fs.realpathSync(file)) !== fs.realpathSync(dirname(file)))
      throw refuse('It is a link to a file in another folder, which the sandbox does not follow.');
    const [source] = await readBots({ strategies: [`${strategy}=${file}`] }, { ...settings, isSingleFile });
    // The sandbox has refused these already. Without it, the rule is the same.
    const isOwn = (path: string) =>
      path.startsWith(join(dirname(source.path), sep)) || path.includes(`${sep}node_modules${sep}`);
    const foreign = source.sources.slice(1).find(({ path }) => isSingleFile || !isOwn(path));
    if (!foreign) return source;
    throw refuse(
      `It imports ${foreign.name}, ${isSingleFile ? 'but this bot must be a single file' : 'which is outside its folder'}.`,
    );
  } catch (error) {
    throw fileError(error, 'read', file);
  }
}

/** Throws if a seat's parameters or the map's abilities do not suit the strategy. Gives the abilities that a seat withholds. */
function tryEverySeat(strategy: string, maps: readonly TournamentMap[], own?: StrategySignature): string[] {
  const signatures = [...localRunner().signatures, ...(own ? [own] : [])];
  const traits = new Map(signatures.map((each) => [each.name, each]));
  const claims = maps.flatMap((map) => {
    const scenario = seated(
      map.scenario,
      map.teams.map(() => strategy),
      signatures,
    );
    return abilityClaims(setUpMatch({ scenario, interventions: [] }, traits).stage, []);
  });
  return [...new Set(claims.flatMap(({ withheld }) => withheld))];
}

/** Without the machine's folders, and without the lines of source after the first line, or the sentence that leads to them. */
function publishable(message: string, { origin }: Candidate): string {
  const [first] = message.replace(/(?<=\.) [^.\n]*:\n[^]*/, '').split('\n');
  const folder = origin.type === 'file' ? dirname(origin.file) : '.';
  const spellings = folder === '.' ? [] : [folder, join(folder)];
  return pathRemover(folder)(spellings.reduce((text, path) => text.replaceAll(`${path}${sep}`, ''), first));
}
