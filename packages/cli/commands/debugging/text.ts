// Text that several of the debugging commands print.
import { formatLink, unitSelection } from '../../../core/moment.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { formatBytes, printable } from '../../../core/text.ts';
import { colors } from '../../output.ts';
import { formatTable } from '../../table.ts';
import { wrapped } from '../../wrap.ts';

const PIPED_COLUMNS = 120;
const NARROWEST_SIDE = 24;
/** The indent, and the rule between the sides. */
const MARGIN_COLUMNS = 8;

/** Two texts under their titles, each wrapped to half of the terminal. */
export function sideBySide(titles: readonly string[], texts: readonly (readonly string[])[]): Promise<string> {
  const width = Math.max(NARROWEST_SIDE, ((process.stdout.columns || PIPED_COLUMNS) - MARGIN_COLUMNS) >> 1);
  const [left, right] = texts.map((lines) => lines.flatMap((line) => wrapped(line, width)));
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, row) => row);
  return formatTable(
    [
      { title: titles[0], cell: (row) => left[row] ?? '' },
      { title: '│', cell: () => '│', paint: (rule) => colors.dim(rule) },
      { title: titles[1], cell: (row) => right[row] ?? '' },
    ],
    rows,
  );
}

export function indented(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => `  ${line}`.trimEnd());
}

export function wroteText({ file, bytes }: { file: string; bytes: number }): string {
  return `Wrote ${colors.bold(printable(file))} (${formatBytes(bytes)})`;
}

/** The command that shows a unit's round. */
export function seeItText(file: string, round: number, unit: number | undefined): string {
  return `${colors.dim('See it:')} ${arenaCommand('view', formatLink(file, { round, selection: unitSelection(unit) }))}`;
}
