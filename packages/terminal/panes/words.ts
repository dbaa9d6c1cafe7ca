import type { Stage } from '../../core/stage.ts';
import type { Explanation } from '../../words/decision.ts';
import { sectionsOf } from '../../words/lines.ts';
import type { Message } from '../messages.ts';
import type { Area, Canvas, Line } from '../screen/canvas.ts';
import { wrap } from '../screen/glyphs.ts';
import { colorOfTeam, COLORS, FAINT, KEY, STRONG } from '../theme.ts';
import { drawBox, hintLine, inset, wrapped, type Hint } from './box.ts';

const TONES = { grave: STRONG, plain: undefined, closing: FAINT };

/** The newest stand at the bottom. */
export function drawMessages(canvas: Canvas, area: Area, stage: Stage, messages: readonly Message[]): void {
  const inside = drawBox(canvas, area, 'Messages');
  const lines: Line[] = [];
  for (const { text, tone, team } of messages.toReversed()) {
    const parts = wrap(text, inside.width - 2);
    if (lines.length > 0 && lines.length + parts.length > inside.height) break;
    const bar = team === undefined || !canvas.hasColor ? undefined : { color: colorOfTeam(stage, team) };
    lines.unshift(
      ...parts.map((part): Line => [
        [bar ? '▌' : ' ', bar],
        [part, TONES[tone]],
      ]),
    );
  }
  canvas.writeLines(inside, lines);
}

/** Returns the lines scrolled by, which is `scroll` or the nearest that shows text. */
export function drawDecision(canvas: Canvas, area: Area, explanation: Explanation, scroll: number): number {
  const { width, height } = inset(area, 2, 1);
  const { who, summary, unit } = explanation;
  const lines: Line[] = [
    ...(who === undefined ? [] : wrapped(who, width, FAINT)),
    ...wrapped(summary, width, STRONG),
    ...sectionsOf(explanation).flatMap(({ name, heading, lines }): Line[] => [
      [[heading, KEY]],
      ...lines.flatMap((line) => {
        const isChosen = name === 'options' && line.startsWith('>');
        return wrapped(`  ${line}`, width, isChosen ? { color: COLORS.good } : undefined);
      }),
    ]),
  ];
  const hidden = Math.max(0, lines.length - height);
  scroll = Math.max(0, Math.min(scroll, hidden));
  const hints: Hint[] = [hidden > 0 ? ['PgUp PgDn', 'scroll'] : ['Esc', 'close']];
  const inside = drawBox(canvas, area, `Decision of #${unit}`, { foot: hintLine(hints) });
  canvas.writeLines(inset(inside, 1, 0), lines.slice(scroll));
  return scroll;
}
