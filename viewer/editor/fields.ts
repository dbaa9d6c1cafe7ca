import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { LIMITS } from '../../packages/core/limits.ts';
import type { StatName } from '../../packages/core/stats.ts';
import { unlessTyping } from './unless-typing.ts';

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

export interface Look {
  /** Of the row's six columns. */
  readonly span?: number;
  readonly changed?: boolean;
}

export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

interface NumberOptions extends NumberRange, Look {
  /** An empty field is `Infinity`. */
  readonly unlimited?: boolean;
  /** Takes each valid value as it is typed, and not only when the field is left. */
  readonly eager?: boolean;
}

export function rangeOfStat(stat: StatName): NumberRange {
  return { min: stat === 'hp' || stat === 'maxHp' ? 1 : 0, integer: stat !== 'range' && stat !== 'vision' };
}

function field(label: string, control: unknown, { span = 2, changed }: Look) {
  return html`<label class="field ${changed ? 'changed' : ''}" .style=${`--span: ${span}`}>
    <span class="ellipsis">${label}</span>${control}
  </label>`;
}

/** A number out of range gets the browser's own message. */
export function numberField(
  label: string,
  value: number,
  onChange: (value: number) => void,
  { min = 0, max = LIMITS.stat, integer = true, unlimited, eager, ...look }: NumberOptions = {},
) {
  const take = ({ target, type }: Event) => {
    const input = target as HTMLInputElement;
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
  return field(label, input, look);
}

export function textField(label: string, value: string, onChange: (value: string) => void, look: Look = {}) {
  const take = ({ target }: Event) => onChange((target as HTMLInputElement).value.trim());
  return field(label, html`<input spellcheck="false" .value=${unlessTyping(value)} @change=${take} />`, look);
}

export function choiceField<Value>(
  label: string,
  value: Value,
  choices: readonly (readonly [Value, string])[],
  onChange: (value: Value) => void,
  look: Look = {},
) {
  const take = ({ target }: Event) => onChange(choices[(target as HTMLSelectElement).selectedIndex][0]);
  const options = choices.map(([choice, name]) => html`<option .selected=${live(choice === value)}>${name}</option>`);
  return field(
    label,
    html`<select aria-label=${label} @change=${take}>
      ${options}
    </select>`,
    { span: 3, ...look },
  );
}
