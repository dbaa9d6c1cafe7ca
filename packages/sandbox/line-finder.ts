// Finds the line at which a bot ran out of fuel or memory, or stalled. None of these leaves a stack, so the match is
// played again with code that reports each statement. The replay of that second match is never kept.
import { parse, type AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import { LINE_MARK, type CompiledModule, type SandboxCode } from './compiled.ts';

interface Mark {
  /** As `my-bot.ts:12`. */
  readonly source: string;
  /** Set for the mark in a loop's body: the mark of the loop itself. */
  readonly passOf?: number;
}

export class LineFinder {
  /** It calls the sandbox's `onMark` with the number of each mark that it reaches. */
  readonly code: SandboxCode;
  readonly #marks: Mark[] = [];
  /** By the mark of a loop: its passes since it was last entered. */
  readonly #passes = new Map<number, number>();
  #latest: number | undefined;

  constructor(code: SandboxCode) {
    this.code = { ...code, modules: code.modules.map((module) => ({ ...module, code: this.#withMarks(module) })) };
  }

  /** The line of the statement that began last. */
  get latestLine(): string | undefined {
    return this.#marks[this.#latest ?? -1]?.source;
  }

  /** The line of the loop that has gone round most often without a break. An endless loop outdoes those inside it. */
  get longestLoop(): string | undefined {
    const [longest] = [...this.#passes].sort(([, a], [, b]) => b - a);
    return longest && this.#marks[longest[0]].source;
  }

  reach(mark: number): void {
    if (!this.#marks[mark]) return;
    const { passOf } = this.#marks[(this.#latest = mark)];
    if (passOf === undefined) this.#passes.delete(mark);
    else this.#passes.set(passOf, (this.#passes.get(passOf) ?? 0) + 1);
  }

  #withMarks({ name, code }: CompiledModule): string {
    const insertions: [offset: number, text: string][] = [];
    const markBefore = new Map<AnyNode, number>();
    const newMark = ({ loc }: AnyNode, passOf?: number) =>
      this.#marks.push({ source: `${name}:${loc!.start.line}`, passOf }) - 1;
    const markOf = (node: AnyNode) => markBefore.get(node) ?? markBefore.set(node, newMark(node)).get(node)!;
    const call = (mark: number) => `${LINE_MARK}(${mark});`;
    // A label must stay next to its loop, so the mark before the label is the loop's.
    const before = (node: AnyNode): string =>
      node.type === 'LabeledStatement' ? before(node.body) : call(markOf(node));
    const wrap = (body: AnyNode, opening = '') =>
      insertions.push([body.start, `{${opening}${before(body)}`], [body.end, '}']);

    full(parse(code, { ecmaVersion: 2025, locations: true, allowReturnOutsideFunction: true }), (node) => {
      if (node.type === 'IfStatement') [node.consequent, node.alternate].forEach((branch) => branch && wrap(branch));
      else if (/^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type) && 'body' in node)
        wrap(node.body as AnyNode, call(newMark(node, markOf(node))));
      else if (node.type === 'Program' || node.type === 'BlockStatement' || node.type === 'SwitchStatement') {
        const statements = node.type === 'SwitchStatement' ? node.cases.flatMap((each) => each.consequent) : node.body;
        for (const statement of statements)
          if (!('directive' in statement)) insertions.push([statement.start, `;${before(statement)}`]);
      }
    });

    let [marked, copied] = ['', 0];
    // Where one statement ends and the next begins, the brace that closes the first comes first.
    for (const [offset, text] of insertions.sort(([a, x], [b, y]) => a - b || Number(y === '}') - Number(x === '}'))) {
      marked += code.slice(copied, offset) + text;
      copied = offset;
    }
    return marked + code.slice(copied);
  }
}
