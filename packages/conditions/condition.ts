import type { Stage } from '../core/stage.ts';
import { didYouMean } from '../core/suggest.ts';
import { FIELD_NAMES } from './check.ts';
import { conditionError, foldName, leavesOf, namesOf, type Expression, type Name, type Operand } from './expression.ts';
import { FIELDS } from './fields.ts';

/** A replay may come from a stranger, and use any number of names. */
const MAX_SEEN_NAMES = 1000;

/** A parsed `--where`. It also keeps the names that its searches have met, to tell a typo from a trace's value. */
export class Condition {
  readonly text: string;
  readonly expression: Expression;
  readonly usesStuck: boolean;
  /** The rounds before a range that a matcher must `pass` for `stuck` to give the answers of a whole search. */
  readonly warmUpRounds: number;
  private readonly unseen = new Map<string, Name>();
  private readonly traceNames = new Set<string>();
  private readonly teamNames = new Set<string>();

  constructor(text: string, expression: Expression) {
    this.text = text;
    this.expression = expression;
    const names = namesOf(expression);
    this.usesStuck = names.some(isStuck);
    this.warmUpRounds = Math.max(...leavesOf(expression).map(warmUpFor));
    for (const name of names.toReversed()) if (name.scope === 'unknown') this.unseen.set(foldName(name.name), name);
  }

  /** Whether a bare name is still waiting to turn up in a trace. */
  get hasUnseenNames(): boolean {
    return this.unseen.size > 0;
  }

  seeTraceName(name: string): void {
    if (this.traceNames.has(name)) return;
    if (this.traceNames.size < MAX_SEEN_NAMES) this.traceNames.add(name);
    this.unseen.delete(foldName(name));
  }

  seeTeams({ teams }: Stage): void {
    for (const { name } of teams) if (name !== undefined) this.teamNames.add(name);
  }

  /**
   * Call after searching whole matches, however many. Throws for a name that no trace had, or a team that no match
   * had. `trace.NAME` is exempt, so it can ask that a value never appears.
   */
  checkNames(): void {
    const [unseen] = [...this.unseen.values()].toSorted((a, b) => a.column - b.column);
    if (unseen) {
      const { name, column } = unseen;
      const hint =
        didYouMean(name, [...FIELD_NAMES, ...this.traceNames]) || ` If it is text, write "${name}" in quotes.`;
      throw conditionError(column, `Unknown name "${name}": no event, unit or recorded trace has it.${hint}`);
    }
    this.checkTeamNames();
  }

  private checkTeamNames(): void {
    const known = new Set([...this.teamNames].map((name) => name.toLowerCase()));
    for (const leaf of leavesOf(this.expression)) {
      if (leaf.kind !== 'compare') continue;
      const [subject, team] = leaf.left.kind === 'name' ? [leaf.left, leaf.right] : [leaf.right, leaf.left];
      const isTeam = subject.kind === 'name' && subject.scope === 'built-in' && FIELDS[subject.name].holds === 'team';
      if (!isTeam || team.kind !== 'literal' || typeof team.value !== 'string') continue;
      if (known.has(team.value.toLowerCase())) continue;
      throw conditionError(team.column, `No team is named "${team.value}".${didYouMean(team.value, this.teamNames)}`);
    }
  }
}

function isStuck(operand: Operand): boolean {
  return operand.kind === 'name' && operand.scope === 'built-in' && operand.name === 'stuck';
}

/** All counts past the number that `stuck` is compared with answer alike. Doubling it leaves room for forests. */
function warmUpFor(leaf: Expression): number {
  if (leaf.kind !== 'compare' || !(isStuck(leaf.left) || isStuck(leaf.right))) return 0;
  const bound = isStuck(leaf.left) ? leaf.right : leaf.left;
  return bound.kind === 'literal' ? 2 * Math.max(0, Math.ceil(Number(bound.value)) + 1) : Infinity;
}
