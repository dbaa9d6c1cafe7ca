import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { describeForfeit, describeStop } from '../../packages/words/endings.ts';
import { damageLines, problemText } from '../../packages/words/problems.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Track } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { Comparison } from './comparison.ts';
import { describeDifference } from './difference-words.ts';
import { describeFailure } from './failure-words.ts';
import { SessionElement } from './session-element.ts';

const MOST_NAMED = 4;

const text = defineStrings({
  en: {
    dismiss: 'Dismiss',
    fullStop: '.',
    loading: (name: string) => `Opening ${name}…`,
    damaged: (name: string) => `${name} is damaged or unfinished.`,
    lost: (rounds: string) => `Lost rounds: ${rounds}.`,
    repair: 'The intact rounds play as usual, and “arena repair” saves them as a clean file.',
    disconnected: 'The server has stopped. Run “arena view” again to carry on.',
    searching: (round: number) => `Looking for the first difference… round ${round}`,
    same: (from: number, to: number) =>
      `The turns and states are the same in rounds ${from} to ${to}, which both hold.`,
    first: (round: number) => `First difference: round ${round}`,
    inputs: (paths: string) => `Inputs that differ: ${paths}.`,
    leftOut: (names: string) => `Not opened: ${names}. The viewer shows two replays or one scenario at a time.`,
    stop: (side: string) => `Stop comparing, and keep ${side}`,
    goTo: 'Go there',
    moreForfeits: (count: number) => `And ${count} more. “arena info” lists them all.`,
  },
  zh: {
    dismiss: '关闭',
    fullStop: '。',
    loading: (name) => `正在打开 ${name}…`,
    damaged: (name) => `${name} 已损坏或未录制完。`,
    lost: (rounds) => `丢失的回合：${rounds}。`,
    repair: '完好的回合可以照常播放，“arena repair” 能把它们另存为完整的文件。',
    disconnected: '服务器已停止。请重新运行 “arena view”。',
    searching: (round) => `正在查找第一处差异…第 ${round} 回合`,
    same: (from, to) => `在两者共有的第 ${from} 至 ${to} 回合中，行动和状态都相同。`,
    first: (round) => `第一处差异：第 ${round} 回合`,
    inputs: (paths) => `不同的输入：${paths}。`,
    leftOut: (names) => `未打开：${names}。查看器一次只能显示两个回放或一个场景。`,
    stop: (side) => `结束对比，保留 ${side}`,
    goTo: '前往查看',
    moreForfeits: (count) => `另有 ${count} 次判负，“arena info” 会全部列出。`,
  },
});

const MOST_FORFEITS = 2;

/** The strips under the top bar: the comparison's finding, and whatever is wrong. */
@customElement('arena-notices')
export class ArenaNotices extends SessionElement {
  static override styles = [
    sharedStyles,
    css`
      .notice {
        display: flex;
        align-items: center;
        gap: 10px;
        min-height: 36px;
        padding: 2px 10px 2px 16px;
        border-bottom: 1px solid var(--border);
        background: var(--accent-soft);
      }
      .warning {
        background: var(--warning-soft);
      }
      .error {
        background: var(--danger-soft);
      }
      .words {
        flex: 1;
        max-height: 6em;
        overflow-y: auto;
        overflow-wrap: anywhere;
      }
      .inputs {
        margin-left: 8px;
        color: var(--text-muted);
      }
      button.link {
        font-weight: 600;
      }
      /* On a phone, each line is taken from the board. */
      @media (width < 760px) {
        .notice {
          gap: 0;
          padding: 2px 4px 2px 10px;
          font-size: 12px;
          line-height: 15px;
        }
        .notice > svg {
          display: none;
        }
      }
    `,
  ];

  readonly #dismissed = new WeakSet<object>();

  protected override render() {
    const { session } = this;
    const { playback, comparison, loading, disconnected, failure, leftOut } = session;
    const seekFailure = playback?.failure ? { name: playback.file.name, error: playback.failure } : undefined;
    // Without a playback, the welcome page tells of a failure.
    const problem = playback && (failure ?? seekFailure);
    const { title, detail, advice } = problem ? describeFailure(problem) : {};
    const dismiss = failure && iconButton('close', text().dismiss, () => session.dismissFailure());
    return html`
      <div role="alert">
        ${problem ? notice('error', 'warning', html`<strong>${title}${text().fullStop}</strong> ${detail} ${advice}`, dismiss) : nothing}
      </div>
      <div role="status">
        ${loading ? notice('', 'open', text().loading(loading)) : nothing}
        ${leftOut.length > 0 ? this.#warning(leftOut, text().leftOut(shortList(leftOut))) : nothing}
        ${disconnected ? notice('warning', 'warning', text().disconnected) : nothing}
        ${playback?.sides.map(({ track }) => [this.#damage(track), this.#stop(track), this.#forfeits(track)])}
      </div>
      ${comparison ? this.#comparison(comparison) : nothing}
    `;
  }

  #damage({ damage, file }: Track) {
    if ((damage.intact && damage.lost.length === 0) || file.recording) return nothing;
    const ranges = damage.lost.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`));
    const lost =
      ranges.length > 0
        ? text().lost(shortList(ranges))
        : damageLines(file.replay, damage.problems, preferences.language)[0];
    // A repaired file is sound, but still has its gaps.
    if (damage.intact) return this.#warning(damage, lost);
    return this.#warning(damage, html`<strong>${text().damaged(file.name)}</strong> ${lost} ${text().repair}`);
  }

  #stop({ file: { replay } }: Track) {
    const { stop } = replay.result;
    return stop ? this.#warning(stop, describeStop(new Voice(replay.stage, preferences.language), stop)) : nothing;
  }

  /** Each leads to the turn in which it happened. */
  #forfeits({ file: { replay } }: Track) {
    const { forfeits } = replay.result;
    if (!forfeits) return nothing;
    const voice = new Voice(replay.stage, preferences.language);
    const lines = forfeits.slice(0, MOST_FORFEITS).map((forfeit) => {
      const { playback } = this.session;
      const visit = () => {
        playback?.pause();
        if (forfeit.unit !== undefined) playback?.selectUnit(forfeit.unit);
        return playback?.seek(forfeit.round);
      };
      const button = html`<button class="link" @click=${visit}>${text().goTo}</button>`;
      return html`<div>
        ${describeForfeit(voice, forfeit)} ${forfeit.round >= replay.firstRound ? button : nothing}
      </div>`;
    });
    const unlisted = forfeits.length - lines.length;
    return this.#warning(forfeits, html`${lines}${unlisted > 0 ? text().moreForfeits(unlisted) : nothing}`);
  }

  #warning(cause: object, words: TemplateResult | string) {
    if (this.#dismissed.has(cause)) return nothing;
    const dismiss = () => {
      this.#dismissed.add(cause);
      this.requestUpdate();
    };
    return notice('warning', 'warning', words, iconButton('close', text().dismiss, dismiss));
  }

  #comparison(comparison: Comparison) {
    const { finding } = comparison;
    const { stage, transition, inspected } = this.session.playback!;
    const inputs = comparison.inputs.length > 0 ? text().inputs(shortList(comparison.inputs)) : '';
    const kept = 'AB'[inspected];
    const stop = iconButton('close', text().stop(kept), () => this.session.stopComparing());
    switch (finding.kind) {
      case 'searching':
        return notice('', 'compare', text().searching(finding.round), stop);
      case 'same': {
        const same = text().same(finding.rounds.from, finding.rounds.to);
        return inputs
          ? notice('warning', 'compare', html`<strong>${inputs}</strong> ${same}`, stop)
          : notice('', 'check', same, stop);
      }
      case 'failed':
        return notice('warning', 'compare', problemText(finding.error, preferences.language), stop);
      case 'different': {
        const { difference } = finding;
        const go = html`<button class="link" @click=${() => comparison.show()}>
          ${text().first(difference.round)}
        </button>`;
        const words = describeDifference(Voice.ofRound(stage, transition, preferences.language), difference);
        return notice('', 'compare', html`${go} · ${words} <span class="inputs">${inputs}</span>`, stop);
      }
    }
  }
}

/** The first few, and an ellipsis for the rest. */
function shortList(items: readonly string[]): string {
  return [...items.slice(0, MOST_NAMED), ...(items.length > MOST_NAMED ? ['…'] : [])].join(', ');
}

function notice(
  tone: '' | 'warning' | 'error',
  name: IconName,
  words: TemplateResult | string,
  button?: TemplateResult,
) {
  return html`<div class="notice ${tone}">${icon(name)}<span class="words">${words}</span>${button}</div>`;
}
