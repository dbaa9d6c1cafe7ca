import type { Frame } from '../../../core/frame.ts';
import { ERROR, ILLEGAL, type Round } from '../../../core/round.ts';
import { arenaCommand } from '../../../core/shell.ts';
import type { Stage } from '../../../core/stage.ts';
import { countOf, printable } from '../../../core/text.ts';

/** The failures of one strategy at one line. The message, round and unit are those of the first. */
export interface StrategyFailures {
  readonly strategy: string;
  readonly reason: 'error' | 'illegal';
  readonly source?: string;
  readonly message?: string;
  readonly round: number;
  readonly unit: number;
  turns: number;
}

const MOST_LISTED = 5;

export class FailureWatch {
  readonly #byPlace = new Map<string, StrategyFailures>();
  /** Columns of the frame before the round, whose slots the turns go by. */
  #ids = new Int32Array();
  #strategies = new Uint16Array();

  /** The most frequent first. */
  get failures(): StrategyFailures[] {
    return [...this.#byPlace.values()].sort((a, b) => b.turns - a.turns);
  }

  add({ number, opening, turns, details }: Round, { units }: Frame, stage: Stage): void {
    if (stage.strategies.every(({ name }) => name === 'pawn')) return;
    for (const change of opening) {
      if (change.type === 'strategy') this.#strategies[this.#ids.indexOf(change.unit)] = change.strategy;
    }
    for (const [slot, { source, message }] of [...details].sort(([a], [b]) => a - b)) {
      if (turns.result[slot] !== ERROR && turns.result[slot] !== ILLEGAL) continue;
      const strategy = stage.strategies[this.#strategies[slot]].name;
      const reason = turns.result[slot] === ERROR ? 'error' : 'illegal';
      const place = `${strategy} ${reason} ${source}`;
      const known = this.#byPlace.get(place);
      if (known) known.turns++;
      else
        this.#byPlace.set(place, { strategy, reason, source, message, round: number, unit: this.#ids[slot], turns: 1 });
    }
    this.#ids = units.id.slice(0, units.count);
    this.#strategies = units.strategy.slice(0, units.count);
  }
}

export function describeFailures(failures: readonly StrategyFailures[], file: string): string {
  const total = failures.reduce((sum, { turns }) => sum + turns, 0);
  const lines = failures.slice(0, MOST_LISTED).map(({ strategy, reason, source, message, round, unit, turns }) => {
    const what = reason === 'error' ? 'threw an error' : 'chose an illegal action';
    const where = `${source ? ` at ${source}` : ''} in ${countOf(turns, 'turn')}, first in round ${round} as unit ${unit}`;
    return `  ${strategy} ${what}${where}:\n    ${printable(message ?? '')}`;
  });
  if (failures.length > MOST_LISTED) lines.push(`  and at ${countOf(failures.length - MOST_LISTED, 'more line')}`);
  const explain = arenaCommand('explain', file, '--round', failures[0].round, '--unit', failures[0].unit);
  return `Strategies lost ${countOf(total, 'turn')} to mistakes.\n${lines.join('\n')}\nTo look at one:\n  ${explain}`;
}
