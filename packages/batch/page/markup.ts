import { printable } from '../../core/text.ts';

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

/** Whatever is put into the template stays text, unless it came from here too. */
export function markup(literals: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(textOf)));
}

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'number') return String(Number(part.toFixed(2)));
  if (typeof part === 'string') return printable(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return part ? part.map(textOf).join('') : '';
}
