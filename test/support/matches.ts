import { eventsOf } from '../../packages/core/round-events.ts';
import { openReplay } from '../../packages/replay/open.ts';
import { bytesSource } from '../../packages/replay/sources.ts';
import { localRunner } from '../../packages/tools/match-runner.ts';
import { recordToBytes } from '../../packages/tools/record.ts';
import { inputOf } from './inputs.ts';

/**
 * Records a scenario's text or a save, and opens the replay.
 * Options: `seed`, `set`, `use`, `rounds`, `trace`, `interventions`, `strategies` by name, `engine` for the engine's own
 * options, and `input` for more of the match's input.
 */
export async function play(source, options = {}) {
  const users = Object.entries(options.strategies ?? {}).map(([name, strategy]) => ({ name, hash: name, strategy }));
  const runner = localRunner(users, options.engine);
  const input = { ...inputOf(source, runner.signatures, options), ...options.input };
  const { bytes, stage, result } = await recordToBytes(runner, input);
  const replay = await openReplay(bytesSource(bytes));
  const events = [];
  for await (const transition of replay.transitions())
    for (const event of eventsOf(stage, transition)) events.push(event);
  return { bytes, replay, stage, result, events, input, runner };
}
