import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { SAVES } from '../../packages/scenario/saves.ts';
import { pickFiles } from '../ui/files.ts';
import type { ReplayFile } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { StoredDraft } from './draft-store.ts';
import { BLANK, snapshotOfFile, snapshotOfReplay, snapshotOfText, type Snapshot } from './model/snapshot.ts';
import { text } from './strings.ts';
import { WorkbenchElement } from './workbench-element.ts';

/** The choice of what to start from. */
@customElement('arena-start-sheet')
export class ArenaStartSheet extends WorkbenchElement {
  static override styles = [
    sharedStyles,
    css`
      dialog {
        width: 640px;
        padding: 16px 20px 20px;
      }
      dialog::backdrop {
        background: #0b0d1480;
      }
      .heading {
        display: flex;
        align-items: center;
        justify-content: space-between;
      }
      h2,
      p {
        margin: 0;
      }
      h2 {
        font-size: 16px;
      }
      .choices {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(170px, 1fr));
        gap: 8px;
        margin: 14px 0 18px;
      }
      .saves {
        grid-template-columns: repeat(auto-fit, minmax(250px, 1fr));
        margin: 8px 0 0;
      }
      .choices button {
        justify-content: start;
        gap: 10px;
        padding: 10px 12px;
        background: none;
        text-align: left;
        white-space: normal;
      }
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
      .draft svg,
      .choices svg,
      .number {
        flex: none;
        min-width: 20px;
        color: var(--accent);
        font-weight: 650;
        text-align: center;
      }
    `,
  ];

  @property({ attribute: false }) replayFile?: ReplayFile;
  @query('dialog') private dialog!: HTMLDialogElement;
  @state() private drafts: readonly StoredDraft<Snapshot>[] = [];
  /** The key of the draft that a second press will delete. */
  @state() private deleting?: string;

  show(): void {
    this.#listDrafts();
    this.dialog.showModal();
  }

  protected override render() {
    const words = text();
    const header = this.replayFile?.replay.header;
    const choice = (name: IconName, label: string, onClick: () => unknown) =>
      html`<button @click=${onClick}>${icon(name)}${label}</button>`;
    const saves = SAVES.map(
      (save) =>
        html`<button @click=${() => this.#start(() => snapshotOfText(save.text))}>
          <span class="number">${save.number}</span>${save.name}
        </button>`,
    );
    return html`<dialog class="floating" aria-labelledby="title" @close=${() => this.dispatchEvent(new Event('close'))}>
      <div class="heading">
        <h2 id="title">${words.startTitle}</h2>
        ${iconButton('close', words.close, () => this.dialog.close())}
      </div>
      <p class="muted">${words.startHint}</p>
      <div class="choices">
        ${choice('plus', words.blank, () => this.#start(() => snapshotOfText(BLANK)))}
        ${header ? choice('film', words.openReplay, () => this.#start(() => snapshotOfReplay(header))) : nothing}
        ${choice('open', words.file, () => this.#openFile())}
      </div>
      ${
        this.drafts.length > 0
          ? html`<h3 class="caption">${words.drafts}</h3>
              <ul aria-label=${words.drafts}>
                ${this.drafts.map((draft) => this.#draftRow(draft))}
              </ul>`
          : nothing
      }
      <h3 class="caption">${words.saves}</h3>
      <div class="choices saves">${saves}</div>
    </dialog>`;
  }

  #draftRow({ key, now, savedAtMs }: StoredDraft<Snapshot>) {
    const words = text();
    const name = titleOf(now.text);
    const time = new Date(savedAtMs).toLocaleString(preferences.language, { dateStyle: 'medium', timeStyle: 'short' });
    const details = [words.lines(now.text.trimEnd().split('\n').length), ...(savedAtMs > 0 ? [time] : [])];
    const remove = () => {
      this.bench.draft.store.delete(now.text);
      this.#listDrafts();
    };
    return html`<li>
      <button class="quiet draft" @click=${() => this.#start(() => now)}>
        ${icon('edit')}<span class="ellipsis">${name}</span><span class="muted">${details.join(' · ')}</span>
      </button>
      ${
        this.deleting === key
          ? html`<button class="confirm" @click=${remove}>${words.deleteForGood}</button>`
          : iconButton('trash', words.deleteDraft(name), () => this.#askToDelete(key))
      }
    </li>`;
  }

  async #askToDelete(key: string): Promise<void> {
    this.deleting = key;
    await this.updateComplete;
    this.dialog.querySelector<HTMLElement>('.confirm')?.focus();
  }

  #listDrafts(): void {
    const { store, now } = this.bench.draft;
    this.drafts = store.others(now.text);
    this.deleting = undefined;
  }

  #start(snapshot: () => Snapshot): void {
    this.dialog.close();
    this.bench.start(snapshot);
  }

  async #openFile(): Promise<void> {
    const [file] = await pickFiles(false);
    if (file) this.#start(await snapshotOfFile(file));
  }
}

/** Found without parsing, as a draft may have a mistake in it. */
function titleOf(source: string): string {
  const name = /^(?:name|\{?\s{0,4}"name"):[ \t]*(?:"(.*?)"|'(.*?)'|(.+?)(?: #.*)?$)/im.exec(source);
  return name?.slice(1).find(Boolean) ?? source.trimStart().split('\n', 1)[0].slice(0, 80);
}
