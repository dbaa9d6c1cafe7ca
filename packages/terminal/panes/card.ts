import { lineWidth, type Area, type Canvas, type Line } from '../screen/canvas.ts';
import { COLORS, STRONG } from '../theme.ts';
import { centred, drawBox, hintLine, inset, wrapped, type Hint } from './box.ts';

/** A few words laid over the panes. */
export interface Card {
  readonly title: string;
  /** The first is in bold. */
  readonly paragraphs: readonly string[];
  readonly color?: string;
  /** What is being typed. */
  readonly field?: (columns: number) => Line;
  readonly hints?: readonly Hint[];
}

const MOST_TEXT_COLUMNS = 66;
const LEAST_TEXT_COLUMNS = 30;

/** Draws at the top of `within`, where it hides the least of a fight. The hints stay even in a short window. */
export function drawCard(canvas: Canvas, within: Area, card: Card): void {
  const { title, paragraphs, field, hints = [], color = COLORS.accent } = card;
  const columns = Math.min(MOST_TEXT_COLUMNS, within.width - 4);
  const keys = lineWidth(hintLine(hints)) <= columns ? [hintLine(hints)] : hints.map((hint) => hintLine([hint]));
  const controls = [...(field ? [field(columns)] : []), ...(hints.length > 0 ? keys : [])];
  const text = paragraphs
    .flatMap((paragraph) => paragraph.split('\n'))
    .flatMap((paragraph, index) => wrapped(paragraph, columns, index === 0 ? STRONG : undefined));
  const lines = [...text.slice(0, Math.max(1, within.height - 2 - controls.length)), ...controls];
  const box = centred(within, {
    width: Math.max(LEAST_TEXT_COLUMNS, ...lines.map(lineWidth)) + 4,
    height: lines.length + 2,
  });
  const inside = drawBox(canvas, { ...box, y: Math.min(box.y, within.y + 1) }, title, { border: { color } });
  canvas.writeLines(inset(inside, 1, 0), lines);
}
