import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount } from '../../../packages/core/text.ts';
import type { RoundRange } from '../../../packages/replay/replay.ts';
import { SPEEDS, type Playback } from '../../playback/playback.ts';
import { clamp } from '../../ui/clamp.ts';
import { icon, iconButton } from '../../ui/icons.ts';
import { viewFrom } from '../models/scale.ts';
import { text } from './strings.ts';

export function playBackButton(playback: Playback): TemplateResult {
  const pressed = playback.playing && playback.direction < 0;
  return iconButton('playBack', text().playBack, () => playback.togglePlay(-1), { pressed, key: 'Shift+Space' });
}

export function playButtons(playback: Playback): TemplateResult {
  const { playing, firstRound, lastRound } = playback;
  const label = playing ? text().pause : text().play;
  const jump = (round: number) => () => {
    playback.pause();
    return playback.seek(round);
  };
  return html`<div class="group">
    ${iconButton('first', text().first, jump(firstRound), { key: 'Home' })}
    <span class="wide">${playBackButton(playback)}</span>
    ${iconButton('previous', text().previous, () => playback.step(-1), { key: '←' })}
    <button
      class="primary play"
      aria-label=${label}
      title="${label} (Space)"
      @click=${() => (playback.playing ? playback.pause() : playback.play())}
    >
      ${icon(playing ? 'pause' : 'play')}
    </button>
    ${iconButton('next', text().next, () => playback.step(1), { key: '→' })}
    ${iconButton('last', text().last, jump(lastRound), { key: 'End' })}
  </div>`;
}

/** A box for a round's number. Whatever is typed, it goes back to showing the round that holds. */
function roundBox(playback: Playback, label: string, round: number, onRound: (round: number) => unknown) {
  const { firstRound, lastRound } = playback;
  const commit = ({ target }: Event) => {
    const box = target as HTMLInputElement;
    const typed = box.valueAsNumber;
    const wanted = Number.isNaN(typed) ? round : clamp(Math.round(typed), firstRound, lastRound);
    box.valueAsNumber = wanted;
    onRound(wanted);
  };
  return html`<input
    type="number"
    min=${firstRound}
    max=${lastRound}
    aria-label=${label}
    title=${label}
    .style=${`width: calc(${String(lastRound).length}ch + 20px)`}
    .value=${String(round)}
    @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
    @change=${commit}
  />`;
}

export function roundControls(playback: Playback): TemplateResult {
  // Leaving the box gives the page its keys back.
  const onKey = ({ key, target }: KeyboardEvent) => key === 'Enter' && (target as HTMLElement).blur();
  return html`<div class="row round" @focusin=${() => playback.pause()} @keydown=${onKey}>
    <span class="muted wide">${text().round}</span>
    ${roundBox(playback, text().goTo, playback.wantedRound, (round) => playback.seek(round))}
    <span class="muted">/ ${formatCount(playback.lastRound)}</span>
  </div>`;
}

export function speedControl(playback: Playback): TemplateResult {
  const choose = ({ target }: Event) => playback.setSpeed(Number((target as HTMLSelectElement).value));
  const options = SPEEDS.map(
    (speed) =>
      html`<option value=${speed} .selected=${live(speed === playback.speed)}>${text().perSecond(speed)}</option>`,
  );
  return html`<select aria-label=${text().speed} title="${text().speed} ([ ])" @change=${choose}>
    ${options}
  </select>`;
}

export function turnControls(playback: Playback): TemplateResult {
  const { turn, transition } = playback;
  return html`<div class="group turns">
    ${iconButton('previousTurn', text().previousTurn, () => playback.stepTurn(-1), { key: ',' })}
    <span class=${turn === undefined ? 'muted' : ''}>
      ${turn === undefined ? text().wholeRound : text().turn(formatCount(turn + 1), formatCount(transition.turnSlots.length))}
    </span>
    ${iconButton('nextTurn', text().nextTurn, () => playback.stepTurn(1), { key: '.' })}
  </div>`;
}

/** Puts one end of the loop at a round. If that passes the other end, the other moves to the match's own end. */
export function setLoopEnd(playback: Playback, end: 'from' | 'to', round: number): void {
  const whole = { from: playback.firstRound, to: playback.lastRound };
  const moved = { ...(playback.loop ?? whole), [end]: round };
  playback.setLoop(moved.from <= moved.to ? moved : { ...whole, [end]: round });
}

/** A new loop starts at the round on show, and takes a fifth of the view. */
export function loopControls(playback: Playback, view: RoundRange): TemplateResult {
  const { loop, round, firstRound, lastRound } = playback;
  const fresh = viewFrom(round, Math.ceil((view.to - view.from) / 5), { from: firstRound, to: lastRound });
  const toggle = () => playback.setLoop(loop ? undefined : fresh);
  const ends =
    loop &&
    html`${roundBox(playback, text().loopFrom, loop.from, (from) => setLoopEnd(playback, 'from', from))}–
    ${roundBox(playback, text().loopTo, loop.to, (to) => setLoopEnd(playback, 'to', to))}`;
  return html`<div class="group loop-ends">
    ${ends ?? nothing} ${iconButton('loop', text().loop, toggle, { pressed: loop !== undefined, key: 'i, o, l' })}
  </div>`;
}
