import { abilityClaims } from '../../../core/ability-claims.ts';
import { arenaCommand } from '../../../core/shell.ts';
import type { Stage } from '../../../core/stage.ts';
import { countOf, formatBytes, formatCount, printable, toJson } from '../../../core/text.ts';
import { infoOf, inspectReplay, type InfoOptions, type InfoResult, type Inspection } from '../../../library/info.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import type { UnitReport, UnitSummary } from '../../../tools/unit-report.ts';
import { describeClaim, describeEnding, describeForfeits, describeStop } from '../../../words/endings.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { formatTeams, fuelLines, teamColumn } from '../../match-summary.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, print, printJson, printPiece, warn } from '../../output.ts';
import { showRoundProgress } from '../../progress.ts';
import { formatFacts, tableLines } from '../../table.ts';

export type InfoFlags = InfoOptions & JsonFlag;

const PIECE_CHARACTERS = 1 << 16;

export async function runInfo(file: string, flags: InfoFlags): Promise<void> {
  const inspection = await inspectReplay(file, { ...flags, onProgress: showRoundProgress });
  const { replay, integrity, report } = inspection;
  const { header, stage, result } = replay;
  if (!integrity.intact) failCheck();
  if (flags.json) await printInfoJson(infoOf(inspection));
  else {
    print(`${describeReplay(replay, integrity)}\n\n${await formatTeams(stage, result.teams)}`);
    if (report) {
      print(header.clip ? `\nIn the clip's ${describeRounds(header.clip)} alone:` : '');
      await printLines(await unitTable(stage, report));
    }
  }
  if (integrity.intact) return;
  const repair = arenaCommand('repair', file, '-o', 'repaired.rpl');
  warn(`${file} is damaged or unfinished. ${integrity.problems.join(' ')}\nTo save every intact round:\n  ${repair}`);
}

/** Prints as it goes, so that a table of millions of units is never held whole. */
async function printLines(lines: Iterable<string>): Promise<void> {
  let piece = '';
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < PIECE_CHARACTERS) continue;
    await printPiece(piece);
    piece = '';
  }
  await printPiece(piece);
}

/** The text that `printJson` would give, with the units written one by one. */
async function printInfoJson({ units, ...facts }: InfoResult): Promise<void> {
  if (!units) return printJson(facts);
  const indented = (value: object, indent: string) =>
    toJson(value, 2).replace(/[^\n]+/g, (line) => indent + printable(line));
  function* lines() {
    let previous = `${indented(facts, '').slice(0, -2)},\n  "units": [`;
    let separator = '';
    for (const unit of units!) {
      yield previous + separator;
      [previous, separator] = [indented(unit, '    '), ','];
    }
    yield `${previous}\n  ]\n}`;
  }
  await printLines(lines());
}

function describeReplay(replay: ReplayReader, integrity: Inspection['integrity']): string {
  const { header, stage, result, firstRound, lastRound, sizeBytes } = replay;
  const forkRounds = [...new Set(header.interventions.map(({ round }) => round))];
  const perTurn = result.unitRounds > 0 ? `, ${(sizeBytes / result.unitRounds).toFixed(2)} bytes a turn` : '';
  const range = `${formatCount(firstRound)} to ${formatCount(lastRound)}${header.clip ? ' (a clip)' : ''}`;
  return formatFacts({
    Scenario: `${colors.bold(printable(stage.name))}, ${stage.width} x ${stage.height}, ${stage.turns} turns`,
    Seed: printable(header.seed),
    Strategies: describeStrategies(replay),
    Abilities: linesOf(abilityClaims(stage, header.strategies).map(describeClaim)),
    Forked:
      forkRounds.length === 0
        ? undefined
        : `${countOf(header.interventions.length, 'change')}, in round ${forkRounds.join(', ')}`,
    Past: header.recordedThrough ? `recorded actions through round ${header.recordedThrough}` : undefined,
    Outcome: colors.bold(describeEnding(new Voice(stage), replay)),
    Cause: result.stop && describeStop(new Voice(stage), result.stop),
    Forfeits: linesOf(describeForfeits(new Voice(stage), result)),
    Sandbox: header.sandbox && (header.fuel ? `yes, with ${formatCount(header.fuel)} fuel` : 'yes, without fuel'),
    Fuel: linesOf(fuelLines(stage, result)),
    Rounds: `${range}, ${countOf(result.unitRounds, 'turn')}`,
    Hash: printable(result.hash),
    Versions: `format ${header.format}, rules ${header.rules}`,
    Size: formatBytes(sizeBytes) + perTurn,
    Integrity: describeIntegrity(integrity),
  });
}

function linesOf(lines: readonly string[]): string | undefined {
  return lines.length > 0 ? lines.join('\n') : undefined;
}

function describeStrategies({ header, stage }: ReplayReader): string {
  const hashes = new Map(header.strategies.map(({ name, hash }) => [name, ` (source ${hash})`]));
  return printable(stage.strategies.map(({ name }) => name + (hashes.get(name) ?? '')).join(', '));
}

function describeIntegrity({ checked, intact, lost }: Inspection['integrity']): string {
  if (intact) return checked ? colors.green('intact') : 'header and footer intact; --check reads the rest';
  const ranges = lost.map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`));
  return colors.red(lost.length > 0 ? `damaged; lost rounds ${ranges.join(', ')}` : 'damaged or unfinished');
}

/** By finishing place. */
function unitTable(stage: Stage, report: UnitReport): Promise<Iterable<string>> {
  return tableLines<UnitSummary>(
    [
      { title: 'Place', cell: ({ place }) => place },
      { title: 'Unit', cell: ({ unit, kind }) => `#${unit} ${stage.kinds[kind].name ?? stage.kinds[kind].icon}` },
      teamColumn(stage),
      { title: 'Strategy', cell: ({ strategy }) => strategy },
      { title: 'Rounds', cell: ({ roundsSurvived }) => roundsSurvived },
      { title: 'Dealt', cell: ({ damageDealt }) => damageDealt },
      { title: 'Taken', cell: ({ damageTaken }) => damageTaken },
      { title: 'Fate', cell: ({ fate, killedBy }) => (killedBy ? `killed by #${killedBy.unit}` : fate) },
      { title: 'Idle', cell: ({ idle }) => listCounts(idle) },
      { title: 'Failed', cell: ({ failed }) => listCounts(failed) },
    ],
    () => report.units('place'),
  );
}

function listCounts(counts: ReadonlyMap<string, number>): string {
  const frequentFirst = [...counts].sort(([, a], [, b]) => b - a);
  return frequentFirst.map(([reason, turns]) => `${formatCount(turns)} ${reason}`).join(', ');
}
