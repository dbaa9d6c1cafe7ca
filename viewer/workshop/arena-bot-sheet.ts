import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import '../editor/arena-draft-list.ts';
import type { ListedDraft } from '../editor/arena-draft-list.ts';
import { fieldStyles } from '../editor/fields.ts';
import { download, pickFiles } from '../ui/files.ts';
import { ArenaElement } from '../ui/element.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { sharedStyles } from '../ui/styles.ts';
import { challengeOf } from './challenges.ts';
import { botFile, recordCommand, scenarioFile, scenarioName } from './files.ts';
import { fromStored, linkTo, starter, type Project } from './project.ts';
import { commandLine } from './results.ts';
import { text } from './strings.ts';
import { stripStyles } from './styles.ts';
import type { Workshop } from './workshop.ts';

type Page = 'share' | 'open';

/** The workshop's dialog: the ways in which a bot leaves the page, or those in which one comes in. Sends `started`. */
@customElement('arena-bot-sheet')
export class ArenaBotSheet extends ArenaElement {
  static override styles = [
    sharedStyles,
    fieldStyles,
    stripStyles,
    css`
      dialog {
        width: 560px;
        padding: 14px 20px 20px;
      }
      dialog::backdrop {
        background: #0b0d1480;
      }
      h2 {
        flex: 1;
        margin: 0;
        font-size: 16px;
      }
      h3.caption {
        margin-top: 16px;
      }
      p {
        margin: 6px 0;
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 8px;
        margin-top: 6px;
      }
      .row > button:not(.icon) {
        min-height: 34px;
      }
      input[readonly] {
        flex: 1;
        align-self: stretch;
        color: var(--text-muted);
      }
      input[type='number'] {
        width: 64px;
        margin-left: 6px;
      }
      arena-draft-list {
        display: block;
        margin: 16px 0 -4px;
      }
    `,
  ];

  @property({ attribute: false }) workshop!: Workshop;
  @state() private page?: Page;
  @state() private drafts: readonly ListedDraft[] = [];
  @state() private copied = '';
  @query('dialog') private dialog!: HTMLDialogElement;

  async show(page: Page): Promise<void> {
    [this.page, this.copied] = [page, ''];
    this.#listDrafts();
    await this.updateComplete;
    this.dialog.showModal();
  }

  protected override render() {
    const { page } = this;
    return html`<dialog class="floating" aria-labelledby="title" @close=${() => (this.page = undefined)}>
      <div class="row">
        <h2 id="title">${page && text()[page]}</h2>
        ${iconButton('close', text().dismiss, () => this.dialog.close())}
      </div>
      ${page && (page === 'share' ? this.#share() : this.#open())}
    </dialog>`;
  }

  #share() {
    const project = this.workshop.draft.now;
    const words = text();
    const files = [botFile(project), scenarioFile(project)];
    return html`<h3 class="caption">${words.download}</h3>
      <div class="row">${files.map((file) => choice('download', file.name, () => download(file)))}</div>
      <p class="muted">${files[0].name.endsWith('.zip') ? words.unzipFirst : ''} ${words.downloadHint}</p>
      ${commandLine(recordCommand(project))}
      <h3 class="caption">${words.link}</h3>
      ${this.#link(linkTo(project))}`;
  }

  #link(link: string | undefined) {
    const words = text();
    if (!link) return html`<p class="muted">${words.noLink}</p>`;
    const copy = () => navigator.clipboard.writeText(link).then(() => (this.copied = link));
    const selectAll = ({ target }: Event) => (target as HTMLInputElement).select();
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    return html`<div class="row">
        <input class="mono" readonly aria-label=${words.link} .value=${link} @focus=${selectAll} />
        ${isSecureContext ? choice(this.copied ? 'check' : 'link', this.copied ? words.copied : words.copyLink, copy) : nothing}
      </div>
      <p class="muted">${words.linkHint} ${isLocal ? words.localLink : ''}</p>`;
  }

  #open() {
    const { draft } = this.workshop;
    const words = text();
    const setTeam = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (input.reportValidity() && input.value) draft.change({ team: input.valueAsNumber });
    };
    return html`<p class="muted">${words.openHint}</p>
      <div class="row">
        ${choice('plus', words.starter, () => this.#start({ ...starter(), ...setupOf(draft.now) }))}
        ${choice('open', words.botFile, () => this.#pick('bot-file'))}
      </div>
      <arena-draft-list .drafts=${this.drafts}></arena-draft-list>
      <h3 class="caption">${words.scenario}</h3>
      <div class="row">
        ${choice('open', words.scenarioFile, () => this.#pick('scenario-file'))}
        <label
          >${words.team}<input type="number" min="0" .value=${String(draft.now.team ?? '')} @change=${setTeam}
        /></label>
      </div>`;
  }

  #listDrafts(): void {
    const { draft } = this.workshop;
    this.drafts = draft.others().map(({ now, savedAtMs }) => {
      const project = fromStored(now);
      const [entry] = project.bots[0].files;
      const where = challengeOf(project)?.[preferences.language].title ?? scenarioName(project);
      return {
        name: [entry.name, where].filter(Boolean).join(' · '),
        source: entry.text,
        savedAtMs,
        open: () => this.#start(project),
        remove: () => {
          draft.delete(now);
          this.#listDrafts();
        },
      };
    });
  }

  #start(project: Project): void {
    this.dialog.close();
    this.workshop.draft.start(project);
    this.dispatchEvent(new Event('started'));
  }

  async #pick(type: 'bot-file' | 'scenario-file'): Promise<void> {
    const [file] = await pickFiles(false);
    if (!file) return;
    this.dialog.close();
    this.dispatchEvent(new CustomEvent(type, { detail: file }));
  }
}

function choice(name: IconName, label: string, onClick: () => unknown) {
  return html`<button @click=${onClick}>${icon(name)}${label}</button>`;
}

/** A new bot stays in the challenge, unless the scenario names the bots of a report. */
function setupOf({ scenario, team, seed }: Project): Partial<Project> {
  return team === undefined ? {} : { scenario, team, seed };
}
