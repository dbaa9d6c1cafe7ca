import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { formatBytes, formatCount } from '../../packages/core/text.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { ListedReplay } from './listing.ts';
import { searchOf } from './router.ts';
import { SessionElement } from './session-element.ts';

const text = defineStrings({
  en: {
    title: (count: number) => (count === 1 ? '1 replay' : `${formatCount(count)} replays`),
    columns: { name: 'File', scenario: 'Scenario', outcome: 'Outcome', seed: 'Seed', rounds: 'Rounds', bytes: 'Size' },
    outcomes: { draw: 'Draw', limit: 'Round limit', stopped: 'Stopped' },
    won: (team: number, name: string | undefined) => `${name ?? `Team ${team}`} won`,
    recording: 'Recording',
    damaged: 'Damaged',
    unreadable: 'Cannot be opened',
    compare: 'Compare',
    compareHint: 'Tick two to compare them',
    tick: (name: string) => `Compare ${name}`,
  },
  zh: {
    title: (count) => `${formatCount(count)} 个回放`,
    columns: { name: '文件', scenario: '场景', outcome: '结果', seed: '种子', rounds: '回合数', bytes: '大小' },
    outcomes: { draw: '平局', limit: '达到回合上限', stopped: '已中止' },
    won: (team, name) => `${name ?? `队伍 ${team}`} 获胜`,
    recording: '录制中',
    damaged: '已损坏',
    unreadable: '无法打开',
    compare: '对比',
    compareHint: '勾选两个即可对比',
    tick: (name) => `对比 ${name}`,
  },
});

const COLUMNS = ['name', 'scenario', 'outcome', 'seed', 'rounds', 'bytes'] as const;
type Column = (typeof COLUMNS)[number];

/** How the user left the list. It lasts as long as the tab. */
interface Choices {
  readonly sortedBy: Column;
  readonly descending: boolean;
  readonly ticked: readonly string[];
  readonly scrollPx: number;
}

const CHOICES_KEY = 'arena.list';

function recallChoices(): Choices {
  const initial: Choices = { sortedBy: 'name', descending: false, ticked: [], scrollPx: 0 };
  try {
    return { ...initial, ...JSON.parse(sessionStorage.getItem(CHOICES_KEY) ?? '{}') };
  } catch {
    return initial;
  }
}

/** So that seed 9 comes before seed 10. */
const naturalOrder = new Intl.Collator('en', { numeric: true });

/** The replays of the folder that `arena view` serves. */
@customElement('arena-folder')
export class ArenaFolder extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        padding: 0 max(12px, 50% - 500px) 24px;
        overflow: auto;
      }
      .heading {
        position: sticky;
        top: 0;
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 14px 0 12px;
        background: var(--backdrop);
      }
      h2 {
        margin: 0 auto 0 0;
        font-size: 18px;
        font-weight: 650;
        white-space: nowrap;
      }
      table {
        width: 100%;
        border: 1px solid var(--border);
        border-radius: var(--radius-large);
        border-spacing: 0;
        background: var(--surface);
      }
      td {
        padding: 9px 12px;
        border-top: 1px solid var(--border);
        overflow-wrap: anywhere;
      }
      th {
        padding: 4px;
        text-align: left;
      }
      th button {
        gap: 2px;
        padding: 0 8px;
        color: var(--text-muted);
        font-weight: 600;
      }
      th[aria-sort] button {
        color: var(--text);
      }
      tbody tr:hover {
        background: var(--surface-sunken);
      }
      a {
        font-weight: 600;
        text-decoration: none;
      }
      a:hover {
        text-decoration: underline;
      }
      .tick {
        width: 0;
        padding-right: 0;
      }
      input {
        display: block;
      }
      .rounds,
      .bytes {
        text-align: right;
        white-space: nowrap;
      }
      /* Without this, one long file name squeezes the outcomes until their words break. */
      .outcome {
        min-width: 9.5em;
      }
      .problem {
        color: var(--danger);
      }
      @media (width < 640px) {
        .scenario,
        .rounds,
        .bytes {
          display: none;
        }
      }
    `,
  ];

  @state() private choices = recallChoices();
  #scrollPx = this.choices.scrollPx;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('pagehide', this.#remember);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('pagehide', this.#remember);
    this.#remember();
  }

  protected override firstUpdated(): void {
    this.scrollTop = this.#scrollPx;
    this.addEventListener('scroll', () => (this.#scrollPx = this.scrollTop));
  }

  readonly #remember = () => {
    try {
      sessionStorage.setItem(CHOICES_KEY, JSON.stringify({ ...this.choices, scrollPx: this.#scrollPx }));
    } catch {
      // With storage blocked, the list starts afresh each time.
    }
  };

  #choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
  }

  /** A file that has gone since it was ticked no longer counts. */
  get #ticked(): string[] {
    return this.choices.ticked.filter((url) => this.session.listing!.replays.some((replay) => replay.url === url));
  }

  protected override render() {
    const { replays } = this.session.listing!;
    const { sortedBy, descending } = this.choices;
    const ticked = this.#ticked;
    const keyOf = (replay: ListedReplay) => (sortedBy === 'outcome' ? outcomeOf(replay) : `${replay[sortedBy] ?? ''}`);
    const sorted = replays.toSorted((a, b) => naturalOrder.compare(keyOf(a), keyOf(b)) * (descending ? -1 : 1));
    return html`
      <div class="heading">
        <h2>${text().title(replays.length)}</h2>
        <span class="muted">${ticked.length < 2 ? text().compareHint : nothing}</span>
        <button
          class=${ticked.length < 2 ? '' : 'primary'}
          ?disabled=${ticked.length < 2}
          @click=${() => this.ask('arena-go', ticked)}
        >
          ${icon('compare')} ${text().compare}
        </button>
      </div>
      <table>
        <thead>
          <tr>
            <th class="tick"><span class="visually-hidden">${text().compare}</span></th>
            ${COLUMNS.map((column) => this.#header(column))}
          </tr>
        </thead>
        <tbody>
          ${repeat(
            sorted,
            ({ url }) => url,
            (replay) => this.#row(replay, ticked),
          )}
        </tbody>
      </table>
    `;
  }

  #header(column: Column) {
    const { sortedBy, descending } = this.choices;
    const active = column === sortedBy;
    const sort = () => this.#choose({ sortedBy: column, descending: active && !descending });
    return html`<th class=${column} aria-sort=${active ? (descending ? 'descending' : 'ascending') : nothing}>
      <button class="quiet" @click=${sort}>
        ${text().columns[column]}${active ? icon(descending ? 'down' : 'up') : nothing}
      </button>
    </th>`;
  }

  #row(replay: ListedReplay, ticked: readonly string[]) {
    const { name, url, scenario, seed, rounds, bytes, problem } = replay;
    const isTicked = ticked.includes(url);
    const toggle = () =>
      this.#choose({ ticked: isTicked ? ticked.filter((other) => other !== url) : [...ticked, url].slice(-2) });
    return html`<tr>
      <td class="tick">
        <input type="checkbox" aria-label=${text().tick(name)} .checked=${isTicked} @change=${toggle} />
      </td>
      <td><a href=${searchOf([url])} @click=${(event: MouseEvent) => this.#open(event, url)}>${name}</a></td>
      <td class="scenario">${scenario}</td>
      <td class="outcome ${problem ? 'problem' : ''}" title=${problem ?? nothing}>${outcomeOf(replay)}</td>
      <td>${seed}</td>
      <td class="rounds">${typeof rounds === 'number' ? formatCount(rounds) : nothing}</td>
      <td class="bytes">${formatBytes(bytes)}</td>
    </tr>`;
  }

  #open(event: MouseEvent, url: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.ask('arena-go', [url]);
  }
}

function outcomeOf({ recording, outcome, winner, winnerName, problem }: ListedReplay): string {
  if (recording) return text().recording;
  if (!outcome) return text().unreadable;
  if (problem) return text().damaged;
  return outcome === 'win' ? text().won(winner!, winnerName) : text().outcomes[outcome];
}
