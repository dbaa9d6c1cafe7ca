// What the edited bot adds to the viewer's own board, timeline and inspector.
import { html, nothing, svg } from 'lit';
import type { Cell } from '../../packages/core/grid.ts';
import { slotOf } from '../../packages/core/units.ts';
import type { RoundRange } from '../../packages/replay/replay.ts';
import type { TakenAction } from '../../packages/tools/answers.ts';
import type { Pen } from '../board/pen.ts';
import { placeOfUnit, type Scene } from '../board/scene.ts';
import { percentOf } from '../panels/models/scale.ts';
import type { BotOverlay } from '../playback/bot-overlay.ts';
import type { Playback } from '../playback/playback.ts';
import './arena-answer.ts';
import type { LiveAnswers, ShownAnswer } from './live-answers.ts';
import { text } from './strings.ts';

const STALE_OPACITY = 0.4;

export function overlayOf(
  playback: Playback,
  live: LiveAnswers,
  isEdited: boolean,
  linkTo: BotOverlay['sourceLink'],
): BotOverlay {
  const { file, survey, answer, isStale, side } = live;
  const shown = (unit = playback.selectedUnit) => {
    const isHere = file === playback.file && answer?.round === playback.transition.round.number && answer.unit === unit;
    return isHere && !playback.playing && (isEdited || answer.differs) ? answer : undefined;
  };
  return {
    sourceLink: linkTo,
    trace: () => (side === 'now' ? shown()?.answer.trace : undefined),
    paint(pen, scene) {
      const now = shown();
      if (now?.differs) paintAnswer(pen, scene, now, isStale ? STALE_OPACITY : 1);
    },
    decision(unit) {
      const now = shown(unit);
      return (
        now &&
        html`<arena-answer
          .playback=${playback}
          .answer=${now}
          .side=${side}
          @side=${({ detail }: CustomEvent<typeof side>) => live.showSide(detail)}
          ?stale=${isStale}
        ></arena-answer>`
      );
    },
    timeline: (view) =>
      file === playback.file && survey?.differences.length
        ? changedRounds(
            view,
            survey.differences.map(({ round }) => round),
            isStale,
          )
        : nothing,
  };
}

function paintAnswer(pen: Pen, scene: Scene, { unit, recorded, answer }: ShownAnswer, opacity: number): void {
  const { units } = scene.before;
  const slot = slotOf(units, unit);
  const from: Cell = [units.x[slot], units.y[slot]];
  const aimOf = ({ type, to, at, target }: TakenAction): Cell | undefined => {
    const point = to ?? at;
    if (point) return [point.x, point.y];
    return type === 'idle' || target === undefined ? undefined : placeOfUnit(scene, target, 1);
  };
  const [was, now] = [aimOf(recorded), aimOf(answer)];
  const color = pen.colors.difference;
  const [side, head] = [pen.atLeast(0.84, 8), pen.atLeast(0.24, 5)];

  if (was ?? now) pen.circle(from, pen.atLeast(0.1, 2.5)).fillWithHalo(pen.colors.ink, 0.8);
  if (was) {
    pen.marks.line('did', [from, was]);
    pen.arrow(from, was, 0.3, head).stroke({ color: pen.colors.ink, widthPx: 2, opacity: 0.7, halo: true });
  }
  pen.marks.line('would', [from, now ?? from]);
  // Where the unit would stand: on its new cell, or else on the one that it has not left.
  const isMoving = now && !answer.reason && (answer.to ?? answer.at);
  pen.square(isMoving ? now : from, side).fill(color, 0.18 * opacity);
  pen.square(isMoving ? now : from, side).stroke({ color, widthPx: 2, opacity, dashed: true });
  if (now) pen.arrow(from, now, 0.28, head);
  else if (answer.reason) pen.cross(from, side / 4);
  else pen.circle(from, side / 4);
  pen.stroke({ color, widthPx: 3, opacity, halo: true });
}

/** A strip along the foot of the chart. Rounds that follow one another make one bar. */
function changedRounds(view: RoundRange, rounds: readonly number[], isStale: boolean) {
  const runs: [from: number, to: number][] = [];
  for (const round of rounds) {
    const last = runs.at(-1);
    if (last?.[1] === round - 1) last[1] = round;
    else runs.push([round, round]);
  }
  const bars = runs.map(
    ([from, to]) => `M${percentOf(view, from - 0.4)} 0H${percentOf(view, to + 0.4)}V1H${percentOf(view, from - 0.4)}z`,
  );
  return html`<svg
    class="changed"
    role="img"
    aria-label=${text().changedRounds(rounds.length)}
    viewBox="0 0 100 1"
    preserveAspectRatio="none"
    opacity=${isStale ? STALE_OPACITY : 1}
  >
    ${svg`<path d=${bars.join('')} />`}
  </svg>`;
}
