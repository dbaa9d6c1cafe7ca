import { arenaCommand } from '../../../core/shell.ts';
import { countOf, printable } from '../../../core/text.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../../../replay/replay.ts';
import { commonRounds, firstDifference, firstTurnDifference } from '../../../tools/first-difference.ts';
import { inputDifferences, type InputDifference } from '../../../tools/input-differences.ts';
import type { Difference } from '../../../tools/round-difference.ts';
import { explainDecision } from '../../../words/decision.ts';
import { describeEnding } from '../../../words/endings.ts';
import { explanationLines } from '../../../words/lines.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { formatLink, unitSelection } from '../../../core/moment.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, print, printJson, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { formatTable } from '../../table.ts';
import { sideBySide } from './side-by-side.ts';
import { differenceText, indented, valueText } from './wording.ts';

export type DiffFlags = JsonFlag;

type Pair<Item> = readonly [Item, Item];

interface Comparison {
  readonly files: Pair<string>;
  readonly replays: Pair<ReplayReader>;
  readonly inputs: readonly InputDifference[];
  readonly first: Difference | undefined;
  readonly firstTurn: Difference | undefined;
}

const MOST_ROWS = 20;
const FIGURES = ['alive', 'kills', 'deaths'] as const;

export function diff(fileA: string, fileB: string, flags: DiffFlags): Promise<void> {
  return withReplayFile(fileA, (a) =>
    withReplayFile(fileB, async (b) => {
      const lost = [...(await lostRounds(fileA, a)), ...(await lostRounds(fileB, b))];
      const comparison = await compare([fileA, fileB], [a, b], lost);
      if (flags.json) printJson(comparisonToJson(comparison));
      else print((await sectionsOf(comparison)).join('\n\n'));
      if (comparison.first) failCheck();
    }),
  );
}

async function lostRounds(file: string, replay: ReplayReader): Promise<readonly RoundRange[]> {
  const { intact, problems, lost } = await replay.checkIntegrity();
  for (const problem of problems) warn(`${file}: ${problem}`);
  for (const rounds of lost) warn(`${file} has lost ${describeRounds(rounds)}, so the comparison leaves that out.`);
  if (!intact) failCheck();
  return lost;
}

async function compare(
  files: Pair<string>,
  [a, b]: Pair<ReplayReader>,
  lost: readonly RoundRange[],
): Promise<Comparison> {
  const { to } = commonRounds(a, b);
  const onRound = (round: number) => showProgress(() => `Comparing round ${round}`, round / to);
  const first = await firstDifference(a, b, { lost, onRound });
  const firstTurn = first?.in === 'turn' ? first : first && (await firstTurnDifference(a, b, { lost, onRound }));
  return { files, replays: [a, b], inputs: inputDifferences(a.header, b.header), first, firstTurn };
}

function comparisonToJson({ replays, inputs, first, firstTurn }: Comparison) {
  const [a, b] = replays.map(({ result: { rounds, outcome, winner, teams } }) => ({ rounds, outcome, winner, teams }));
  return {
    same: !first,
    round: first?.round ?? null,
    difference: first ?? null,
    firstTurn: firstTurn ?? null,
    inputs,
    outcomes: { a, b },
  };
}

async function sectionsOf(comparison: Comparison): Promise<string[]> {
  const { files, replays, inputs, first, firstTurn } = comparison;
  const section = (heading: string, ...lines: string[]) => [colors.bold(heading), ...indented(lines)].join('\n');
  const sides = [`in ${printable(files[0])}`, `in ${printable(files[1])}`] as const;
  const given = section('Inputs', inputs.length === 0 ? 'The same.' : await inputTable(comparison));
  if (!first) {
    const verdict = `${colors.green('✓')} The same turns and states in ${describeRounds(commonRounds(...replays))}.`;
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
    `${colors.dim('See it:')} ${arenaCommand('view', formatLink(files[1], { round: Math.min(round, replays[1].lastRound), selection: unitSelection(unit) }))}`,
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
