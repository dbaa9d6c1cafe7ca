import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArenaError } from '../core/errors.ts';
import { indexOfMatch, keptFile, matchCount, type Experiment } from './experiment.ts';
import { defaultJournalName, headerOf, mismatchOf, type JournalHeader, type Mismatch } from './identity.ts';
import { JournalFile, parseJson, type Line } from './journal-file.ts';
import { MATCH_RECORD, type MatchRecord } from './match-record.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'journal-unusable': object;
  }
}

const SIGNATURE = '{"arenaJournal":1,';
const LONGEST_HEADER_BYTES = 1024;

/**
 * The finished matches of a batch, each a line of JSON, in the order in which they arrived. Results are always read
 * back from it in the order of the seeds, so they cannot depend on threads, machines or interruptions.
 *
 * Nothing is ever deleted from the file. When its matches no longer hold, a new header line is appended: a match
 * belongs to the last header above it, and a header with `restart` cancels its batch's earlier matches.
 */
export class Journal {
  /** How many of the batch's matches it holds. */
  finished = 0;
  /** Set if the file's matches came from an older arena, and so count for nothing. It says what was different. */
  outdatedBy: string | undefined;
  readonly #experiment: Experiment;
  readonly #header: JournalHeader;
  readonly #file: JournalFile;
  /** These three are indexed by match. */
  readonly #isFinished: Uint8Array;
  readonly #offsetsBytes: Float64Array;
  readonly #lengthsBytes: Uint32Array;
  /** For each set of the user's strategies, the longest match that an earlier run left. */
  readonly #samples = new Map<string, MatchRecord>();
  /** How the last header read differs from this batch. Undefined if it does not. */
  #mismatch: Mismatch | undefined;
  #hasOwnHeader = false;
  #indexedBytes = 0;
  #isNew = false;

  constructor(
    readonly name: string,
    experiment: Experiment,
  ) {
    this.#experiment = experiment;
    this.#header = headerOf(experiment);
    this.#isFinished = new Uint8Array(matchCount(experiment));
    this.#offsetsBytes = new Float64Array(this.#isFinished.length);
    this.#lengthsBytes = new Uint32Array(this.#isFinished.length);
    this.#file = new JournalFile(name);
    this.#checkSignature();
    for (const line of this.#newRecordLines()) {
      const { data: record } = MATCH_RECORD.safeParse(parseJson(line.text));
      if (record && !this.#deservesRetry(record) && this.#index(record, line)) this.#considerAsSample(record);
    }
    if (this.#mismatch) this.#continueAfter(this.#mismatch);
  }

  /** True if this run created the file, and has not added a match to it. */
  get isBlank(): boolean {
    return this.#isNew && this.finished === 0;
  }

  /** The earlier matches to play again, to find out if something outside the strategies' source has changed. */
  get samples(): MatchRecord[] {
    return [...this.#samples.values()];
  }

  has(index: number): boolean {
    return this.#isFinished[index] === 1;
  }

  add(records: readonly MatchRecord[]): void {
    this.#appendLines(records.map((record) => JSON.stringify(record)));
    for (const record of records) this.#markFinished(record);
  }

  /** Stops counting the matches so far, in this run and in later ones. */
  restart(): void {
    this.#appendLines([this.#headerLine({ restart: true })]);
    this.#forgetMatches();
  }

  /** Gives each finished match once, in order. */
  *records(): Generator<MatchRecord> {
    for (const line of this.#newRecordLines()) {
      const record = parseJson(line.text) as MatchRecord | undefined;
      if (record?.outcome) this.#index(record, line);
    }
    for (const [index, lengthBytes] of this.#lengthsBytes.entries()) {
      if (lengthBytes === 0) continue;
      yield JSON.parse(this.#file.read(this.#offsetsBytes[index], lengthBytes).toString()) as MatchRecord;
    }
  }

  close(options: { remove: boolean }): void {
    this.#file.close(options);
  }

  #headerLine(extras?: { restart: true }): string {
    return `${SIGNATURE}${JSON.stringify({ ...this.#header, ...extras }).slice(1)}`;
  }

  /** The leading line break separates these from a line that an interruption left unfinished. */
  #appendLines(lines: readonly string[]): void {
    this.#file.append(`\n${lines.join('\n')}\n`);
  }

  #checkSignature(): void {
    const header = this.#headerLine();
    const start = this.#file.read(0, LONGEST_HEADER_BYTES).toString();
    this.#isNew = header.startsWith(start);
    if (this.#isNew) this.#file.append(`${header.slice(start.length)}\n`);
    else if (!start.startsWith(SIGNATURE) || !parseJson(start.split('\n')[0]))
      this.#refuse(`${this.name} is not a batch's journal. Move it away.`);
  }

  #continueAfter({ difference, isOutdated }: Mismatch): void {
    if (!isOutdated && !this.#hasOwnHeader) {
      const problem = `Cannot resume from ${this.name}: its matches were played with ${difference}.`;
      this.#refuse(`${problem} Delete it to start afresh.`);
    }
    if (!this.#hasOwnHeader) this.outdatedBy = difference;
    this.#appendLines([this.#headerLine()]);
  }

  #refuse(problem: string): never {
    this.#file.close({ remove: false });
    throw new ArenaError('usage', problem, { file: this.name }, { kind: 'journal-unusable' });
  }

  /** A crash may have been the machine's fault, a hang may end under a longer timeout, and a replay may be gone. */
  #deservesRetry(record: MatchRecord): boolean {
    const { hangSeconds, stop, kept } = record;
    if (hangSeconds !== undefined) return hangSeconds < (this.#experiment.input.hangSeconds || Infinity);
    return stop?.cause === 'crash' || (kept === true && !fs.existsSync(keptFile(this.#experiment, record)));
  }

  #considerAsSample(record: MatchRecord): void {
    const strategies = this.#experiment.variants[record.variant].userStrategies.join();
    if (!record.stop && record.rounds > (this.#samples.get(strategies)?.rounds ?? -1))
      this.#samples.set(strategies, record);
  }

  /** Gives the lines that have not been read yet and stand under this batch's header. */
  *#newRecordLines(): Generator<Line> {
    for (const line of this.#file.linesFrom(this.#indexedBytes)) {
      this.#indexedBytes = line.offsetBytes + line.lengthBytes + 1;
      if (line.text.startsWith(SIGNATURE)) this.#readHeader(line.text);
      else if (line.lengthBytes > 0 && !this.#mismatch) yield line;
    }
  }

  #readHeader(text: string): void {
    const header = parseJson(text) as (JournalHeader & { restart?: true }) | undefined;
    if (!header) return;
    this.#mismatch = mismatchOf(this.#experiment, this.#header, header);
    if (this.#mismatch) return;
    this.#hasOwnHeader = true;
    if (header.restart) this.#forgetMatches();
  }

  #forgetMatches(): void {
    this.finished = 0;
    this.#isFinished.fill(0);
    this.#lengthsBytes.fill(0);
    this.#samples.clear();
  }

  /** False if the match is not among this batch's seeds. */
  #index(record: MatchRecord, { offsetBytes, lengthBytes }: Line): boolean {
    const index = this.#markFinished(record);
    if (index === undefined) return false;
    this.#offsetsBytes[index] = offsetBytes;
    this.#lengthsBytes[index] = lengthBytes;
    return true;
  }

  #markFinished(record: MatchRecord): number | undefined {
    const index = indexOfMatch(this.#experiment, record);
    if (index !== undefined && !this.has(index)) {
      this.#isFinished[index] = 1;
      this.finished++;
    }
    return index;
  }
}

/** Opens the journal that nobody named: in the current folder or, if that is read-only, among the temporary files. */
export function openDefaultJournal(experiment: Experiment): Journal {
  const name = defaultJournalName(experiment);
  try {
    return new Journal(name, experiment);
  } catch (error) {
    if (!(error instanceof ArenaError) || error.code !== 'file') throw error;
    return new Journal(join(privateTemporaryFolder(), name), experiment);
  }
}

/** Always the same folder, so that a batch can resume, unless another user could write to it. */
function privateTemporaryFolder(): string {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `arena-${user ?? 'journals'}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.lstatSync(folder);
  return user === undefined || (uid === user && (mode & 0o077) === 0) ? folder : fs.mkdtempSync(`${folder}-`);
}
