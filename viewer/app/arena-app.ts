import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { cellText, Voice } from '../../packages/words/voice.ts';
import '../editor/arena-editor-buttons.ts';
import type { ArenaEditor } from '../editor/arena-editor.ts';
import { loadEditor } from '../editor/load-editor.ts';
import type { Playback } from '../playback/playback.ts';
import type { ReplayFile } from '../playback/track.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { loadWorkshop, mayHoldBots, offerReportBots } from '../workshop/load-workshop.ts';
import '../share/arena-share-menu.ts';
import type { ArenaHelp } from './arena-help.ts';
import './arena-notices.ts';
import './arena-top-bar.ts';
import './arena-welcome.ts';
import './arena-workspace.ts';
import type { ArenaWorkspace } from './arena-workspace.ts';
import { bytesOrigin } from './replay-files.ts';
import { Router } from './router.ts';
import { SessionElement } from './session-element.ts';
import { Session } from './session.ts';
import { leaveFieldOnEscape, nameOfKey, runShortcut } from './shortcuts.ts';

const text = defineStrings({
  en: { drop: 'Drop to open', workshop: 'Workshop', round: (round: number) => `Round ${round}` },
  zh: { drop: '松开即可打开', workshop: '工坊', round: (round) => `第 ${round} 回合` },
});

/** The whole page. */
@customElement('arena-app')
export class ArenaApp extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
        height: 100dvh;
      }
      main,
      .match {
        display: flex;
        flex: 1;
        min-width: 0;
      }
      .match {
        flex-direction: column;
      }
      .match > :last-child {
        flex: 1;
        min-height: 0;
      }
      arena-workshop {
        flex: none;
        width: clamp(400px, 34vw, 680px);
        min-width: 390px;
        max-width: calc(100% - 600px);
        overflow: hidden;
        resize: horizontal;
      }
      @media (width < 1000px) {
        main:has(arena-workshop) {
          display: block;
          overflow-y: auto;
        }
        arena-workshop {
          width: auto !important;
          min-width: 0;
          max-width: none;
          resize: none;
          height: 80%;
          min-height: 360px;
          border-bottom: 1px solid var(--border);
        }
        arena-workshop + .match {
          height: 100%;
        }
      }
      .drop {
        position: fixed;
        inset: 10px;
        z-index: 10;
        display: grid;
        place-items: center;
        border: 2px dashed var(--accent);
        border-radius: 16px;
        background: color-mix(in srgb, var(--accent-soft) 88%, transparent);
        color: var(--accent);
        font-size: 22px;
        font-weight: 650;
      }
    `,
  ];

  override session = new Session();
  readonly #router = new Router(this.session);
  /** The replay that was last searched for the source of its bots. */
  #offered?: ReplayFile;
  @state() private dropping = false;
  @query('arena-workspace') private workspace?: ArenaWorkspace;
  @query('arena-editor') private editor?: ArenaEditor;
  @query('arena-help') private help!: ArenaHelp;

  get playback(): Playback | undefined {
    return this.session.playback;
  }

  /** Resolves to whether it opened. If not, the page says why. */
  openBytes(bytes: Uint8Array, name: string): Promise<boolean> {
    return this.session.open([bytesOrigin(bytes, name)]);
  }

  /** Opens a replay beside the one that is inspected, at their first difference. */
  compareBytes(bytes: Uint8Array, name: string): Promise<boolean> {
    return this.session.compareWith(bytesOrigin(bytes, name));
  }

  protected override firstUpdated(): void {
    addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('keydown', leaveFieldOnEscape);
    addEventListener('dragover', (event) => this.#onDrag(event));
    addEventListener('drop', (event) => this.#onDrag(event));
    this.addEventListener('arena-go', (event) => void this.#router.go((event as CustomEvent<string[]>).detail));
    this.addEventListener('arena-help', () => void this.#showHelp());
    void this.#router.start();
  }

  protected override render() {
    const { session } = this;
    const playback = session.editing ? undefined : this.playback;
    return html`
      <arena-top-bar .session=${session}>
        <arena-editor-buttons .session=${session}></arena-editor-buttons>
        ${playback ? html`<arena-share-menu .playback=${playback}></arena-share-menu>` : nothing}
      </arena-top-bar>
      <main>
        <span class="visually-hidden" aria-live="polite">${playback && announcementOf(playback)}</span>
        ${session.workshop && !session.editing ? html`<arena-workshop role="region" aria-label=${text().workshop} .session=${session}></arena-workshop>` : nothing}
        <div class="match">
          ${playback || session.disconnected || session.leftOut.length > 0 ? html`<arena-notices .session=${session}></arena-notices>` : nothing}
          ${this.#content()}
        </div>
      </main>
      <arena-help></arena-help>
      ${this.dropping ? html`<div class="drop" @dragleave=${() => (this.dropping = false)}>${text().drop}</div>` : nothing}
    `;
  }

  protected override updated(): void {
    if (this.session.editing) void loadEditor(this.session);
    else if (this.session.workshop) void loadWorkshop(this.session);
    const [file] = this.playback?.files ?? [];
    if (file && file !== this.#offered && mayHoldBots(file)) void offerReportBots(this.session, file);
    this.#offered = file;
    if (this.#showsFolder) void this.session.loadPart('arena', () => import('./arena-folder.ts'));
    const title = this.playback ? `${this.playback.file.name} · arena` : 'arena';
    if (document.title !== title) document.title = title;
  }

  get #showsFolder(): boolean {
    const { editing, workshop, playback, loading, failure, listing } = this.session;
    return !editing && !workshop && !playback && loading === undefined && !failure && Boolean(listing?.replays.length);
  }

  #content() {
    const { session, playback } = this;
    if (session.editing) return html`<arena-editor .session=${session}></arena-editor>`;
    if (playback)
      return keyed(
        playback,
        html`<arena-workspace .session=${session} .playback=${playback} ?narrow=${session.workshop}></arena-workspace>`,
      );
    return this.#showsFolder
      ? html`<arena-folder .session=${session}></arena-folder>`
      : html`<arena-welcome .session=${session}></arena-welcome>`;
  }

  async #showHelp(): Promise<void> {
    await this.session.loadPart('arena', async () => {
      await import('./arena-help.ts');
      await this.help.updateComplete;
      this.help.show(this.editor?.keyGroups);
    });
  }

  #onKey(event: KeyboardEvent): void {
    const key = nameOfKey(event);
    if (key === '?') void this.#showHelp();
    else if (key && this.workspace && runShortcut(this.workspace, key)) event.preventDefault();
  }

  #onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.dropping = event.type === 'dragover';
    if (event.type === 'drop') void this.openFiles([...event.dataTransfer.files]);
  }
}

/** For a screen reader: where playback has come to rest, and what is selected. */
function announcementOf({ playing, round, selection, stage, transition }: Playback): string {
  if (playing) return '';
  if (!selection) return text().round(round);
  const voice = new Voice(stage, preferences.language, [transition.after, transition.before]);
  return `${text().round(round)}, ${selection.kind === 'cell' ? cellText(selection.at) : voice[selection.kind](selection.id)}`;
}
