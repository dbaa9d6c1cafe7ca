import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import '../board/arena-boards.ts';
import type { ArenaBoards } from '../board/arena-boards.ts';
import type { ArenaInspector } from '../panels/inspector/arena-inspector.ts';
import { BoardSettings } from '../board/board-settings.ts';
import '../board/arena-key.ts';
import '../panels/arena-team-table.ts';
import '../panels/inspector/arena-inspector.ts';
import '../panels/inspector/arena-unit-search.ts';
import type { ArenaUnitSearch } from '../panels/inspector/arena-unit-search.ts';
import '../panels/timeline/arena-timeline.ts';
import type { ArenaTimeline } from '../panels/timeline/arena-timeline.ts';
import type { Selection } from '../../packages/core/moment.ts';
import { PlaybackElement } from '../ui/element.ts';
import { isUsingKeyboard } from '../ui/input-mode.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { Session } from './session.ts';

const text = defineStrings({
  en: { inspector: 'Inspector', events: 'Events', teams: 'Teams', key: 'Key', panels: 'Details', overview: 'Overview' },
  zh: { inspector: '检视', events: '事件', teams: '队伍', key: '图例', panels: '详情', overview: '概览' },
});

type Tab = 'inspector' | 'events' | 'teams' | 'key';

const roomy = matchMedia('(width >= 1200px) and (height >= 560px)');

/** Lays out an open replay: the board, the timeline under it, and the panels on either side. */
@customElement('arena-workspace')
export class ArenaWorkspace extends PlaybackElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template:
          'overview board details' minmax(0, 1fr)
          'timeline timeline details' auto / auto minmax(0, 1fr) clamp(340px, 29vw, 440px);
        min-height: 0;
      }
      @media (width >= 1000px) {
        :host([narrow]) {
          grid-template-columns: auto minmax(0, 1fr) clamp(328px, 23vw, 440px);
        }
        :host([narrow]) button[role='tab'] {
          padding: 0 8px;
        }
      }
      arena-boards {
        grid-area: board;
      }
      arena-timeline {
        grid-area: timeline;
        border-top: 1px solid var(--border);
        background: var(--surface);
      }
      aside {
        display: flex;
        flex-direction: column;
        min-height: 0;
        background: var(--surface);
      }
      .details {
        grid-area: details;
        border-left: 1px solid var(--border);
      }
      .overview {
        grid-area: overview;
        width: clamp(312px, 23vw, 360px);
        border-right: 1px solid var(--border);
      }
      .overview arena-team-table {
        flex: none;
        max-height: 45%;
        padding: 4px 0;
        border-bottom: 1px solid var(--border);
      }
      .bar {
        position: relative;
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 0 8px 0 2px;
        box-shadow: inset 0 -1px var(--border);
      }
      arena-unit-search {
        flex: 1;
        min-width: 32px;
      }
      [role='tablist'] {
        display: flex;
      }
      button[role='tab'],
      button[role='tab']:hover:enabled {
        height: 36px;
        border: 0;
        border-radius: 0;
        background: none;
        color: var(--text-muted);
        font-weight: 600;
      }
      button[role='tab']:is(:hover:enabled, [aria-selected='true']) {
        color: var(--text);
      }
      button[aria-selected='true'] {
        box-shadow: inset 0 -2px var(--accent);
      }
      [role='tabpanel'] {
        display: grid;
        flex: 1;
        grid-template: minmax(0, 1fr) / minmax(0, 1fr);
        min-height: 0;
      }
      @media (width < 760px) and (orientation: portrait) {
        :host {
          grid-template:
            'board' minmax(204px, 1fr)
            'timeline' auto
            'details' var(--details-height) / minmax(0, 1fr);
          overflow: hidden auto;
          --details-height: max(180px, 100dvh - 100vw - 140px);
        }
        /* The board gives up some height once the panel has something to read. */
        :host([reading]) {
          --details-height: max(308px, 100dvh - 100vw - 140px);
        }
        :host([reading='events']) {
          --details-height: max(308px, 100dvh - 342px);
        }
        .details {
          border-top: 1px solid var(--border);
          border-left: 0;
        }
        button[role='tab'],
        button[role='tab']:hover:enabled {
          height: 32px;
          min-height: 0;
        }
      }
    `,
  ];

  @query('arena-boards') boards!: ArenaBoards;
  @query('arena-timeline') timeline!: ArenaTimeline;
  @query('arena-unit-search') search!: ArenaUnitSearch;
  @property({ attribute: false }) session!: Session;
  /** Set while the workshop stands beside it. */
  @property({ type: Boolean }) narrow = false;
  readonly #settings = new BoardSettings();
  @state() private tab: Tab = 'inspector';
  #selection?: Selection;
  readonly #onResize = () => this.requestUpdate();

  async showInspector(): Promise<ArenaInspector> {
    this.tab = 'inspector';
    await this.updateComplete;
    const inspector = this.renderRoot.querySelector<ArenaInspector>('arena-inspector')!;
    await inspector.updateComplete;
    return inspector;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    roomy.addEventListener('change', this.#onResize);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    roomy.removeEventListener('change', this.#onResize);
  }

  /** Without room for the overview, as beside two boards, its team table and its key become tabs. */
  get #hasOverview(): boolean {
    return roomy.matches && !this.narrow && this.playback.sides.length === 1;
  }

  get #tabs(): Tab[] {
    return this.#hasOverview ? ['inspector', 'events'] : ['inspector', 'events', 'teams', 'key'];
  }

  protected override willUpdate(): void {
    const { selection } = this.playback;
    const isNew = selection && selection !== this.#selection;
    this.#selection = selection;
    if (isNew || !this.#tabs.includes(this.tab)) this.tab = 'inspector';
    if (selection || this.tab !== 'inspector') this.setAttribute('reading', this.tab);
    else this.removeAttribute('reading');
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('tab') && this.tab === 'events')
      void this.session.loadPart(text().events, () => import('../panels/log/arena-event-log.ts'));
  }

  protected override render() {
    const { playback } = this;
    // The event log selects too, and that must not take the log away.
    const keepLog = () => (this.#selection = playback.selection);
    const panels = {
      inspector: html`<arena-inspector .playback=${playback}></arena-inspector>`,
      events: html`<arena-event-log .playback=${playback} @event-select=${keepLog}></arena-event-log>`,
      teams: html`<arena-team-table .playback=${playback}></arena-team-table>`,
      key: html`<arena-key .playback=${playback} .onScreen=${this.#settings.onScreen}></arena-key>`,
    };
    const overview = html`<aside class="overview" aria-label=${text().overview}>${panels.teams}${panels.key}</aside>`;
    return html`
      ${this.#hasOverview ? overview : nothing}
      <arena-boards .playback=${playback} .settings=${this.#settings}></arena-boards>
      <arena-timeline .playback=${playback}></arena-timeline>
      <aside class="details" aria-label=${text().panels}>
        <div class="bar">
          <div role="tablist" @keydown=${this.#onTabKey}>${this.#tabs.map((tab) => this.#tabButton(tab))}</div>
          <arena-unit-search .playback=${playback} ?narrow=${!this.#hasOverview}></arena-unit-search>
        </div>
        <div id="panel" role="tabpanel" aria-labelledby=${this.tab}>${cache(panels[this.tab])}</div>
      </aside>
    `;
  }

  #tabButton(tab: Tab) {
    const open = tab === this.tab;
    return html`<button
      id=${tab}
      role="tab"
      aria-selected=${open}
      aria-controls="panel"
      tabindex=${open ? 0 : -1}
      @click=${() => (this.tab = tab)}
    >
      ${text()[tab]}
    </button>`;
  }

  readonly #onTabKey = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click on a tab, the arrows go on stepping through rounds.
    if (!step || !isUsingKeyboard()) return;
    event.preventDefault();
    const tabs = this.#tabs;
    this.tab = tabs.at((tabs.indexOf(this.tab) + step) % tabs.length)!;
    this.renderRoot.querySelector<HTMLElement>(`#${this.tab}`)!.focus();
  };
}
