import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import type { Integrity, ReplayReader } from '../../../replay/replay.ts';
import { unitReportOf } from '../../../tools/unit-report.ts';
import { describeStop } from '../../../words/endings.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { describeOutcome, formatTeams, matchJson } from '../../match-summary.ts';
import { colors, print, printJson, warn } from '../../output.ts';
import { formatFacts } from '../../table.ts';
import { LARGEST_CHECKED_BYTES, type InfoFlags } from './info.ts';
import { formatUnits, unitJson } from './unit-table.ts';

type CheckedIntegrity = Integrity & { readonly checked: boolean };

export function info(file: string, flags: InfoFlags): Promise<void> {
  return withReplayFile(file, async (replay) => {
    const { stage, header, result, complete, firstRound, sizeBytes } = replay;
    const checked = flags.check ?? (flags.units === true || sizeBytes <= LARGEST_CHECKED_BYTES);
    const { intact, lost, problems } = checked ? await replay.checkIntegrity() : replay.damage;
    const integrity = { checked, intact, lost, problems };
    const units = flags.units ? (await unitReportOf(replay)).units() : undefined;
    if (flags.json) {
      const ofFile = { firstRound, trace: header.trace, interventions: header.interventions, complete, integrity };
      printJson({
        file,
        bytes: sizeBytes,
        ...matchJson(replay),
        ...ofFile,
        units: units?.map((unit) => unitJson(stage, unit)),
      });
    } else {
      print(`${describeReplay(replay, integrity)}\n\n${await formatTeams(stage, result.teams)}`);
      if (units) print(`\n${await formatUnits(stage, units)}`);
    }
    if (intact) return;
    const repair = arenaCommand('repair', file, '-o', 'repaired.rpl');
    warn(`${file} is damaged or unfinished. ${problems.join(' ')}\nTo save every intact round:\n  ${repair}`);
    failCheck();
  });
}

function describeReplay(replay: ReplayReader, integrity: CheckedIntegrity): string {
  const { header, stage, result, firstRound, lastRound, sizeBytes } = replay;
  const forkRounds = [...new Set(header.interventions.map(({ round }) => round))];
  const perTurn = result.unitRounds > 0 ? `, ${(sizeBytes / result.unitRounds).toFixed(2)} bytes a turn` : '';
  const range = `${formatCount(firstRound)} to ${formatCount(lastRound)}${header.clip ? ' (a clip)' : ''}`;
  return formatFacts({
    Scenario: `${colors.bold(printable(stage.name))}, ${stage.width} x ${stage.height}, ${stage.turns} turns`,
    Seed: printable(header.seed),
    Strategies: describeStrategies(replay),
    Forked:
      forkRounds.length === 0
        ? undefined
        : `${countOf(header.interventions.length, 'change')}, in round ${forkRounds.join(', ')}`,
    Outcome: colors.bold(describeOutcome(stage, result)),
    Cause: result.stop && describeStop(new Voice(stage), result.stop),
    Rounds: `${range}, ${countOf(result.unitRounds, 'turn')}`,
    Hash: printable(result.hash),
    Versions: `format ${header.format}, rules ${header.rules}`,
    Size: formatBytes(sizeBytes) + perTurn,
    Integrity: describeIntegrity(integrity),
  });
}

function describeStrategies({ header, stage }: ReplayReader): string {
  const hashes = new Map(header.strategies.map(({ name, hash }) => [name, ` (source ${hash})`]));
  return printable(stage.strategies.map(({ name }) => name + (hashes.get(name) ?? '')).join(', '));
}

function describeIntegrity({ checked, intact, lost }: CheckedIntegrity): string {
  if (intact) return checked ? colors.green('intact') : 'header and footer intact; --check reads the rest';
  const ranges = lost.map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`));
  return colors.red(lost.length > 0 ? `damaged; lost rounds ${ranges.join(', ')}` : 'damaged or unfinished');
}
