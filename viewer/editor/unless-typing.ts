import { noChange } from 'lit';
import { Directive, directive, type PropertyPart } from 'lit/directive.js';

class UnlessTyping extends Directive {
  #bound?: string;

  render(_value: string): unknown {
    return noChange;
  }

  override update({ element }: PropertyPart, [value]: [string]): unknown {
    const input = element as HTMLInputElement;
    const isNews = value !== this.#bound && Number(value) !== input.valueAsNumber;
    this.#bound = value;
    if (isNews || !input.matches(':focus')) input.value = value;
    return noChange;
  }
}

/** For an input's `.value`. As Lit's `live`, but rendering again does not wipe out what is half typed. */
export const unlessTyping = directive(UnlessTyping);
