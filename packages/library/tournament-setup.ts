// Turns a tournament's options into its maps, rules and candidates. All is checked before a bot is loaded.
import { join, resolve, sep } from 'node:path';
import type { BatchInput } from '../batch/input.ts';
import { Seeds } from '../batch/seeds.ts';
import { matchesText } from '../batch/wording.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { RULES_VERSION } from '../core/versions.ts';
import { botSettings, roundSecondsOf } from '../host/bot-source.ts';
import { numberOf } from '../scenario/spelling.ts';
import { contestRules } from '../tools/contest.ts';
import { findCandidates } from '../tournament/candidates.ts';
import { leastMatches, type Tournament } from '../tournament/fixtures.ts';
import { loadMaps } from '../tournament/maps.ts';
import { OutputFolder } from '../tournament/output-folder.ts';
import { checkBotOptions, requireLists } from './match-setup.ts';
import type { TournamentOptions } from './tournament-options.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** All pairs make many matches. `opponents` is a cap that would make few enough, if there is one. */
    'tournament-too-large': { readonly opponents?: number };
    'needs-output': object;
  }
}

const LIMITS = { entrants: 1000, matches: 200_000 } as const;
/** Past this many, a cap on opponents is offered. */
const MANY_MATCHES = 20_000;
const FEWEST_OPPONENTS = 2;
const DEFAULT_SEEDS = '1..4';
const DEFAULT_SPRT_SEEDS = '1..2000';
const DEFAULT_JOURNAL = 'arena-tournament.journal';
const MOST_SKIPPED_SHOWN = 5;

export async function setUpTournament(specs: readonly string[], options: TournamentOptions) {
  const { programs = [], maps: mapSpecs = [], output, trusted, fuel, set, rounds, onWarning } = options;
  checkOptions(specs, options);
  const sprt = options.sprt === undefined ? undefined : readSprt(options.sprt);
  const seeds = new Seeds(String(options.seeds ?? (sprt ? DEFAULT_SPRT_SEEDS : DEFAULT_SEEDS)));
  const journal = options.journal ?? (output === undefined ? DEFAULT_JOURNAL : journalBeside(output));
  if (output !== undefined && join(resolve(journal), sep).startsWith(join(resolve(output), sep)))
    throw optionError('journal', journal, 'It holds the salt, so it must be outside the folder that gets published.');

  const { candidates, skipped } = findCandidates(specs, programs, [journal, output ?? []].flat());
  if (skipped.length > 0) {
    const rest =
      skipped.length > MOST_SKIPPED_SHOWN ? ` and ${formatCount(skipped.length - MOST_SKIPPED_SHOWN)} more` : '';
    onWarning?.(
      `Left out, as a bot is a .ts, .js or .py file: ${skipped.slice(0, MOST_SKIPPED_SHOWN).join(', ')}${rest}.`,
    );
  }
  if (candidates.length > LIMITS.entrants)
    throw new ArenaError(
      'limit',
      `That makes ${formatCount(candidates.length)} entrants, past the limit of ${formatCount(LIMITS.entrants)}.`,
    );
  if (sprt && candidates.length !== 2)
    throw optionError('sprt', String(options.sprt), `It compares two entrants, not ${formatCount(candidates.length)}.`);

  const changes = { set, rounds, abilities: 'granted' } as const;
  const maps = await loadMaps(mapSpecs.length > 0 ? mapSpecs : ['generated'], changes, onWarning);
  checkSize(candidates.length, { maps, seeds, opponents: options.opponents }, options);

  const contest = contestRules({ sandbox: !trusted, forfeit: true, fuel });
  const settings = botSettings({
    sandbox: !trusted,
    hangSeconds: options.hangTimeout && Math.min(options.hangTimeout, Number.MAX_SAFE_INTEGER),
    roundSeconds: options.roundTime,
    programMemoryMb: options.programMemory,
  });
  const input: Omit<BatchInput, 'strategies'> = {
    rules: RULES_VERSION,
    ...contest,
    roundSeconds: settings.roundSeconds,
    scenarios: maps.map(({ scenario }) => scenario),
    generatedMaps: maps.map(({ kind }) => (kind === 'generated' ? changes : null)),
    interventions: [],
    trace: 'auto',
    rotate: false,
    hangSeconds: settings.hangSeconds,
    keep: false,
  };
  const rules = [
    RULES_VERSION,
    contest,
    settings.hangSeconds,
    roundSecondsOf(settings, contest),
    settings.programMemoryMb,
  ];
  const folder = output === undefined ? undefined : new OutputFolder(output);
  return { candidates, maps, seeds, sprt, rules, settings, input, folder, journal };
}

function checkOptions(specs: readonly string[], options: TournamentOptions): void {
  const { maps = [], replays = [], opponents, salt, output, sources, trusted, fuel } = options;
  if (!Array.isArray(specs)) throw new ArenaError('usage', "The entrants are a list, as in ['class', 'tracker'].");
  for (const [name, list] of Object.entries({ maps, replays }))
    if (!Array.isArray(list)) throw optionError(name, undefined, 'Expected a list.');
  requireLists(options);
  checkBotOptions(options);
  if (opponents !== undefined && !(Number.isInteger(opponents) && opponents >= FEWEST_OPPONENTS))
    throw optionError('opponents', String(opponents), `Expected a whole number of at least ${FEWEST_OPPONENTS}.`);
  if (salt === '') throw optionError('salt', undefined, 'It cannot be empty.');
  if (output === '') throw optionError('output', undefined, 'Expected the name of a folder.');
  if (trusted && fuel !== undefined)
    throw optionError('fuel', String(fuel), 'Trusted bots run outside the sandbox, where fuel is not counted.');
  if (output === undefined && (sources || replays.length > 0))
    throw optionError(
      sources ? 'sources' : 'replays',
      undefined,
      'That goes into the site, but no folder is given for one.',
      { kind: 'needs-output' },
    );
}

function readSprt(given: string | readonly number[]): { elo0: number; elo1: number } {
  const [elo0, elo1, ...rest] = String(given).split(',').map(numberOf);
  if (elo0 !== undefined && elo1 !== undefined && rest.length === 0 && elo0 < elo1 && Math.max(-elo0, elo1) <= 1000)
    return { elo0, elo1 };
  throw optionError(
    'sprt',
    String(given),
    'Expected two leads in Elo between -1000 and 1000, the lower first, as in 0,50.',
  );
}

function journalBeside(output: string): string {
  const path = join(output, '.').replace(/[\\/]+$/, '');
  return `${/(^|[\\/])\.\.?$/.test(path) ? resolve(path) : path}.journal`;
}

function checkSize(
  entrants: number,
  plan: Omit<Tournament, 'entrants' | 'rules'>,
  { sprt, onWarning }: TournamentOptions,
): void {
  const matches = leastMatches(entrants, plan);
  if (matches <= LIMITS.matches && (matches <= MANY_MATCHES || plan.opponents !== undefined || sprt !== undefined))
    return;
  const caps = Array.from(
    { length: Math.max(0, entrants - 1 - FEWEST_OPPONENTS) },
    (_, index) => FEWEST_OPPONENTS + index,
  );
  const opponents = caps.findLast((cap) => leastMatches(entrants, { ...plan, opponents: cap }) <= MANY_MATCHES);
  const details = { kind: 'tournament-too-large', opponents } as const;
  const count = `${plan.maps.some(({ teams }) => teams.length > 2) ? 'at least ' : ''}${matchesText(matches)}`;
  const problem = `${plan.opponents === undefined ? 'All pairs make' : 'That makes'} ${count}`;
  if (matches > LIMITS.matches)
    throw new ArenaError('limit', `${problem}, past the limit of ${formatCount(LIMITS.matches)}.`, undefined, details);
  const warning = new ArenaError('limit', `${problem}, which may take long.`, undefined, details);
  onWarning?.(warning.message, warning);
}
