import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { SessionElement } from '../app/session-element.ts';
import type { Playback } from '../playback/playback.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { HAS_ENGINE } from './load-editor.ts';

const text = defineStrings({
  en: {
    editor: 'Editor',
    editorHint: 'Draw a scenario and run it',
    back: 'Back to the viewer',
    whatIf: 'What if',
    whatIfHint: 'Change a unit and play on from this round',
  },
  zh: {
    editor: '编辑器',
    editorHint: '绘制场景并运行',
    back: '返回查看器',
    whatIf: '假如',
    whatIfHint: '修改一个单位，从本回合继续对局',
  },
});

/** The top bar's ways into the editor and the what-if: all of them that is in the viewer's first load. */
@customElement('arena-editor-buttons')
export class ArenaEditorButtons extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: flex;
        gap: inherit;
      }
      button[aria-expanded='true'] {
        background: var(--accent-soft);
        color: var(--accent);
      }
      @media (width < 1040px) {
        button {
          padding: 0 8px;
        }
        span {
          display: none;
        }
      }
    `,
  ];

  /** The playback whose what-if is open. */
  @state() private asking?: Playback;

  protected override willUpdate(): void {
    if (this.session.editing || this.asking !== this.session.playback) this.asking = undefined;
  }

  protected override render() {
    const { session } = this;
    const { playback, editing } = session;
    const words = text();
    if (editing) {
      return html`<button
        class="quiet"
        aria-label=${words.back}
        title=${words.back}
        @click=${() => session.setEditing(false)}
      >
        ${icon('previous')}<span>${words.back}</span>
      </button>`;
    }
    const isOpen = this.asking !== undefined;
    const whatIf = html`<button
      class="quiet"
      aria-label=${words.whatIf}
      title=${words.whatIfHint}
      aria-haspopup="dialog"
      aria-expanded=${isOpen}
      @click=${() => (isOpen ? this.#close() : this.#open())}
    >
      ${icon('fork')}<span>${words.whatIf}</span>
    </button>`;
    const editor = html`<button
      class="quiet"
      aria-label=${words.editor}
      title=${words.editorHint}
      @click=${() => session.setEditing(true)}
    >
      ${icon('edit')}<span>${words.editor}</span>
    </button>`;
    return html`${playback ? whatIf : nothing}
    ${isOpen ? html`<arena-what-if .session=${session} @close=${() => this.#close()}></arena-what-if>` : nothing}
    ${HAS_ENGINE ? editor : nothing}`;
  }

  async #open(): Promise<void> {
    const { playback } = this.session;
    playback?.pause();
    await this.session.loadPart(text().whatIf, () => import('./what-if/arena-what-if.ts'));
    this.asking = playback;
  }

  #close(): void {
    this.asking = undefined;
    this.renderRoot.querySelector('button')!.focus();
  }
}
