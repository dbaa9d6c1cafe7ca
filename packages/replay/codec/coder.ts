import { fromBase64 } from '../../core/base64.ts';
import type { Turns } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { COLUMN_TYPES, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';

/** The exports of packages/coder. A `code…` function takes the value to write, and returns the one in the stream. */
export interface CoderExports {
  reserveRows(rows: number): void;
  reserveRange(sizeBytes: number): number;
  reserveSymbols(sizeBytes: number): number;
  startSymbols(): void;
  startChunk(): void;
  finishRange(): void;
  finishSymbols(): void;
  rangeAddress(): number;
  rangeBytes(): number;
  symbolsAddress(): number;
  symbolsBytes(): number;

  codeRaw(bits: number, value: number): number;
  codeHasRest(hasRest: boolean): 0 | 1;
  changesAddress(): number;
  codeChanges(): number;

  guessSlots(count: number): void;
  codeColumn(count: number, hasGuesses: boolean): void;
  codeRealColumn(count: number): void;
  endOfRun(start: number, count: number): number;

  codeTurns(unitCount: number, turnCount: number, key: number, ownWhyCount: number): number;
  aimsAtUnborn(): 0 | 1;
  dropUnits(deadCount: number): void;
  forgetUnits(): void;
}

export interface CodedStreams {
  readonly coded: Uint8Array;
  readonly odds: Uint8Array;
  readonly symbols: Uint8Array;
}

/** By the codes in coder/host.ts. */
const FAULTS = [
  'a chunk ends too soon',
  'the odds of its symbols do not add up',
  'a column is longer than its frame',
  'a turn lacks its target',
  'a unit aims at one that does not exist',
  'a turn is impossible',
  'a unit steps off the map',
];

const UNIT_COLUMNS = ['id', 'team', 'x', 'y', 'atk', 'def'] as const;
const TURN_COLUMNS = ['action', 'result', 'why', 'direction', 'target', 'damage'] as const;
const SHARED_COLUMN_TYPES = {
  ...COLUMN_TYPES,
  action: Uint8Array,
  result: Uint8Array,
  why: Int32Array,
  direction: Uint8Array,
  target: Int32Array,
  damage: Int32Array,
  values: Int32Array,
  guesses: Int32Array,
  reals: Float64Array,
  realGuesses: Float64Array,
};
type ColumnName = (typeof UNIT_COLUMNS)[number] | Exclude<keyof typeof SHARED_COLUMN_TYPES, keyof Units>;
type Columns = { [Name in ColumnName]: InstanceType<(typeof SHARED_COLUMN_TYPES)[Name]> };

const PAGE_BYTES = 65_536;
/** Enough for some 10,000 units. The first time that any memory grows, V8 throws away the JavaScript it has optimised. */
const SPARE_PAGES = 96;

const modules = new Map<string, WebAssembly.Module>();

function moduleOf(binary: string): WebAssembly.Module {
  if (!modules.has(binary)) {
    modules.set(binary, new WebAssembly.Module(fromBase64(binary)));
  }
  return modules.get(binary)!;
}

/** An instance of the WebAssembly encoder or decoder. It works on one chunk of its stage at a time. */
export class Coder {
  readonly wasm: CoderExports;
  /** Whether the chunk in hand is being read. */
  decoding = false;
  private readonly memory: WebAssembly.Memory;
  private readonly addresses = new Map<ColumnName, number>();
  private rows = 0;
  private views: Columns | undefined;
  private changes: Int32Array | undefined;

  constructor(binary: string, { width, height, moves, turns, spawners }: Stage) {
    const fieldBytes = 4 * (width + 2) * (height + 2);
    this.memory = new WebAssembly.Memory({ initial: Math.ceil(fieldBytes / PAGE_BYTES) + SPARE_PAGES });
    const refuse = (fault: number) => {
      throw damaged(FAULTS[fault]);
    };
    const spawnerCell = (spawner: number) => {
      if (!spawners[spawner]) throw damaged('it names a spawner that does not exist');
      return spawners[spawner].at[1] * width + spawners[spawner].at[0];
    };
    const onColumn = (nameAddress: number, nameLength: number, address: number) => {
      const name = String.fromCharCode(...new Uint16Array(this.memory.buffer, nameAddress, nameLength));
      this.addresses.set(name as ColumnName, address);
    };
    const { exports } = new WebAssembly.Instance(moduleOf(binary), {
      env: { memory: this.memory },
      host: { width, height, moves, isSimultaneous: Number(turns === 'simultaneous'), spawnerCell, refuse },
      columns: { onColumn },
    });
    this.wasm = exports as unknown as CoderExports;
  }

  /** The decoder takes the chunk's streams, and the encoder nothing. */
  startChunk(stored?: CodedStreams): void {
    const { wasm } = this;
    this.decoding = stored !== undefined;
    if (stored) {
      this.put(stored.symbols, wasm.reserveSymbols(stored.symbols.length));
      this.put(stored.odds, wasm.reserveRange(stored.odds.length));
    }
    wasm.startSymbols();
    if (stored) this.put(stored.coded, wasm.reserveRange(stored.coded.length));
    wasm.startChunk();
  }

  finishChunk(): CodedStreams {
    const { wasm } = this;
    const coded = this.finishRange();
    wasm.finishSymbols();
    return { coded, odds: this.finishRange(), symbols: this.take(wasm.symbolsAddress(), wasm.symbolsBytes()) };
  }

  /** The columns in the coder's memory, with room for `rows`. They are good until the next call that codes. */
  columns(rows: number): Columns {
    if (rows >= this.rows) {
      this.rows = Math.max(rows + 1, 2 * this.rows, 256);
      this.wasm.reserveRows(this.rows);
      this.views = undefined;
    }
    // A view becomes empty when the memory grows.
    if (!this.views?.id.length) {
      const view = (name: ColumnName, at: number) => new SHARED_COLUMN_TYPES[name](this.memory.buffer, at, this.rows);
      this.views = Object.fromEntries(Array.from(this.addresses, ([name, at]) => [name, view(name, at)])) as Columns;
    }
    return this.views;
  }

  /** The rows through which an opening's changes pass, and all of the memory after them. */
  changeRows(): Int32Array {
    if (!this.changes?.length) this.changes = new Int32Array(this.memory.buffer, this.wasm.changesAddress());
    return this.changes;
  }

  /** `units` stand after the round's opening. Returns how many turns were taken. The decoder fills `turns`. */
  codeTurns(units: Units, key: number, turns: Turns, ownWhyCount: number): number {
    const columns = this.columns(units.count);
    for (const name of UNIT_COLUMNS) columns[name].set(units[name].subarray(0, units.count));
    if (!this.decoding) for (const name of TURN_COLUMNS) columns[name].set(turns[name].subarray(0, turns.count));
    const taken = this.wasm.codeTurns(units.count, turns.count, key, ownWhyCount);
    if (this.decoding) for (const name of TURN_COLUMNS) turns[name].set(columns[name].subarray(0, turns.count));
    return taken;
  }

  /** Has the model follow a frame that has closed the gaps at these slots. */
  dropUnits(dead: readonly number[]): void {
    if (dead.length === 0) return;
    this.columns(dead.length).values.set(dead);
    this.wasm.dropUnits(dead.length);
  }

  private finishRange(): Uint8Array {
    this.wasm.finishRange();
    return this.take(this.wasm.rangeAddress(), this.wasm.rangeBytes());
  }

  private put(bytes: Uint8Array, address: number): void {
    new Uint8Array(this.memory.buffer).set(bytes, address);
  }

  private take(address: number, sizeBytes: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address, sizeBytes).slice();
  }
}
