import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { HAS_ENGINE } from '../editor/load-editor.ts';
import { icon } from '../ui/icons.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import { describeFailure } from './failure-words.ts';
import { SessionElement } from './session-element.ts';

const text = defineStrings({
  en: {
    loading: (name: string) => (name ? `Opening ${name}…` : 'Loading…'),
    loadingHint: 'A damaged or unfinished file takes longer, since all of it is read.',
    title: 'Drop a replay here',
    hint: 'A .rpl file or a bug report’s .zip. Drop two to compare them. Nothing leaves your machine.',
    emptyFolder: 'This folder has no replays yet',
    emptyFolderHint: 'A replay that you record into it appears here at once. You can also drop one on this page.',
    waiting: 'Waiting for the first rounds',
    waitingHint: 'The replay is being recorded, and opens as soon as some rounds are written.',
    choose: 'Choose a file',
    write: 'Write a bot',
    invitation: 'Or start from nothing, right here in the browser:',
    noMatch: 'The match will show here',
    noMatchHint: 'Press Run to play it.',
    draw: 'Draw a scenario',
    noEditor: 'This page was opened from a file, so it has no editor. For that, run “arena view”.',
    record: 'No replay yet? Record one:',
  },
  zh: {
    loading: (name) => (name ? `正在打开 ${name}…` : '正在加载…'),
    loadingHint: '损坏或未完成的文件需要整个读取，会慢一些。',
    title: '把回放拖到这里',
    hint: '支持 .rpl 文件和问题报告的 .zip。同时拖入两个即可对比。文件不会离开你的电脑。',
    emptyFolder: '这个文件夹里还没有回放',
    emptyFolderHint: '录制到其中的回放会立即出现在这里。也可以把文件拖到本页。',
    waiting: '正在等待最初的回合',
    waitingHint: '回放正在录制，写入一些回合后会自动打开。',
    choose: '选择文件',
    write: '编写机器人',
    invitation: '也可以直接在浏览器里从零开始：',
    noMatch: '对局会显示在这里',
    noMatchHint: '点击“运行”开始对局。',
    draw: '绘制场景',
    noEditor: '此页面是从文件打开的，没有编辑器。如需编辑器，请运行 “arena view”。',
    record: '还没有回放？录制一个：',
  },
});

/** Shown in place of the board while there is none: loading, nothing open, or a file that would not open. */
@customElement('arena-welcome')
export class ArenaWelcome extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        place-items: center;
        padding: 20px;
        overflow: auto;
      }
      section {
        display: grid;
        justify-items: center;
        gap: 12px;
        width: min(100%, 520px);
        padding: 36px 32px;
        border: 1.5px dashed var(--border-strong);
        border-radius: 16px;
        background: var(--surface);
        text-align: center;
        overflow-wrap: anywhere;
      }
      .badge {
        display: grid;
        padding: 14px;
        border-radius: 14px;
        background: var(--accent-soft);
        color: var(--accent);
      }
      .badge svg.icon {
        width: 28px;
        height: 28px;
        stroke-width: 1.1;
      }
      [role='alert'] .badge {
        background: var(--danger-soft);
        color: var(--danger);
      }
      h2,
      p {
        margin: 0;
      }
      h2 {
        font-size: 19px;
        font-weight: 650;
      }
      button.primary {
        margin: 8px;
        padding: 7px 18px;
      }
      .invitation {
        justify-self: stretch;
        margin-top: 12px;
        padding-top: 20px;
        border-top: 1px solid var(--border);
      }
      .make {
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
        gap: 10px;
      }
      .make button {
        padding: 9px 18px;
      }
      button.write {
        border-color: var(--accent);
        background: var(--accent-soft);
        color: var(--accent);
        font-weight: 600;
      }
      code {
        padding: 7px 12px;
        border-radius: var(--radius);
        background: var(--surface-sunken);
      }
      /* A quick load shows nothing at all, which is calmer than a flash. */
      [role='status'] {
        border-color: transparent;
        background: none;
        animation: appear 0.2s 0.25s backwards;
      }
      @keyframes appear {
        from {
          opacity: 0;
        }
      }
    `,
  ];

  protected override render() {
    const { loading, failure, listing, origins } = this.session;
    const words = text();
    const choose = html`<button class="primary" @click=${() => this.chooseFiles()}>${words.choose}</button>`;
    if (origins.some(({ listed }) => listed?.recording) && failure) return waiting(words.waiting, words.waitingHint);
    if (loading !== undefined) return waiting(words.loading(loading), words.loadingHint);
    if (failure) {
      const { title, detail, advice } = describeFailure(failure);
      return html`<section role="alert">
        <span class="badge">${icon('warning')}</span>
        <h2>${title}</h2>
        <p class="muted">${detail}</p>
        <p>${advice}</p>
        ${choose}
      </section>`;
    }
    if (this.session.workshop) {
      return html`<section role="status">
        <span class="badge">${icon('play')}</span>
        <h2>${words.noMatch}</h2>
        <p class="muted">${words.noMatchHint}</p>
      </section>`;
    }
    const make = html`<p class="muted invitation">${words.invitation}</p>
      <div class="make">
        <button class="write" @click=${() => this.session.setWorkshop(true)}>${icon('code')}${words.write}</button>
        <button @click=${() => this.session.setEditing(true)}>${icon('edit')}${words.draw}</button>
      </div>`;
    return html`<section>
      <span class="badge">${icon('open')}</span>
      <h2>${listing ? words.emptyFolder : words.title}</h2>
      <p class="muted">${listing ? words.emptyFolderHint : words.hint}</p>
      ${choose}
      <p class="muted">${words.record}</p>
      <code>arena record --save 5 -o fight.rpl</code>
      ${HAS_ENGINE ? make : html`<p class="muted">${words.noEditor}</p>`}
    </section>`;
  }
}

function waiting(title: string, hint: string) {
  return html`<section role="status">
    <progress aria-label=${title}></progress>
    <h2>${title}</h2>
    <p class="muted">${hint}</p>
  </section>`;
}
