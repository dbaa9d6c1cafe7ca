import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { SAVES } from '../../packages/scenario/saves.ts';
import { pickFiles } from '../app/pick-files.ts';
import type { ReplayFile } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { Version } from './model/draft-store.ts';
import { BLANK, versionOfFile, versionOfReplay, versionOfText } from './model/starts.ts';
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

  show(): void {
    this.dialog.showModal();
  }

  protected override render() {
    const words = text();
    const header = this.replayFile?.replay.header;
    const choice = (name: IconName, label: string, onClick: () => unknown) =>
      html`<button @click=${onClick}>${icon(name)}${label}</button>`;
    const saves = SAVES.map(
      (save) =>
        html`<button @click=${() => this.#start(() => versionOfText(save.text))}>
          <span class="number">${save.number}</span>${save.name}
        </button>`,
    );
    return html`<dialog class="floating" aria-labelledby="title">
      <div class="heading">
        <h2 id="title">${words.startTitle}</h2>
        ${iconButton('close', words.close, () => this.dialog.close())}
      </div>
      <p class="muted">${words.startHint}</p>
      <div class="choices">
        ${choice('plus', words.blank, () => this.#start(() => versionOfText(BLANK)))}
        ${header ? choice('film', words.openReplay, () => this.#start(() => versionOfReplay(header))) : nothing}
        ${choice('open', words.file, () => this.#openFile())}
      </div>
      <h3 class="caption">${words.saves}</h3>
      <div class="choices saves">${saves}</div>
    </dialog>`;
  }

  #start(version: () => Version): void {
    this.dialog.close();
    this.bench.start(version);
  }

  async #openFile(): Promise<void> {
    const [file] = await pickFiles(false);
    if (file) this.#start(await versionOfFile(file));
  }
}
