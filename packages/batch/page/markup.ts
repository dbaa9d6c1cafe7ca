import { printable } from '../../core/text.ts';

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

/** A template tag that escapes every value, except for other `Markup`. */
export function markup(literals: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(textOf)));
}

/** A command that one click selects whole. Each word is a box, or a browser would break lines at a flag's hyphens. */
export function commandBlock(command: string): Markup {
  const words = command.split(' ').map((word, index) => markup`${index > 0 && ' '}<span>${word}</span>`);
  return markup`<code>${words}</code>`;
}

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'number') return String(Number(part.toFixed(2)));
  if (typeof part === 'string') return printable(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return part ? part.map(textOf).join('') : '';
}
