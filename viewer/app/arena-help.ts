import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { ArenaElement } from '../ui/element.ts';
import { iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { SHORTCUT_GROUPS, type KeyGroup, type KeyLine } from './shortcuts.ts';

const text = defineStrings({
  en: { title: 'Keyboard shortcuts', close: 'Close' },
  zh: { title: '键盘快捷键', close: '关闭' },
});

/** The `?` sheet. */
@customElement('arena-help')
export class ArenaHelp extends ArenaElement {
  static override styles = [
    sharedStyles,
    css`
      dialog {
        width: 780px;
        padding: 0;
      }
      dialog::backdrop {
        background: #0b0d1480;
      }
      .sheet {
        padding: 16px 24px 8px;
      }
      .heading,
      .shortcut {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 12px;
      }
      h2 {
        margin: 0;
        font-size: 16px;
      }
      .groups {
        margin-top: 12px;
        columns: 300px;
        column-gap: 40px;
      }
      dl {
        margin: 4px 0 16px;
      }
      section {
        break-inside: avoid;
      }
      .shortcut {
        padding: 4px 0;
      }
      dd {
        display: flex;
        gap: 3px;
        margin: 0;
      }
    `,
  ];

  @state() private groups: readonly KeyGroup[] = [];
  @query('dialog') private dialog!: HTMLDialogElement;

  show(groups: readonly KeyGroup[] = SHORTCUT_GROUPS): void {
    this.groups = groups;
    this.dialog.showModal();
  }

  protected override render() {
    const close = () => this.dialog.close();
    return html`<dialog
      class="floating"
      aria-labelledby="title"
      @click=${(event: Event) => event.target === this.dialog && close()}
    >
      <div class="sheet">
        <div class="heading">
          <h2 id="title">${text().title}</h2>
          ${iconButton('close', text().close, close)}
        </div>
        <div class="groups">
          ${this.groups.map(
            (group) =>
              html`<section>
                <h3 class="caption">${group[preferences.language]}</h3>
                <dl>${group.shortcuts.map(row)}</dl>
              </section>`,
          )}
        </div>
      </div>
    </dialog>`;
  }
}

function row(shortcut: KeyLine) {
  const shift = shortcut.keys[0].startsWith('Shift+') ? html`<kbd>Shift</kbd>+` : nothing;
  return html`<div class="shortcut">
    <dt>${shortcut[preferences.language]}</dt>
    <dd>${shift}${shortcut.keys.map((key) => html`<kbd>${key.replace('Shift+', '')}</kbd>`)}</dd>
  </div>`;
}
