// The folder that gets published, and the replays in it. The pages are written by site/.
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { MatchKey } from '../batch/input.ts';
import { parseJson } from '../batch/journal-file.ts';
import type { PlayedMatch } from '../batch/match-record.ts';
import { GroupSize, type MatchList } from '../batch/schedule.ts';
import { optionError } from '../core/errors.ts';
import { fileError } from '../host/file-error.ts';
import { writeOutput } from '../host/output-file.ts';
import { keyOf } from './fixtures.ts';
import { endsAsBefore, type PlayedFixture } from './outcome.ts';
import type { TournamentResults } from './results.ts';

const RESULTS = 'results.json';
const REPLAYS = 'replays';
const REPLAY_NAME = /^m[\da-f]{16}\.rpl(\.part)?$/;

export class OutputFolder {
  /** Refuses a folder that holds anything but an earlier run of a tournament. It creates nothing yet. */
  constructor(readonly path: string) {
    const names = this.#list('.').filter((name) => !name.startsWith('.') && name !== `${RESULTS}.part`);
    const isOwn = (name: string) => name === REPLAYS && this.#list(REPLAYS).every((file) => REPLAY_NAME.test(file));
    const foreign = names.find((name) => !isOwn(name));
    if (foreign !== undefined && !this.#holdsResults())
      throw optionError(
        'output',
        path,
        `It holds files that are not a tournament's, such as ${foreign}. Name a new or an empty folder.`,
      );
  }

  create(): void {
    try {
      fs.mkdirSync(join(this.path, REPLAYS), { recursive: true });
      fs.accessSync(this.path, fs.constants.W_OK);
    } catch (error) {
      throw fileError(error, 'write', this.path);
    }
  }

  /** From the folder, as the results give it. */
  replayPath(id: string): string {
    return `${REPLAYS}/${id}.rpl`;
  }

  hasReplay(id: string): boolean {
    return fs.existsSync(join(this.path, this.replayPath(id)));
  }

  async writeReplay(id: string, bytes: Uint8Array): Promise<void> {
    await writeOutput(join(this.path, this.replayPath(id)), bytes, { kind: 'replay' });
  }

  removeReplay(id: string): void {
    fs.rmSync(join(this.path, this.replayPath(id)), { force: true });
  }

  /** Also removes the replays of earlier runs that these results do not name. */
  async writeResults(results: TournamentResults): Promise<void> {
    await writeOutput(join(this.path, RESULTS), `${JSON.stringify(results)}\n`);
    const kept = new Set(results.matchList.map(({ replay }) => replay));
    for (const name of this.#list(REPLAYS))
      if (REPLAY_NAME.test(name) && !kept.has(`${REPLAYS}/${name}`)) fs.rmSync(join(this.path, REPLAYS, name));
  }

  #holdsResults(): boolean {
    if (!this.#list('.').includes(RESULTS)) return false;
    const results = Object(parseJson(fs.readFileSync(join(this.path, RESULTS), 'utf8'))) as Partial<TournamentResults>;
    return Array.isArray(results.standings) && Array.isArray(results.matchList);
  }

  #list(folder: string): string[] {
    try {
      return fs.existsSync(join(this.path, folder)) ? fs.readdirSync(join(this.path, folder)) : [];
    } catch (error) {
      throw fileError(error, 'write', this.path);
    }
  }
}

/** Plays matches again to record them. Only the standings tell which are worth it, and that costs less than recording all. */
export class ReplayList implements MatchList {
  readonly total: number;
  /** The matches that went another way this time. Their replays would not show what was counted, so they are not kept. */
  readonly unrepeatable: PlayedFixture[] = [];
  readonly #missing: Map<string, PlayedFixture>;
  readonly #unsent: PlayedFixture[];
  readonly #groupSize = new GroupSize();

  constructor(
    matches: readonly PlayedFixture[],
    private readonly folder: OutputFolder,
    private readonly onSaved: () => void,
  ) {
    this.#unsent = matches.filter(({ id, result }) => result.outcome !== 'stopped' && !folder.hasReplay(id));
    this.#missing = new Map(this.#unsent.map((match) => [match.id, match]));
    this.total = this.#unsent.length;
  }

  get finished(): number {
    return this.total - this.#missing.size;
  }

  get isComplete(): boolean {
    return this.#missing.size === 0;
  }

  /** Fuel runs out by itself at the same step, so only the other forfeits are handed in. */
  nextGroup(): MatchKey[] {
    const forfeitsOf = ({ result }: PlayedFixture) => result.forfeits?.filter(({ cause }) => cause !== 'fuel') ?? [];
    return this.#unsent.splice(0, this.#groupSize.matches).map((match) => keyOf(match, forfeitsOf(match)));
  }

  async save(played: readonly PlayedMatch[], tookMs: number): Promise<void> {
    for (const { record, replay } of played) {
      const match = this.#missing.get(record.id!)!;
      if (replay && endsAsBefore(record, match)) await this.folder.writeReplay(match.id, replay);
      else this.unrepeatable.push(match);
      this.#missing.delete(match.id);
    }
    this.#groupSize.adapt(played.length, tookMs);
    this.onSaved();
  }
}
