import { css, html } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import '../board/arena-boards.ts';
import type { ArenaBoards } from '../board/arena-boards.ts';
import type { ArenaInspector } from '../panels/inspector/arena-inspector.ts';
import '../panels/arena-team-table.ts';
import '../panels/inspector/arena-inspector.ts';
import '../panels/log/arena-event-log.ts';
import '../panels/timeline/arena-timeline.ts';
import type { ArenaTimeline } from '../panels/timeline/arena-timeline.ts';
import type { Selection } from '../../packages/core/moment.ts';
import { PlaybackElement } from '../ui/element.ts';
import { isUsingKeyboard } from '../ui/input-mode.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';

const text = defineStrings({
  en: { inspector: 'Inspector', events: 'Events', teams: 'Teams', panels: 'Details' },
  zh: { inspector: '检视', events: '事件', teams: '队伍', panels: '详情' },
});

type Tab = 'inspector' | 'events' | 'teams';

/** On a small screen the team table has no room of its own, and becomes a tab. */
const cramped = matchMedia('(width < 760px), (height < 560px)');

/** Lays out an open replay: the board, the side panels and the timeline. */
@customElement('arena-workspace')
export class ArenaWorkspace extends PlaybackElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template:
          'board side' minmax(0, 1fr)
          'timeline timeline' auto / minmax(0, 1fr) clamp(340px, 29vw, 440px);
        min-height: 0;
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
        grid-area: side;
        min-height: 0;
        border-left: 1px solid var(--border);
        background: var(--surface);
      }
      aside > arena-team-table {
        flex: none;
        max-height: 33%;
        border-bottom: 1px solid var(--border);
      }
      [role='tablist'] {
        display: flex;
        gap: 4px;
        padding: 0 6px;
        box-shadow: inset 0 -1px var(--border);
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
            'board' min(100vw + 30px, 52dvh)
            'timeline' max-content
            'side' minmax(420px, 1fr) / minmax(0, 1fr);
          overflow: hidden auto;
        }
        aside {
          border-top: 1px solid var(--border);
          border-left: 0;
        }
      }
    `,
  ];

  @query('arena-boards') boards!: ArenaBoards;
  @query('arena-timeline') timeline!: ArenaTimeline;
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
    cramped.addEventListener('change', this.#onResize);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cramped.removeEventListener('change', this.#onResize);
  }

  get #tabs(): Tab[] {
    return cramped.matches ? ['inspector', 'events', 'teams'] : ['inspector', 'events'];
  }

  protected override willUpdate(): void {
    const { selection } = this.playback;
    // A click in the event log selects too, and should not take the log away.
    const picked = selection && selection !== this.#selection && !this.renderRoot.querySelector('aside:focus-within');
    this.#selection = selection;
    if (picked || !this.#tabs.includes(this.tab)) this.tab = 'inspector';
  }

  protected override render() {
    const { playback } = this;
    const teams = html`<arena-team-table .playback=${playback}></arena-team-table>`;
    const panels = {
      inspector: html`<arena-inspector .playback=${playback}></arena-inspector>`,
      events: html`<arena-event-log .playback=${playback}></arena-event-log>`,
      teams,
    };
    return html`
      <arena-boards .playback=${playback}></arena-boards>
      <arena-timeline .playback=${playback}></arena-timeline>
      <aside aria-label=${text().panels}>
        ${cramped.matches ? '' : teams}
        <div role="tablist" @keydown=${this.#onTabKey}>${this.#tabs.map((tab) => this.#tabButton(tab))}</div>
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
