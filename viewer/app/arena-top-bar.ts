import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { describeEnding } from '../../packages/words/endings.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Playback } from '../playback/playback.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { pickFiles } from '../ui/files.ts';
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
    help: 'Help',
    more: 'More',
    otherLanguage: '中文',
    otherLanguageInFull: '中文',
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
    help: '帮助',
    more: '更多',
    otherLanguage: 'EN',
    otherLanguageInFull: 'English',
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
        height: 45px;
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
      /* The file's name is cut first, then a long title, and the result last. */
      .source {
        flex-shrink: 10000;
      }
      .ending {
        flex: none;
        max-width: max(55%, 100% - 180px);
      }
      .wide {
        display: contents;
      }
      .narrow {
        display: none;
      }
      [popover] {
        inset: 45px 6px auto auto;
        margin: 0;
        padding: 4px;
      }
      [popover] button {
        display: flex;
        justify-content: start;
        gap: 10px;
        width: 100%;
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
        .wide .label {
          display: none;
        }
      }
      @media (width < 760px) {
        header {
          gap: 0;
          height: 41px;
          padding: 0 4px 0 10px;
        }
        h1.ellipsis {
          display: -webkit-box;
          -webkit-box-orient: vertical;
          -webkit-line-clamp: 2;
          font-size: 13px;
          line-height: 16px;
          white-space: normal;
          overflow-wrap: anywhere;
        }
        .title {
          align-items: center;
          gap: 6px;
        }
        .source,
        .ending,
        .wide {
          display: none;
        }
        .narrow {
          display: inline-flex;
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
    const switchLanguage = () => (preferences.language = otherLanguage);
    const switchTheme = () => (preferences.theme = otherTheme);
    const themeIcon = otherTheme === 'dark' ? 'moon' : 'sun';
    const fileActions = html`${listed ? action('list', words.list, () => this.ask('arena-go', [])) : nothing}
    ${action('open', words.open, () => this.chooseFiles())}
    ${playback ? action('compare', words.compare, () => this.#compare(), words.compareHint) : nothing}`;
    const closeMenu = ({ currentTarget }: Event) => (currentTarget as HTMLElement).hidePopover();
    return html`<header>
      <svg class="logo" viewBox="0 0 16 16" aria-hidden="true">
        <rect x="0.5" y="0.5" width="9" height="9" rx="2.4" fill="#d55e00" />
        <rect x="6.5" y="6.5" width="9" height="9" rx="2.4" fill="#0072b2" stroke="var(--surface)" />
      </svg>
      <div class="title">${playback ? this.#title(playback) : html`<h1>arena</h1>`}</div>
      <span class="wide">${fileActions}</span>
      <slot></slot>
      <span class="wide">
        <span class="rule"></span>
        <button class="quiet" lang=${otherLanguage} @click=${switchLanguage}>${words.otherLanguage}</button>
        ${iconButton(themeIcon, words[otherTheme], switchTheme)}
      </span>
      ${iconButton('help', words.help, () => this.ask('arena-help'), { key: '?' })}
      <button class="icon narrow" aria-label=${words.more} popovertarget="menu">${icon('menu')}</button>
      <div id="menu" class="floating" popover @click=${closeMenu}>
        ${fileActions} ${action('language', words.otherLanguageInFull, switchLanguage)}
        ${action(themeIcon, words[otherTheme], switchTheme)}
      </div>
    </header>`;
  }

  #title({ stage, file, replay }: Playback) {
    const source = `${file.name} · ${text().seed} ${replay.header.seed}`;
    const ending = !file.recording && describeEnding(new Voice(stage, preferences.language), replay);
    const title = stage.name || file.name;
    return html`<h1 class="ellipsis" title=${title}>${title}</h1>
      ${file.recording ? html`<span class="live">${text().live}</span>` : nothing}
      <span class="source muted ellipsis" title=${source}>${source}</span>
      ${ending ? html`<span class="ending muted ellipsis" title=${ending}>${ending}</span>` : nothing}`;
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
