// Runs the fuzz tests for longer than `npm test` does, on a new seed: `npm run fuzz -- [RUNS] [SEED]`.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const [runs = '20000', seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
console.log(`To try the same cases again: npm run fuzz -- ${runs} ${seed}`);
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '.fuzz.test.ts', '--testTimeout=0'];
const env = { ...process.env, FUZZ_RUNS: runs, FUZZ_SEED: seed };
process.exitCode = spawnSync(process.execPath, vitest, { env, stdio: 'inherit' }).status ?? 1;
