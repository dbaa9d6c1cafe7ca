import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ArenaElement } from '../ui/element.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';

const text = defineStrings({
  en: {
@EN@
  },
  zh: {
@ZH@
  },
});

export interface ListedDraft {
  readonly name: string;
  readonly source: string;
  readonly savedAtMs: number;
  open(this: void): unknown;
  remove(this: void): unknown;
}

/** The drafts of other tabs and earlier visits, each to open or to delete. */
@customElement('arena-draft-list')
export class ArenaDraftList extends ArenaElement {
  static override styles = [
    sharedStyles,
    css`
@CSS@
      .draft svg {
        min-width: 20px;
        color: var(--accent);
      }
    `,
  ];

  @property({ attribute: false }) drafts: readonly ListedDraft[] = [];
  /** The draft that a second press will delete. */
  @state() private deleting?: ListedDraft;

  protected override render() {
    if (this.drafts.length === 0) return nothing;
    return html`<h3 class="caption">${text().drafts}</h3>
      <ul aria-label=${text().drafts}>
        ${this.drafts.map((draft) => this.#row(draft))}
      </ul>`;
  }

  #row(draft: ListedDraft) {
    const words = text();
    const { name, source, savedAtMs, open, remove } = draft;
    const time = new Date(savedAtMs).toLocaleString(preferences.language, { dateStyle: 'medium', timeStyle: 'short' });
    const details = [words.lines(source.trimEnd().split('\n').length), ...(savedAtMs > 0 ? [time] : [])];
    return html`<li>
      <button class="quiet draft" @click=${open}>
        ${icon('edit')}<span class="ellipsis">${name}</span><span class="muted">${details.join(' · ')}</span>
      </button>
      ${
        this.deleting === draft
          ? html`<button class="confirm" @click=${remove}>${words.deleteForGood}</button>`
          : iconButton('trash', words.deleteDraft(name), () => this.#askToDelete(draft))
      }
    </li>`;
  }

  async #askToDelete(draft: ListedDraft): Promise<void> {
    this.deleting = draft;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.confirm')?.focus();
  }
}
