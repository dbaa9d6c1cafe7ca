// Bundled as the Web Worker of sandbox.slow.test.ts.
import { compileBot } from '../../packages/sandbox/compile.ts';
import { MatchFuel } from '../../packages/sandbox/fuel.ts';
import { QuickJs } from '../../packages/sandbox/quickjs.ts';
import { SandboxedStrategy } from '../../packages/sandbox/sandbox-bot.ts';
import { signaturesOf, startLocalMatch } from '../../packages/tools/match-runner.ts';
import { recordToBytes } from '../../packages/tools/record.ts';
import { inputOf } from '../support/inputs.ts';

async function record({ text, hash, scenario, fuel }) {
  const binary = await WebAssembly.compileStreaming(fetch('/quickjs.wasm'));
  const { code } = await compileBot({ name: 'bot.ts', text });
  const strategy = SandboxedStrategy.load(await QuickJs.create(binary), binary, code, 'bot.ts');
  await strategy.prepare(1);
  const strategies = new Map([['bot', strategy.traits]]);
  const signatures = signaturesOf(strategies);
  const input = { ...inputOf(scenario, signatures), sandbox: true, forfeit: true, fuel };
  const tanks = new MatchFuel(fuel);
  const createBot = (_, team) => strategy.createBot(tanks.tankOf(team));
  const play = async () => startLocalMatch(input, { strategies, createBot, fuelUsed: tanks.report });
  return [...(await recordToBytes({ stamps: [{ name: 'bot', hash }], signatures, play }, input)).bytes];
}

onmessage = ({ data }) => void record(data).then(postMessage, (error) => postMessage(String(error.stack)));
