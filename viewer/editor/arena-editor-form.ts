import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { icon } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import { fieldStyles } from './fields.ts';
import { pieceForm } from './piece-form.ts';
import { crystalsForm, mapForm, rulesForm, teamsForm } from './scenario-form.ts';
import { text } from './strings.ts';
import { WorkbenchElement } from './workbench-element.ts';

/** The fields beside the board. */
@customElement('arena-editor-form')
export class ArenaEditorForm extends WorkbenchElement {
  static override styles = [
    sharedStyles,
    fieldStyles,
    css`
      fieldset {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 8px;
        min-width: 0;
        margin: 0;
        padding: 0 14px 14px;
        border: 0;
      }
      fieldset:disabled :is(input, select) {
        opacity: 0.5;
      }
      .piece {
        padding-top: 6px;
      }
      .heading,
      h2,
      summary {
        display: flex;
        align-items: center;
        justify-content: space-between;
        min-height: 28px;
      }
      details {
        border-top: 1px solid var(--border);
      }
      summary.caption {
        padding: 10px 14px;
        cursor: pointer;
      }
      details[open] summary svg {
        rotate: 180deg;
      }
      .chips {
        display: flex;
        flex-wrap: wrap;
        gap: 4px;
      }
      .chips button {
        max-width: 100%;
        padding: 0 8px;
      }
      .chips [aria-pressed='true'] {
        border-color: var(--accent);
      }
      .team {
        display: grid;
        grid-template-columns: 28px minmax(0, 1fr) minmax(24px, auto) auto;
        align-items: center;
        gap: 6px;
        margin-bottom: -4px;
        text-align: right;
      }
      input[type='color'] {
        width: 28px;
        height: 28px;
        padding: 0;
        border: 0;
        cursor: pointer;
      }
      ::-webkit-color-swatch-wrapper {
        padding: 2px;
      }
      ::-webkit-color-swatch {
        border: 0;
        border-radius: var(--radius);
      }
      .add {
        justify-self: start;
        margin-bottom: -6px;
        padding-left: 5px;
        color: var(--accent);
      }
    `,
  ];

  protected override render() {
    const { bench } = this;
    const { preview, hasError } = bench.draft;
    if (!preview) return nothing;
    const words = text();
    const section = (title: string, body: unknown, open = false) =>
      html`<details ?open=${open}>
        <summary class="caption">${title}${icon('down')}</summary>
        <fieldset aria-label=${title} ?disabled=${hasError}>${body}</fieldset>
      </details>`;
    return html`<fieldset class="piece" ?disabled=${hasError}>${pieceForm(bench)}</fieldset>
      ${section(words.teams, teamsForm(bench, preview), true)}
      ${section(words.map, mapForm(bench, preview.scenario), true)}
      ${section(words.rules, rulesForm(bench, preview.scenario))}
      ${section(words.crystals, crystalsForm(bench, preview.scenario))}`;
  }
}
