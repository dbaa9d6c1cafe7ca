// What it costs to ask a bot about a match, over what it cost to record that match.
import { join } from 'node:path';
import { CLI, inTurns, runNode, seconds, times } from './measure.ts';
import type { Bench } from './recording.ts';

const ARMIES = 'bench/scenarios/clash-1k.yaml';
const BRAWL = ['--strategy', 'brawl=test/cases/brawl.ts'];
const BOTH_SIDES = ['--use', '0=brawl', '--use', '1=brawl'];

/** The flags that load the bot, and the rest of those that record its match. */
const MATCHES: Record<string, readonly [bot: string[], match: string[]]> = {
  'save 5': [
    ['--strategy', 'examples/archer.ts'],
    ['--save=5', '--use', '0=archer'],
  ],
  'two armies': [BRAWL, [ARMIES, ...BOTH_SIDES]],
  'two armies in the sandbox': [
    [...BRAWL, '--sandbox'],
    [ARMIES, ...BOTH_SIDES],
  ],
  'an army that traces': [
    ['--strategy', 'examples/archer.ts'],
    [ARMIES, '--use', '0=archer'],
  ],
  'an army among 10,000': [BRAWL, ['bench/scenarios/clash-10k.yaml', '--use', '0=brawl']],
  'save 5 in Python': [
    ['--strategy', 'bench/bots/brawl.py'],
    ['--save=5', '--use', '0=brawl'],
  ],
};

export function askCase({ scratch, report }: Bench): void {
  const file = join(scratch, 'asked.rpl');
  for (const [name, [bot, match]] of Object.entries(MATCHES)) {
    const { recording, asking } = inTurns(3, () => ({
      recording: runNode(CLI, 'record', ...match, ...bot, '-o', file).cpuSeconds,
      // It exits with 0 only if it asked about some positions, and no answer differs.
      asking: runNode(CLI, 'ask', file, ...bot).cpuSeconds,
    }));
    report(`${name}: asking over recording`, times(asking / recording), '1.5 ×', seconds(asking, recording));
  }
}
