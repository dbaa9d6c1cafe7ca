import { quickJsBinary } from '../../host/sandbox-launcher.ts';
import { inputOf } from '../../../test/support/inputs.ts';
import { isTurnEvent } from '../../core/events.ts';
import { eventsOf } from '../../core/round-events.ts';
import { DEFAULT_FUEL } from '../../core/limits.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';
import { BUILT_IN_STRATEGIES } from '../../strategies/built-in.ts';
import { countInstances } from '../../tools/contest.ts';
import { signaturesOf, startLocalMatch } from '../../tools/match-runner.ts';
import { recordToBytes } from '../../tools/record.ts';
import { compileBot } from '../compile.ts';
import { MatchFuel } from '../fuel.ts';
import { QuickJs } from '../quickjs.ts';
import { SandboxedStrategy } from '../sandbox-bot.ts';

export const DUEL = `
map: { width: 8, height: 3 }
rules: { maxRounds: 6 }
units:
  - { at: [0, 1], team: 0, strategy: bot }
  - { at: [0, 2], team: 0, strategy: bot }
  - { at: [7, 1], team: 1 }
`;

export async function load(text) {
  const binary = await quickJsBinary();
  const { code } = await compileBot({ name: 'bot.ts', text });
  return SandboxedStrategy.load(await QuickJs.create(binary), binary, code, 'bot.ts');
}

/** Plays the bot with this text as the strategy `bot`, using only what a browser has too. */
export async function playSandboxed(text, scenario = DUEL, { fuel = DEFAULT_FUEL, ...options } = {}) {
  const strategy = await load(text);
  const strategies = new Map([...BUILT_IN_STRATEGIES, ['bot', strategy.traits]]);
  const signatures = signaturesOf(strategies);
  const input = { ...inputOf(scenario, signatures, options), sandbox: true, forfeit: true, fuel };
  await strategy.prepare(countInstances(input, ['bot']).get('bot'));
  const tanks = new MatchFuel(fuel);
  const createBot = (name, team) => (name === 'bot' ? strategy.createBot(tanks.tankOf(team)) : undefined);
  const play = async () => startLocalMatch(input, { strategies, createBot, fuelUsed: tanks.report });
  const { bytes, stage, result } = await recordToBytes(
    { stamps: [{ name: 'bot', hash: '' }], signatures, play },
    input,
  );
  const events = [];
  for await (const transition of (await openReplay(bytesSource(bytes))).transitions())
    events.push(...eventsOf(stage, transition));
  const own = events.filter((event) => isTurnEvent(event) && event.unit < 2);
  return { bytes, result, events, own, logs: own.flatMap((event) => event.trace?.logs ?? []) };
}

/** A bot whose `decide` has this body, and idles after it. */
export function botThat(body, prelude = '') {
  return `${prelude}\nexport default { decide(view) {\n${body}\nreturn { type: 'idle' }; } };`;
}
