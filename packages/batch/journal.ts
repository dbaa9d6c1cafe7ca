import { ArenaError } from '../core/errors.ts';
import { indexOfMatch, matchCount, type Experiment } from './experiment.ts';
import { describeDifference, identityOf } from './identity.ts';
import { JournalFile, parseJson, type Line } from './journal-file.ts';
import { MATCH_RECORD, type MatchRecord } from './match-record.ts';

const SIGNATURE = '{"arenaJournal":1,';
const LONGEST_HEADER_BYTES = 1024;

/**
 * The finished matches of a batch, a line of JSON each, in the order in which they came. Results are always read
 * back from it in the order of the seeds, so they cannot depend on threads, machines or interruptions.
 */
export class Journal {
  /** How many of the batch's matches it holds. */
  finished = 0;
  readonly #experiment: Experiment;
  readonly #file: JournalFile;
  /** All by match index. */
  readonly #isFinished: Uint8Array;
  readonly #offsetsBytes: Float64Array;
  readonly #lengthsBytes: Uint32Array;
  #indexedBytes = 0;
  #isNew = false;

  constructor(
    readonly name: string,
    experiment: Experiment,
  ) {
    this.#experiment = experiment;
    this.#isFinished = new Uint8Array(matchCount(experiment));
    this.#offsetsBytes = new Float64Array(this.#isFinished.length);
    this.#lengthsBytes = new Uint32Array(this.#isFinished.length);
    this.#file = new JournalFile(name);
    this.#checkHeader();
    for (const line of this.#newLines()) {
      const { data: record } = MATCH_RECORD.safeParse(parseJson(line.text));
      if (record && !this.#deservesRetry(record)) this.#index(record, line);
    }
  }

  /** Made by this run, and still without a match. */
  get isBlank(): boolean {
    return this.#isNew && this.finished === 0;
  }

  has(index: number): boolean {
    return this.#isFinished[index] === 1;
  }

  add(records: readonly MatchRecord[]): void {
    // The leading line break parts these from a torn line before them.
    this.#file.append(`\n${records.map((record) => JSON.stringify(record)).join('\n')}\n`);
    for (const record of records) this.#markFinished(record);
  }

  /** Each finished match once, in order. */
  *records(): Generator<MatchRecord> {
    for (const line of this.#newLines()) {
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

  #checkHeader(): void {
    const identity = identityOf(this.#experiment);
    const header = `${SIGNATURE}${JSON.stringify(identity).slice(1)}`;
    const start = this.#file.read(0, LONGEST_HEADER_BYTES).toString();
    this.#isNew = header.startsWith(start);
    if (this.#isNew) return this.#file.append(`${header.slice(start.length)}\n`);
    const found = start.startsWith(SIGNATURE) && parseJson(start.split('\n')[0]);
    const difference = found && describeDifference(identity, found);
    if (found && !difference) return;
    this.#file.close({ remove: false });
    const problem = found
      ? `Cannot resume from ${this.name}: its matches were played with ${difference as string}. Delete it to start afresh`
      : `${this.name} is not a batch's journal. Move it away`;
    throw new ArenaError('usage', `${problem}, or name another file with --journal.`, { file: this.name });
  }

  /** A match that hung gets another try under a longer `--hang-timeout`. */
  #deservesRetry({ hangSeconds }: MatchRecord): boolean {
    return hangSeconds !== undefined && hangSeconds < (this.#experiment.plan.hangSeconds || Infinity);
  }

  *#newLines(): Generator<Line> {
    for (const line of this.#file.linesFrom(this.#indexedBytes)) {
      this.#indexedBytes = line.offsetBytes + line.lengthBytes + 1;
      if (line.lengthBytes > 0) yield line;
    }
  }

  #index(record: MatchRecord, { offsetBytes, lengthBytes }: Line): void {
    const index = this.#markFinished(record);
    if (index === undefined) return;
    this.#offsetsBytes[index] = offsetBytes;
    this.#lengthsBytes[index] = lengthBytes;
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
