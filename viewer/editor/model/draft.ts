import type { Scenario } from '../../../packages/scenario/scenario.ts';
import { Signal } from '../../ui/signal.ts';
import { keepDraft, type StoredDraft, type Version } from './draft-store.ts';
import type { Preview } from './preview.ts';
import { load, read, type Problem } from './reading.ts';
import { rewrite } from './rewrite.ts';

const MOST_UNDO_STEPS = 200;
/** Typing is checked after a pause of this length, which also closes its step of undo. */
const TYPING_PAUSE_MS = 350;

/** The scenario in hand. Its text is the one source: the board and the forms show it and write to it. */
export class Draft extends Signal {
  now: Version;
  /** Of the last text that had no error. */
  preview?: Preview;
  /** What `problems` is about. It is behind the text while that is being typed. */
  checkedText = '';
  problems: readonly Problem[] = [];
  /** Whether the browser has stored the latest change. */
  isKept = true;
  #past: Version[];
  #future: Version[] = [];
  #typingTimer?: ReturnType<typeof setTimeout>;

  constructor({ now, past }: StoredDraft) {
    super();
    this.now = now;
    this.#past = past;
    // After a reload in the middle of a mistake, the board shows what it showed before.
    if (!this.#check()) this.preview = read(past.findLast((version) => read(version).preview) ?? now).preview;
  }

  get hasError(): boolean {
    return this.problems[0]?.severity === 'error';
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Takes the text as it is being typed. */
  type(text: string): void {
    if (this.#typingTimer === undefined) this.#openStep();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.settle(), TYPING_PAUSE_MS);
    this.now = { ...this.now, text };
    this.#keep();
  }

  /** Checks what has been typed without waiting for a pause, and returns its preview unless it has an error. */
  settle(): Preview | undefined {
    if (this.#typingTimer !== undefined) this.#show(this.now);
    return this.hasError ? undefined : this.preview;
  }

  setSeed(seed: string): void {
    this.now = { ...this.now, seed };
    this.#keep();
  }

  /** One step of undo. */
  replace(change: Partial<Version>): void {
    const next = { ...this.now, ...change };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.#openStep();
    this.#show(next);
  }

  /** Writes a change into the text. Throws, and changes nothing, if that would be no valid scenario. */
  edit(change: (scenario: Scenario) => Scenario): void {
    const before = this.settle()?.scenario;
    const after = before && change(before);
    if (!before || !after || JSON.stringify(after) === JSON.stringify(before)) return;
    this.replace({ text: rewrite(this.now.text, before, after, (text) => load({ ...this.now, text }).scenario) });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Version[], to: Version[]): void {
    const version = from.pop();
    if (!version) return;
    to.push(this.now);
    this.#show(version);
  }

  #openStep(): void {
    this.#past = [...this.#past, this.now].slice(-MOST_UNDO_STEPS);
    this.#future = [];
  }

  #show(version: Version): void {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = undefined;
    this.now = version;
    this.#check();
    this.#keep();
  }

  #check(): boolean {
    const { preview, problems } = read(this.now);
    this.preview = preview ?? this.preview;
    this.problems = problems;
    this.checkedText = this.now.text;
    return preview !== undefined;
  }

  #keep(): void {
    this.isKept = keepDraft({ now: this.now, past: this.#past });
    this.notify();
  }
}
