import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { SAVES } from '../../packages/scenario/saves.ts';
import { pickFiles } from '../ui/files.ts';
import type { ReplayFile } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import './arena-draft-list.ts';
import type { ListedDraft } from './arena-draft-list.ts';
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
  @state() private drafts: readonly ListedDraft[] = [];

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
      <arena-draft-list .drafts=${this.drafts}></arena-draft-list>
      <h3 class="caption">${words.saves}</h3>
      <div class="choices saves">${saves}</div>
    </dialog>`;
  }

  #listDrafts(): void {
    const { draft } = this.bench;
    this.drafts = draft.store.others(draft.now.text).map(({ now, savedAtMs }) => ({
      name: titleOf(now.text),
      source: now.text,
      savedAtMs,
      open: () => this.#start(() => now),
      remove: () => {
        draft.store.delete(now.text);
        this.#listDrafts();
      },
    }));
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
