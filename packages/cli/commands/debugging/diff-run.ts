import { countOf, printable } from '../../../core/text.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import * as library from '../../../library/diff.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { commonRounds } from '../../../tools/first-difference.ts';
import type { Difference } from '../../../tools/round-difference.ts';
import { differenceText, valueText } from '../../../tools/wording.ts';
import { explainDecision } from '../../../words/decision.ts';
import { describeEnding } from '../../../words/endings.ts';
import { explanationLines } from '../../../words/lines.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { onWarning } from '../../source.ts';
import { formatTable } from '../../table.ts';
import { indented, seeItText, sideBySide } from './text.ts';

export type DiffFlags = JsonFlag;

type Pair<Item> = readonly [Item, Item];

interface Comparison extends library.DiffResult {
  readonly files: Pair<string>;
  readonly replays: Pair<ReplayReader>;
}

const MOST_ROWS = 20;
const FIGURES = ['alive', 'kills', 'deaths'] as const;

export async function diff(fileA: string, fileB: string, flags: DiffFlags): Promise<void> {
  const result = await library.diff(fileA, fileB, {
    onWarning,
    onProgress: ({ round, lastRound }) => showProgress(() => `Comparing round ${round}`, round / lastRound),
  });
  if (!result.same) failCheck();
  if (flags.json) return printJson(result);
  const sections = await withReplayFile(fileA, (a) =>
    withReplayFile(fileB, (b) => sectionsOf({ ...result, files: [fileA, fileB], replays: [a, b] })),
  );
  print(sections.join('\n\n'));
}

async function sectionsOf(comparison: Comparison): Promise<string[]> {
  const { files, replays, inputs, difference: first, firstTurn, same, lost } = comparison;
  const section = (heading: string, ...lines: string[]) => [colors.bold(heading), ...indented(lines)].join('\n');
  const sides = [`in ${printable(files[0])}`, `in ${printable(files[1])}`] as const;
  const given = section('Inputs', inputs.length === 0 ? 'The same.' : await inputTable(comparison));
  if (!first) {
    const gaps = lost.length === 0 ? '' : `, apart from the lost ${lost.map(describeRounds).join(' and ')}`;
    const agreed = `The same turns and states in ${describeRounds(commonRounds(...replays))}${gaps}.`;
    const verdict = same ? `${colors.green('✓')} ${agreed}` : `${colors.red('✗')} A file is damaged. ${agreed}`;
    return inputs.length === 0 ? [verdict] : [given, verdict];
  }
  const turn = firstTurn
    ? [differenceText(firstTurn, sides), '', await decisions(comparison, firstTurn)]
    : ['None, in the rounds that both hold.'];
  const { round, unit } = firstTurn ?? first;
  return [
    given,
    ...(first === firstTurn ? [] : [section('First difference', differenceText(first, sides))]),
    section('First turn that differs', ...turn),
    section('Outcomes', await outcomeTable(comparison)),
    seeItText(files[1], Math.min(round, replays[1].lastRound), unit),
  ];
}

async function decisions({ files, replays }: Comparison, { round, unit }: Difference): Promise<string> {
  const linesOf = async (replay: ReplayReader) =>
    explanationLines(explainDecision(replay.stage, await replay.cursor().seek(round), unit!, 'en', replay.header));
  return sideBySide(files, [await linesOf(replays[0]), await linesOf(replays[1])]);
}

function inputTable({ files, inputs }: Comparison): Promise<string> {
  return table(
    files,
    inputs.map(({ path, a, b }) => [path, valueText(a), valueText(b)]),
  );
}

function outcomeTable({ files, replays }: Comparison): Promise<string> {
  const voices = replays.map(({ stage }) => new Voice(stage));
  const figures = replays.map(({ result }) => new Map(result.teams.map((row) => [row.team, row])));
  const teams = [...new Set(figures.flatMap((byTeam) => [...byTeam.keys()]))].map((team) => [
    voices[0].team(team),
    ...figures.map((byTeam) => {
      const row = byTeam.get(team);
      return row ? FIGURES.map((name) => `${name} ${row[name]}`).join(', ') : 'none';
    }),
  ]);
  const outcomes = replays.map((replay, side) => describeEnding(voices[side], replay));
  return table(files, [['Result', ...outcomes], ...teams.filter(([, a, b]) => a !== b)]);
}

/** Rows of a label and its value on each side. */
async function table(files: Pair<string>, rows: readonly (readonly string[])[]): Promise<string> {
  const columns = ['', ...files].map((title, index) => ({ title, cell: (row: readonly string[]) => row[index] }));
  const shown = await formatTable(columns, rows.slice(0, MOST_ROWS));
  if (rows.length <= MOST_ROWS) return shown;
  return `${shown}\n${colors.dim(`and ${countOf(rows.length - MOST_ROWS, 'more row')}, which --json lists`)}`;
}
