import type { Scenario } from '../../../packages/scenario/scenario.ts';
import { Signal } from '../../ui/signal.ts';
import type { DraftHistory, DraftStore } from '../draft-store.ts';
import type { Preview } from './preview.ts';
import { check, edited, formatOf, type Problem, type Snapshot } from './snapshot.ts';

const MOST_UNDO_STEPS = 200;
/** Typing is checked after a pause of this length, which also closes its step of undo. */
const TYPING_PAUSE_MS = 350;

/** The scenario that is being edited. The board and the forms show its text and write to it. */
export class Draft extends Signal {
  now: Snapshot;
  /** Shows the last text that had no error. */
  preview?: Preview;
  /** The text that `problems` is about. It lags while the user types. */
  checkedText = '';
  format: 'yaml' | 'json' = 'yaml';
  problems: readonly Problem[] = [];
  /** Whether the browser has stored the latest change. */
  isSaved = true;
  #past: Snapshot[];
  /** A save, a file or a replay's scenario that has not been changed is not worth keeping as a draft. */
  #startText?: string;
  #future: Snapshot[] = [];
  #typingTimer?: ReturnType<typeof setTimeout>;

  constructor(
    { now, past }: DraftHistory<Snapshot>,
    readonly store: DraftStore<Snapshot>,
  ) {
    super();
    this.now = now;
    this.#past = [...past];
    // After a reload in the middle of a mistake, the board shows what it showed before.
    if (!this.#check()) this.preview = check(past.findLast((snapshot) => check(snapshot).preview) ?? now).preview;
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
    this.#save();
  }

  /** Checks what has been typed without waiting for a pause, and returns its preview unless it has an error. */
  settle(): Preview | undefined {
    if (this.#typingTimer !== undefined) this.#show(this.now);
    return this.hasError ? undefined : this.preview;
  }

  setSeed(seed: string): void {
    this.now = { ...this.now, seed };
    this.#save();
  }

  /** Begins another scenario. The user's own work stays among the stored drafts, and a step of undo away. */
  start(snapshot: Snapshot): void {
    if (snapshot.text !== this.now.text && this.now.text !== this.#startText) this.store.setAside();
    this.#startText = snapshot.text;
    this.replace(snapshot);
  }

  /** Makes one step of undo. */
  replace(next: Snapshot): void {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.#openStep();
    this.#show(next);
  }

  /** Writes a change into the text. Throws, and changes nothing, if that would be no valid scenario. */
  edit(change: (scenario: Scenario) => Scenario): void {
    const before = this.settle()?.scenario;
    const after = before && change(before);
    if (!before || !after || JSON.stringify(after) === JSON.stringify(before)) return;
    this.replace(edited(this.now, before, after));
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.now);
    this.#show(snapshot);
  }

  #openStep(): void {
    this.#past = [...this.#past, this.now].slice(-MOST_UNDO_STEPS);
    this.#future = [];
  }

  #show(snapshot: Snapshot): void {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = undefined;
    this.now = snapshot;
    this.#check();
    this.#save();
  }

  #check(): boolean {
    const { preview, problems } = check(this.now);
    this.preview = preview ?? this.preview;
    this.format = formatOf(this.now.text);
    this.problems = problems;
    this.checkedText = this.now.text;
    return preview !== undefined;
  }

  #save(): void {
    this.isSaved = this.store.save({ now: this.now, past: this.#past });
    this.notify();
  }
}
