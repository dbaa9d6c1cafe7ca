import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { describeEnding } from '../../packages/words/endings.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Playback } from '../playback/playback.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { pickFiles } from './pick-files.ts';
import { fileOrigin } from './replay-files.ts';
import { SessionElement } from './session-element.ts';

const text = defineStrings({
  en: {
    list: 'All replays',
    open: 'Open',
    compare: 'Compare',
    compareHint: 'Open another replay beside this one',
    seed: 'seed',
    live: 'Recording',
    light: 'Switch to the light theme',
    dark: 'Switch to the dark theme',
    help: 'Keyboard shortcuts',
    otherLanguage: '中文',
  },
  zh: {
    list: '全部回放',
    open: '打开',
    compare: '对比',
    compareHint: '在旁边打开另一个回放',
    seed: '种子',
    live: '录制中',
    light: '切换到浅色主题',
    dark: '切换到深色主题',
    help: '键盘快捷键',
    otherLanguage: 'EN',
  },
});

@customElement('arena-top-bar')
export class ArenaTopBar extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      header {
        display: flex;
        align-items: center;
        gap: 4px;
        height: 46px;
        padding: 0 10px 0 14px;
        border-bottom: 1px solid var(--border);
        background: var(--surface);
      }
      .logo {
        flex: none;
        width: 20px;
        margin-right: 6px;
      }
      .title {
        display: flex;
        flex: 1;
        align-items: baseline;
        gap: 10px;
        min-width: 0;
      }
      h1 {
        margin: 0;
        font-size: 14px;
        font-weight: 650;
      }
      .facts {
        flex: 1;
      }
      .live {
        flex: none;
        padding: 1px 8px;
        border-radius: 10px;
        background: var(--danger-soft);
        color: var(--danger);
        font-size: 12px;
        font-weight: 600;
      }
      .live::before {
        content: '● ' / '';
      }
      .rule {
        height: 18px;
        margin: 0 4px;
        border-left: 1px solid var(--border);
      }
      @media (width < 1040px) {
        button.quiet {
          padding: 0 8px;
        }
        .label {
          display: none;
        }
      }
      @media (width < 760px) {
        header {
          gap: 0;
          padding: 0 4px 0 10px;
        }
        .facts,
        .wide,
        .rule {
          display: none;
        }
      }
    `,
  ];

  protected override render() {
    const { listing, editing } = this.session;
    const playback = editing ? undefined : this.session.playback;
    const words = text();
    const otherTheme = preferences.theme === 'dark' ? 'light' : 'dark';
    const otherLanguage = preferences.language === 'en' ? 'zh' : 'en';
    const listed = listing && !listing.single && this.session.origins.length > 0;
    return html`<header>
      <svg class="logo" viewBox="0 0 16 16" aria-hidden="true">
        <rect x="0.5" y="0.5" width="9" height="9" rx="2.4" fill="#d55e00" />
        <rect x="6.5" y="6.5" width="9" height="9" rx="2.4" fill="#0072b2" stroke="var(--surface)" />
      </svg>
      <div class="title">${playback ? this.#title(playback) : html`<h1>arena</h1>`}</div>
      ${listed ? action('list', words.list, () => this.ask('arena-go', [])) : nothing}
      ${action('open', words.open, () => this.chooseFiles())}
      ${playback ? action('compare', words.compare, () => this.#compare(), words.compareHint) : nothing}
      <slot></slot>
      <span class="rule"></span>
      <button class="quiet" lang=${otherLanguage} @click=${() => (preferences.language = otherLanguage)}>
        ${words.otherLanguage}
      </button>
      ${iconButton(otherTheme === 'dark' ? 'moon' : 'sun', words[otherTheme], () => (preferences.theme = otherTheme))}
      <span class="wide">${iconButton('help', words.help, () => this.ask('arena-help'), { key: '?' })}</span>
    </header>`;
  }

  #title({ stage, file, replay }: Playback) {
    const facts = [file.name, `${text().seed} ${replay.header.seed}`];
    if (!file.recording) facts.push(describeEnding(new Voice(stage, preferences.language), replay));
    return html`<h1 class="ellipsis">${stage.name || file.name}</h1>
      ${file.recording ? html`<span class="live">${text().live}</span>` : nothing}
      <span class="facts muted ellipsis">${facts.join(' · ')}</span>`;
  }

  async #compare(): Promise<void> {
    const [file] = await pickFiles(false);
    if (file) await this.session.compareWith(fileOrigin(file));
  }
}

function action(name: IconName, label: string, onClick: () => unknown, hint = label) {
  return html`<button class="quiet" aria-label=${label} title=${hint} @click=${onClick}>
    ${icon(name)}<span class="label">${label}</span>
  </button>`;
}
