import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { STAT_NAMES } from '../../packages/core/stats.ts';
import type { Difference } from '../../packages/tools/first-difference.ts';
import { describeStop } from '../../packages/words/endings.ts';
import { describeEvent } from '../../packages/words/events.ts';
import { damageLines } from '../../packages/words/problems.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Track } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import { defineStrings } from '../ui/strings.ts';
import { sharedStyles } from '../ui/styles.ts';
import type { Comparison } from './comparison.ts';
import { describeFailure } from './failure-words.ts';
import { SessionElement } from './session-element.ts';

const MOST_RANGES_NAMED = 4;

const text = defineStrings({
  en: {
    dismiss: 'Dismiss',
    loading: (name: string) => `Opening ${name}…`,
    damaged: (name: string) => `${name} is damaged or unfinished.`,
    lost: (rounds: string) => `Lost rounds: ${rounds}.`,
    repair: 'The intact rounds play as usual, and “arena repair” saves them as a clean file.',
    disconnected: 'The server has stopped. Run “arena view” again to carry on.',
    searching: (round: number) => `Looking for the first difference… round ${round}`,
    same: 'The two replays are the same in every round that both hold.',
    first: (round: number) => `First difference: round ${round}`,
    goesOn: (side: string) => `only ${side} plays this round`,
    values: (field: string, a: string, b: string) => `${field} is ${a} in A and ${b} in B`,
    stop: (side: string) => `Stop comparing, and keep ${side}`,
  },
  zh: {
    dismiss: '关闭',
    loading: (name) => `正在打开 ${name}…`,
    damaged: (name) => `${name} 已损坏或未录制完。`,
    lost: (rounds) => `丢失的回合：${rounds}。`,
    repair: '完好的回合可以照常播放，“arena repair” 能把它们另存为完整的文件。',
    disconnected: '服务器已停止。请重新运行 “arena view”。',
    searching: (round) => `正在查找第一处差异…第 ${round} 回合`,
    same: '两个回放在共有的回合中完全相同。',
    first: (round) => `第一处差异：第 ${round} 回合`,
    goesOn: (side) => `只有 ${side} 进行了这一回合`,
    values: (field, a, b) => `${field}在 A 中是 ${a}，在 B 中是 ${b}`,
    stop: (side) => `结束对比，保留 ${side}`,
  },
});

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
        overflow: hidden;
        overflow-wrap: anywhere;
      }
      button.link {
        font-weight: 600;
      }
    `,
  ];

  readonly #dismissed = new WeakSet<object>();

  protected override render() {
    const { session } = this;
    const { playback, comparison, loading, disconnected, failure } = session;
    const seekFailure = playback?.failure ? { name: playback.file.name, error: playback.failure } : undefined;
    const problem = failure ?? seekFailure;
    const { title, detail, advice } = problem ? describeFailure(problem) : {};
    const dismiss = failure && iconButton('close', text().dismiss, () => session.dismissFailure());
    return html`
      <div role="alert">
        ${problem ? notice('error', 'warning', html`<strong>${title}.</strong> ${detail} ${advice}`, dismiss) : nothing}
      </div>
      <div role="status">
        ${loading ? notice('', 'open', text().loading(loading)) : nothing}
        ${disconnected ? notice('warning', 'warning', text().disconnected) : nothing}
        ${playback?.sides.map(({ track }) => [this.#damage(track), this.#stop(track)])}
      </div>
      ${comparison ? this.#comparison(comparison) : nothing}
    `;
  }

  #damage({ damage, file }: Track) {
    if ((damage.intact && damage.lost.length === 0) || file.recording) return nothing;
    const ranges = damage.lost.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`));
    if (ranges.length > MOST_RANGES_NAMED) ranges.splice(MOST_RANGES_NAMED, Infinity, '…');
    const lost =
      ranges.length > 0
        ? text().lost(ranges.join(', '))
        : damageLines(file.replay, damage.problems, preferences.language)[0];
    // A repaired file is sound, but still has its gaps.
    if (damage.intact) return this.#warning(damage, lost);
    return this.#warning(damage, html`<strong>${text().damaged(file.name)}</strong> ${lost} ${text().repair}`);
  }

  #stop({ file: { replay } }: Track) {
    const { stop } = replay.result;
    return stop ? this.#warning(stop, describeStop(new Voice(replay.stage, preferences.language), stop)) : nothing;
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
    const kept = 'AB'[this.session.playback!.inspected];
    const stop = iconButton('close', text().stop(kept), () => this.session.stopComparing());
    switch (finding.kind) {
      case 'searching':
        return notice('', 'compare', text().searching(finding.round), stop);
      case 'same':
        return notice('', 'check', text().same, stop);
      case 'failed':
        return notice('warning', 'compare', finding.message, stop);
      case 'different': {
        const { difference } = finding;
        const go = html`<button class="link" @click=${() => comparison.show()}>
          ${text().first(difference.round)}
        </button>`;
        return notice('', 'compare', html`${go} · ${this.#difference(difference)}`, stop);
      }
    }
  }

  #difference({ in: part, unit, spawner, team, field, a, b, turns }: Difference): string {
    if (part === 'length') return text().goesOn(a ? 'A' : 'B');
    const { stage, transition } = this.session.playback!;
    const voice = new Voice(stage, preferences.language, [transition.after, transition.before]);

    if (turns?.a && turns.b) {
      const [inA, inB] = [describeEvent(voice, turns.a), describeEvent(voice, turns.b)];
      if (inA !== inB) return `A: ${inA} B: ${inB}`;
    }
    const owners = [
      unit !== undefined && voice.unit(unit),
      spawner !== undefined && voice.spawner(spawner),
      team !== undefined && voice.team(team),
    ];
    const stat = STAT_NAMES.find((name) => name === field);
    const values = text().values(stat ? voice.say(`stat.${stat}`) : `“${field}”`, valueText(a), valueText(b));
    return [...owners.filter(Boolean), values].join(' · ');
  }
}

function valueText(value: unknown): string {
  return value === Infinity ? '∞' : JSON.stringify(value);
}

function notice(
  tone: '' | 'warning' | 'error',
  name: IconName,
  words: TemplateResult | string,
  button?: TemplateResult,
) {
  return html`<div class="notice ${tone}">${icon(name)}<span class="words">${words}</span>${button}</div>`;
}
