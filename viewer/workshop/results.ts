// The strips between the editor and the buttons: the win rate, a verdict, and what the edit changes.
import { html, nothing, type TemplateResult } from 'lit';
import { wilsonInterval } from '../../packages/batch/statistics.ts';
import { percent } from '../../packages/batch/wording.ts';
import type { Verdict } from '../../packages/tools/verify.ts';
import { describeStop } from '../../packages/words/endings.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { ReplayFile } from '../playback/track.ts';
import { icon, iconButton, type IconName } from '../ui/icons.ts';
import { preferences } from '../ui/preferences.ts';
import type { SeedResult } from './run/bot-job.ts';
import { text } from './strings.ts';
import { SEED_COUNT, type Workshop } from './workshop.ts';

export type Tone = '' | 'good' | 'warning' | 'error' | 'changed' | 'held';

export function strip(tone: Tone, name: IconName, words: unknown, ...rest: unknown[]): TemplateResult {
  return html`<div class="strip ${tone}">${icon(name)}<span class="words">${words}</span>${rest}</div>`;
}

/** No line breaks within a flag. */
export function commandLine(command: string | undefined) {
  const words = command?.split(/(?<= )/).map((word) => html`<span>${word}</span>`);
  return words && html`<code class="command">${words}</code>`;
}

/** The figures are those that `arena batch` gives, with the same warnings. */
export function winRate(workshop: Workshop, open: (seed: string) => unknown) {
  const { seeds, running } = workshop;
  if (!seeds || (seeds.length === 0 && !running)) return nothing;
  const words = text();
  const count = (holds: (seed: SeedResult) => boolean) => seeds.filter(holds).length;
  const wins = count(({ isWon }) => isWon);
  const { low, high } = wilsonInterval(wins, seeds.length);
  const isSameMatch = seeds.length > 1 && seeds.every(({ end }) => end === seeds[0].end);
  const remarks = running
    ? []
    : [
        seeds.length < SEED_COUNT && words.unfinished(seeds.length, SEED_COUNT),
        isSameMatch && words.sameMatch,
        ...(
          [
            [words.limits, count(({ outcome }) => outcome === 'limit')],
            [words.forfeits, count(({ isForfeited }) => isForfeited)],
            [words.mistakes, count(({ hasMistake }) => hasMistake)],
          ] as const
        ).map(([say, matches]) => matches > 0 && say(matches)),
      ].filter(Boolean);
  const squares = Array.from({ length: SEED_COUNT }, (_, index) => {
    if (!seeds[index]) return html`<span class="seed"></span>`;
    const { seed, isWon, outcome } = seeds[index];
    const result = isWon ? 'won' : outcome === 'win' ? 'lost' : 'draw';
    const label = words.seedResult(seed, words.results[result]);
    return html`<button class="seed ${result}" aria-label=${label} title=${label} @click=${() => open(seed)}>
      ${icon(({ won: 'check', lost: 'close', draw: 'minus' } as const)[result])}
    </button>`;
  });
  const rate = words.rate(percent(wins / seeds.length), percent(low), percent(high));
  return html`<div class="rate">
    <div class="row">
      <strong>${words.wins(wins, seeds.length)}</strong>
      <span class="grow muted">${running || isSameMatch ? '' : rate}</span>
      ${iconButton('close', words.dismiss, () => workshop.dismissSeeds())}
    </div>
    <div class="seeds">${squares}</div>
    ${remarks.length > 0 ? html`<p class="muted">${remarks.join(' ')}</p>` : nothing}
  </div>`;
}

export function verdictStrip({ replay }: ReplayFile, verdict: Verdict): TemplateResult {
  const words = text();
  if (verdict.status === 'verified') return strip('good', 'check', words.verified);
  if (verdict.status === 'damaged') return strip('warning', 'warning', words.damaged);
  if (verdict.status === 'stopped') {
    const stop = describeStop(new Voice(replay.stage, preferences.language), verdict.stop);
    return strip('warning', 'warning', `${stop} ${verdict.reproduced ? words.reproduced : ''}`);
  }
  const cause = verdict.status === 'other-rules' ? words.otherRules : '';
  return strip('warning', 'compare', `${words.mismatch(verdict.difference.round)} ${cause}`);
}
