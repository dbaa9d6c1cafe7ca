import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { SessionElement } from '../app/session-element.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { HAS_ENGINE, whatIfKey } from './load-editor.ts';
import { readStored, writeStored } from './storage.ts';

const OPEN_WHAT_IF = 'arena.what-if';

const text = defineStrings({
  en: {
    workshop: 'Workshop',
    workshopHint: 'Write a bot, and edit it while the match is paused',
    editor: 'Editor',
    editorHint: 'Draw a scenario and run it',
    back: 'Back to the viewer',
    whatIf: 'What if',
    whatIfHint: 'Change a unit and play on from this round',
  },
  zh: {
    workshop: '工坊',
    workshopHint: '编写机器人，并在对局暂停时修改它',
    editor: '编辑器',
    editorHint: '绘制场景并运行',
    back: '返回查看器',
    whatIf: '假如',
    whatIfHint: '修改一个单位，从本回合继续对局',
  },
});

/** The top bar's buttons for the what-if, the editor and the workshop. The code of each is fetched on first use. */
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
      /* A phone's bar has room for it only once there is a bot to come back to. */
      @media (width < 480px) {
        .unused {
          display: none;
        }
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

  /** The `whatIfKey` of each replay on show while the what-if is open. A reload opens it again for those. */
  @state() private openFor = (readStored('sessionStorage', OPEN_WHAT_IF) ?? []) as readonly string[];
  @state() private isLoaded = false;

  get #keys(): string[] {
    return this.session.editing ? [] : (this.session.playback?.files.map(whatIfKey) ?? []);
  }

  get #isOpen(): boolean {
    return this.#keys.some((key) => this.openFor.includes(key));
  }

  protected override willUpdate(): void {
    if (!this.#isOpen) return;
    if (String(this.#keys) !== String(this.openFor)) this.#openFor(this.#keys);
    if (!this.isLoaded) void this.#load();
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
    const isOpen = this.#isOpen;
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
    const workshop = html`<button
      class="quiet ${session.bots || session.visitor ? '' : 'unused'}"
      aria-label=${words.workshop}
      title=${words.workshopHint}
      aria-expanded=${session.workshop}
      @click=${() => session.setWorkshop(!session.workshop)}
    >
      ${icon('code')}<span>${words.workshop}</span>
    </button>`;
    return html`${playback ? whatIf : nothing}
    ${isOpen && this.isLoaded ? html`<arena-what-if .session=${session} @close=${() => this.#close()}></arena-what-if>` : nothing}
    ${HAS_ENGINE ? [editor, workshop] : nothing}`;
  }

  #open(): void {
    this.session.playback?.pause();
    this.#openFor(this.#keys);
  }

  #load(): Promise<void> {
    return this.session.loadPart(text().whatIf, async () => {
      await import('./what-if/arena-what-if.ts').catch((error: unknown) => {
        this.#openFor([]);
        throw error;
      });
      this.isLoaded = true;
    });
  }

  #openFor(keys: readonly string[]): void {
    this.openFor = keys;
    writeStored('sessionStorage', OPEN_WHAT_IF, keys);
  }

  #close(): void {
    this.#openFor([]);
    this.renderRoot.querySelector('button')!.focus();
  }
}
