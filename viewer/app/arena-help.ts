import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { ArenaElement } from '../ui/element.ts';
import { iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { SHORTCUT_GROUPS, type KeyGroup, type KeyLine } from './shortcuts.ts';

const text = defineStrings({
  en: {
    title: 'Help',
    close: 'Close',
    pointer: 'Mouse and touch',
    tips: [
      'Select a unit on the board to see what it did, and why.',
      'Drag the board to pan. Zoom with the wheel or with two fingers.',
      'Point at a mark, or tap it, to see its name. The key lists all that are on screen.',
      'Drag along the timeline to go to a round. The icons over it lead to key moments.',
    ],
  },
  zh: {
    title: '帮助',
    close: '关闭',
    pointer: '鼠标和触屏',
    tips: [
      '在棋盘上选中一个单位，即可查看它做了什么、为什么。',
      '拖动棋盘可以平移，用滚轮或双指可以缩放。',
      '指向或轻点一个标记，即可看到它的名称。图例列出了屏幕上的所有标记。',
      '在时间轴上拖动可以跳到任一回合，上方的图标通向关键时刻。',
    ],
  },
});

/** The `?` sheet. */
@customElement('arena-help')
export class ArenaHelp extends ArenaElement {
  static override styles = [
    sharedStyles,
    css`
      dialog {
        width: 820px;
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
      dl,
      ul {
        margin: 4px 0 14px;
        padding: 0;
        list-style: none;
      }
      section {
        break-inside: avoid;
      }
      li,
      .shortcut {
        padding: 3px 0;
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
          ${this.groups === SHORTCUT_GROUPS ? pointerTips() : nothing}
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

function pointerTips() {
  return html`<section>
    <h3 class="caption">${text().pointer}</h3>
    <ul>
      ${text().tips.map((tip) => html`<li>${tip}</li>`)}
    </ul>
  </section>`;
}

function row(shortcut: KeyLine) {
  const shift = shortcut.keys[0].startsWith('Shift+') ? html`<kbd>Shift</kbd>+` : nothing;
  return html`<div class="shortcut">
    <dt>${shortcut[preferences.language]}</dt>
    <dd>${shift}${shortcut.keys.map((key) => html`<kbd>${key.replace('Shift+', '')}</kbd>`)}</dd>
  </div>`;
}
