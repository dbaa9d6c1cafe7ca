import { css, html, noChange, nothing } from 'lit';
import { Directive, directive, type PropertyPart } from 'lit/directive.js';
import { live } from 'lit/directives/live.js';
import { LIMITS } from '../../packages/core/limits.ts';
import type { StatName } from '../../packages/core/stats.ts';
import { formatCount } from '../../packages/core/text.ts';
import { defineStrings } from '../ui/strings.ts';

const text = defineStrings({
  en: {
    expected: (isWhole: boolean, min: string, max: string) =>
      `Enter a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}.`,
  },
  zh: { expected: (isWhole, min, max) => `请输入 ${min} 到 ${max} 之间的${isWhole ? '整数' : '数'}。` },
});

export const fieldStyles = css`
  .fields {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: 6px 8px;
  }
  .field {
    display: grid;
    grid-column: span var(--span, 2);
    grid-template-columns: minmax(0, 1fr);
    align-content: end;
    gap: 1px;
  }
  .field > span {
    color: var(--text-muted);
    font-size: 11px;
  }
  .field input[type='number'] {
    padding-right: 2px;
  }
  .field select {
    padding-left: 4px;
  }
  .field :user-invalid {
    border-color: var(--danger);
  }
  .changed :is(input, select) {
    border-color: var(--accent);
    background: var(--accent-soft);
    font-weight: 600;
  }
  @media (pointer: coarse) {
    .field input {
      min-height: 36px;
    }
  }
  .command {
    display: block;
    padding: 7px 10px;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    overflow-wrap: anywhere;
    user-select: all;
  }
`;

class UnlessTyping extends Directive {
  #bound?: string;

  render(_value: string): unknown {
    return noChange;
  }

  override update({ element }: PropertyPart, [value]: [string]): unknown {
    const input = element as HTMLInputElement;
    const isChanged = value !== this.#bound && Number(value) !== input.valueAsNumber;
    this.#bound = value;
    if (isChanged || !input.matches(':focus')) {
      input.value = value;
      input.setCustomValidity('');
    }
    return noChange;
  }
}

/** For an input's `.value`. As Lit's `live`, but rendering again does not wipe out what is half typed. */
export const unlessTyping = directive(UnlessTyping);

export interface FieldStyle {
  /** How many of the row's six columns it takes. */
  readonly span?: number;
  readonly changed?: boolean;
}

export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

interface NumberOptions extends NumberRange, FieldStyle {
  /** An empty field is `Infinity`. */
  readonly unlimited?: boolean;
  /** Takes each valid value as it is typed, and not only when the field is left. */
  readonly eager?: boolean;
}

export function rangeOfStat(stat: StatName): NumberRange {
  return { min: stat === 'hp' || stat === 'maxHp' ? 1 : 0, integer: stat !== 'range' && stat !== 'vision' };
}

function field(label: string, control: unknown, { span = 2, changed }: FieldStyle) {
  return html`<label class="field ${changed ? 'changed' : ''}" .style=${`--span: ${span}`}>
    <span class="ellipsis">${label}</span>${control}
  </label>`;
}

/** A number out of range is not taken, and the field says what it expects. */
export function numberField(
  label: string,
  value: number,
  onChange: (value: number) => void,
  { min = 0, max = LIMITS.stat, integer = true, unlimited, eager, ...style }: NumberOptions = {},
) {
  const take = ({ target, type }: Event) => {
    const input = target as HTMLInputElement;
    // The browser's own message would be in the browser's language.
    input.setCustomValidity('');
    if (!input.validity.valid) input.setCustomValidity(text().expected(integer, formatCount(min), formatCount(max)));
    const isTaken = type === 'change' ? input.reportValidity() : eager && input.validity.valid;
    if (isTaken) onChange(input.value === '' ? Infinity : input.valueAsNumber);
  };
  const input = html`<input
    type="number"
    min=${min}
    max=${max}
    step=${integer ? 1 : 'any'}
    placeholder=${unlimited ? '∞' : nothing}
    ?required=${!unlimited}
    .value=${unlessTyping(value === Infinity ? '' : String(value))}
    @input=${take}
    @change=${take}
  />`;
  return field(label, input, style);
}

export function textField(label: string, value: string, onChange: (value: string) => void, style: FieldStyle = {}) {
  const take = ({ target }: Event) => onChange((target as HTMLInputElement).value.trim());
  return field(label, html`<input spellcheck="false" .value=${unlessTyping(value)} @change=${take} />`, style);
}

export function choiceField<Value>(
  label: string,
  value: Value,
  choices: readonly (readonly [Value, string])[],
  onChange: (value: Value) => void,
  style: FieldStyle = {},
) {
  const take = ({ target }: Event) => onChange(choices[(target as HTMLSelectElement).selectedIndex][0]);
  const options = choices.map(([choice, name]) => html`<option .selected=${live(choice === value)}>${name}</option>`);
  return field(
    label,
    html`<select aria-label=${label} @change=${take}>
      ${options}
    </select>`,
    { span: 3, ...style },
  );
}
