import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { JournalFile, parseJson } from '../batch/journal-file.ts';
import { ArenaError } from '../core/errors.ts';
import { OUTCOME, type Outcome } from './outcome.ts';
import type { Table } from './tables.ts';

const SIGNATURE = '{"arenaTournament":1,';
const SALT_BYTES = 16;
const OWNER_ONLY = 0o600;

const LINE = z.union([
  OUTCOME,
  z.object({ arenaTournament: z.literal(1), salt: z.string() }),
  z.object({ draw: z.string(), tables: z.array(z.array(z.string().nullable())) }),
  z.object({ keep: z.string() }),
  z.object({ forget: z.string() }),
]);
type Line = z.infer<typeof LINE>;

/**
 * A tournament's salt, tables and finished matches, and the replays that were asked for, each a line of JSON. A match
 * is found by its id, which changes with its map, seed, limits or bots' sources. Lines are only ever added.
 */
export class TournamentJournal {
  /** The last one in the file. */
  salt = '';
  readonly requestedReplays = new Set<string>();
  readonly #file: JournalFile;
  readonly #outcomes = new Map<string, Outcome>();
  readonly #tables = new Map<string, Table[]>();

  /** Without a `salt` it keeps the file's, or draws one. */
  constructor(
    readonly name: string,
    salt?: string,
  ) {
    this.#file = new JournalFile(name, OWNER_ONLY);
    const start = this.#file.read(0, SIGNATURE.length).toString();
    if (start !== '' && start !== SIGNATURE) {
      this.close();
      throw new ArenaError(
        'usage',
        `${name} is not a tournament's journal. Move it away.`,
        { file: name },
        { kind: 'journal-unusable' },
      );
    }
    for (const { text } of this.#file.linesFrom(0)) {
      const { data: line } = LINE.safeParse(parseJson(text));
      if (line) this.#note(line);
    }
    const wanted = salt ?? (this.salt || randomBytes(SALT_BYTES).toString('hex'));
    if (wanted !== this.salt) this.#append([{ arenaTournament: 1, salt: wanted }], start === '' ? '' : '\n');
  }

  outcomeOf(id: string): Outcome | undefined {
    return this.#outcomes.get(id);
  }

  /** A stopped match may have been the machine's fault, so it is not written down, and the next run tries it again. */
  addOutcomes(outcomes: readonly Outcome[]): void {
    this.#append(outcomes.filter(({ outcome }) => outcome !== 'stopped'));
    for (const outcome of outcomes) this.#note(outcome);
  }

  forgetOutcomes(ids: readonly string[]): void {
    this.#append(ids.map((forget) => ({ forget })));
  }

  /** In the order in which they were drawn. */
  tablesOf(draw: string): readonly Table[] {
    return this.#tables.get(draw) ?? [];
  }

  addTables(draw: string, tables: readonly Table[]): void {
    const known = new Set(this.tablesOf(draw));
    const added = tables.filter((table) => !known.has(table)).map((table) => [...table]);
    if (added.length > 0) this.#append([{ draw, tables: added }]);
  }

  requestReplays(ids: readonly string[]): void {
    this.#append(ids.filter((id) => !this.requestedReplays.has(id)).map((keep) => ({ keep })));
  }

  close(): void {
    this.#file.close({ remove: false });
  }

  /** The leading line break separates these from a line that an interruption left unfinished. */
  #append(lines: readonly Line[], separator = '\n'): void {
    if (lines.length > 0) this.#file.append(`${separator}${lines.map((line) => JSON.stringify(line)).join('\n')}\n`);
    for (const line of lines) this.#note(line);
  }

  #note(line: Line): void {
    if ('id' in line) this.#outcomes.set(line.id, line);
    else if ('salt' in line) this.salt = line.salt;
    else if ('keep' in line) this.requestedReplays.add(line.keep);
    else if ('forget' in line) this.#outcomes.delete(line.forget);
    else this.#tables.set(line.draw, [...this.tablesOf(line.draw), ...line.tables]);
  }
}
