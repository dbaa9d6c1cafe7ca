// node scripts/run.js bench/balance.ts [--save 9] [--seeds 200] [--set units.0.atk=30]
// Prints each hero's share of the wins, and exits with 1 if a contest is out of balance.
import { parseArgs } from 'node:util';
import { FAIR_SHARES, faultsOf, playContest, quantile } from './contest.ts';

const { values } = parseArgs({
  options: {
    save: { type: 'string' },
    seeds: { type: 'string', default: '200' },
    set: { type: 'string', multiple: true },
  },
});
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

for (const fair of FAIR_SHARES) {
  if (values.save !== undefined && Number(values.save) !== fair.save) continue;
  const contest = playContest(fair.save, Number(values.seeds), values.set);
  const [short, median, long] = [0.1, 0.5, 0.9].map((share) => quantile(contest.rounds, share));
  console.log(`Save ${fair.save}, ${values.seeds} seeds`);
  for (const { hero, share } of contest.shares) console.log(`  ${hero.padEnd(9)}${percent(share).padStart(6)}`);
  console.log(`  ${percent(contest.finished)} end before the limit`);
  console.log(`  median ${median} rounds; 8 in 10 last from ${short} to ${long}`);
  for (const fault of faultsOf(contest, fair)) {
    console.log(`  OUT OF BALANCE: ${fault}`);
    process.exitCode = 1;
  }
}
