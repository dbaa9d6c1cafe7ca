import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { ArenaError, type ErrorCode } from '../core/errors.ts';
import type { Outcome } from '../core/round.ts';
import { fileError } from '../host/file-error.ts';
import { isAttributeFile, isReplayName, openReplayFile, withReplayFile } from '../host/replay-file.ts';

/** A row of `api/replays`. A file that does not open has a `problem` in place of the facts of its match. */
export interface ListedReplay {
  readonly name: string;
  readonly url: string;
  readonly bytes: number;
  /** Changes whenever the file does. */
  readonly version: string;
  readonly recording: boolean;
  readonly scenario?: string;
  readonly seed?: string;
  readonly rounds?: number;
  readonly outcome?: Outcome;
  readonly winner?: number | null;
  /** Where the scenario names that team. */
  readonly winnerName?: string;
  readonly problem?: string;
}

type Facts = Pick<ListedReplay, 'scenario' | 'seed' | 'rounds' | 'outcome' | 'winner' | 'winnerName' | 'problem'>;

interface Reading {
  readonly version: string;
  readonly facts: Facts;
  readonly complete?: boolean;
  readonly errorCode?: ErrorCode;
  /** Damage in the middle of the file, which shows only once every checksum has been read. */
  hiddenProblem?: string;
  checking?: Promise<void>;
}

const PART = /\.part$/;
/** An unfinished file that has not grown for this long was left by a recorder that died. */
const ABANDONED_MS = 60_000;
/** The list waits for the checksums of a file up to this size. Damage in a larger one shows in a later list. */
const CHECKED_AT_ONCE_BYTES = 8_000_000;

/** The replays that a server shows: one file, or those directly in a folder. Nothing else can be reached through it. */
export class ReplayFolder {
  readonly #folder: string;
  readonly #onlyName: string | undefined;
  readonly #readings = new Map<string, Reading>();
  #lastLongCheck: Promise<void> | undefined;

  private constructor(folder: string, onlyName?: string) {
    this.#folder = folder;
    this.#onlyName = onlyName;
  }

  /** `path` may name a replay that so far exists only as `FILE.part`. */
  static async at(path: string): Promise<ReplayFolder> {
    const isStarting = !existsSync(path) && existsSync(`${path}.part`);
    const real = await realpath(isStarting ? dirname(path) : path).catch((error: unknown) => {
      throw fileError(error, 'read', path);
    });
    if (isStarting) return new ReplayFolder(real, basename(path));
    if ((await stat(real)).isDirectory()) return new ReplayFolder(real);
    // A file that does not open is refused before a browser starts, unless it may yet grow.
    if (!PART.test(path)) await (await openReplayFile(path)).close();
    return new ReplayFolder(dirname(real), basename(real));
  }

  get single(): boolean {
    return this.#onlyName !== undefined;
  }

  async list(): Promise<ListedReplay[]> {
    const names = this.#onlyName === undefined ? await this.#namesInFolder() : [this.#onlyName];
    for (const known of this.#readings.keys()) if (!names.includes(known)) this.#readings.delete(known);
    const listings: ListedReplay[] = [];
    for (const name of names) {
      const found = await this.#look(name);
      // Zips and partial downloads that hold no replay are left out of the list.
      if (!found || !(found.isReplay || this.single || /\.rpl$/i.test(name))) continue;
      const { path, reading, listing } = found;
      await this.#check(path, reading, listing.bytes);
      listings.push({ ...listing, problem: listing.problem ?? reading.hiddenProblem });
    }
    return listings;
  }

  /** The file behind a name, if it is a replay that is served. */
  async pathOf(name: string): Promise<string | undefined> {
    const isServed = this.single ? name === this.#onlyName : name === basename(name) && isReplayName(name);
    const found = isServed ? await this.#look(name, { grownWillDo: true }) : undefined;
    return found?.isReplay ? found.path : undefined;
  }

  async #check(path: string, reading: Reading, sizeBytes: number): Promise<void> {
    if (!reading.complete || reading.facts.problem) return;
    const check = async () => {
      const integrity = await withReplayFile(path, (replay) => replay.checkIntegrity()).catch(() => undefined);
      reading.hiddenProblem = integrity?.problems[0];
    };
    if (sizeBytes <= CHECKED_AT_ONCE_BYTES) await (reading.checking ??= check());
    else reading.checking ??= this.#lastLongCheck = Promise.resolve(this.#lastLongCheck).then(check);
  }

  /** A first recording goes by the name that it will have, so that a viewer can follow it through the rename. */
  async #namesInFolder(): Promise<string[]> {
    const names = new Set((await readdir(this.#folder)).filter((name) => isReplayName(name) && !isAttributeFile(name)));
    const finalNameOf = (name: string) =>
      names.has(name.replace(PART, '')) ? name : name.replace(/(?<=\.rpl)\.part$/i, '');
    return [...names].map(finalNameOf).sort();
  }

  /** Opening an unfinished file reads all of it, which each range request of a long recording cannot afford. */
  async #look(name: string, { grownWillDo = false } = {}) {
    const twin = PART.test(name) ? name.replace(PART, '') : `${name}.part`;
    // The name is tried again, in case the rename came between the first two looks.
    const file = (await this.#fileNamed(name)) ?? (await this.#fileNamed(twin)) ?? (await this.#fileNamed(name));
    if (!file) return undefined;
    const { path, stats } = file;
    const version = `${stats.ino}-${stats.size}-${stats.mtimeMs}`;
    const known = this.#readings.get(name);
    const hasOnlyGrown = PART.test(path) && !known?.errorCode && known?.version.startsWith(`${stats.ino}-`);
    const isKnown = known?.version === version || (grownWillDo && hasOnlyGrown);
    const reading: Reading = known && isKnown ? known : { version, ...(await read(path)) };
    if (reading.errorCode !== 'file') this.#readings.set(name, reading);
    const recording = PART.test(path) && !reading.complete && Date.now() - stats.mtimeMs < ABANDONED_MS;
    const url = `replays/${encodeURIComponent(name)}`;
    const listing: ListedReplay = { name, url, bytes: stats.size, version, recording, ...reading.facts };
    const isDamagedReplay = reading.errorCode === 'damaged' && !/\.zip(\.part)?$/i.test(path);
    return {
      path,
      reading,
      listing,
      isReplay: !reading.errorCode || reading.errorCode === 'newer-format' || isDamagedReplay,
    };
  }

  async #fileNamed(name: string) {
    try {
      const path = await realpath(join(this.#folder, name));
      const stats = await stat(path);
      return stats.isFile() && path.startsWith(join(this.#folder, sep)) ? { path, stats } : undefined;
    } catch {
      return undefined;
    }
  }
}

async function read(path: string): Promise<Omit<Reading, 'version'>> {
  try {
    return await withReplayFile(
      path,
      async ({ header, stage, result: { rounds, outcome, winner }, complete, damage }) => {
        const problem = complete || !PART.test(path) ? damage.problems[0] : undefined;
        const winnerName = stage.teams.find(({ team }) => team === winner)?.name;
        return {
          complete,
          facts: { scenario: stage.name, seed: header.seed, rounds, outcome, winner, winnerName, problem },
        };
      },
    );
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    return { errorCode: error.code, facts: { problem: error.message.replaceAll(path, basename(path)) } };
  }
}
