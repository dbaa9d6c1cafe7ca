import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatCount } from '../../packages/core/text.ts';
import { ArenaElement } from '../ui/element.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';

const text = defineStrings({
  en: {
    drafts: 'Your other drafts',
    lines: (count: number) => (count === 1 ? '1 line' : `${formatCount(count)} lines`),
    deleteDraft: (name: string) => `Delete the draft ${name}`,
    deleteForGood: 'Delete for good',
  },
  zh: {
    drafts: '你的其他草稿',
    lines: (count) => `${formatCount(count)} 行`,
    deleteDraft: (name) => `删除草稿 ${name}`,
    deleteForGood: '永久删除',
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
      ul {
        max-height: 172px;
        margin: 6px 0 18px;
        padding: 2px;
        overflow-y: auto;
        border: 1px solid var(--border);
        border-radius: var(--radius);
      }
      li {
        display: flex;
        align-items: center;
        gap: 4px;
      }
      button.draft {
        flex: 1;
        justify-content: start;
        gap: 10px;
        min-width: 0;
        min-height: 36px;
        color: var(--text);
      }
      .draft .muted {
        margin-left: auto;
        font-size: 12px;
        font-weight: 400;
      }
      button.confirm {
        color: var(--danger);
      }
      @media (width < 560px) {
        button.draft {
          display: grid;
          grid-template-columns: auto minmax(0, 1fr);
          gap: 0 10px;
          padding-block: 4px;
          text-align: left;
        }
        .draft .muted {
          grid-column: 2;
          margin: 0;
        }
      }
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
