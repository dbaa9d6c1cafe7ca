import { readFileSync } from 'node:fs';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { recordToBytes } from '../../../packages/tools/record.ts';
import { inputOf } from '../../../test/support/inputs.ts';
import { play } from '../../../test/support/matches.ts';

function once(make) {
  let made;
  return () => (made ??= make());
}

/** For matches whose events are too many to list. */
function recordOnly(source, options = {}) {
  const runner = localRunner([]);
  return recordToBytes(runner, inputOf(source, runner.signatures, options));
}

function benchmark(name, rounds) {
  return once(() => recordOnly(readFileSync(`bench/scenarios/${name}.yaml`, 'utf8'), { rounds }));
}

/** Ada hits Bob in round 3 and kills him in round 4, then does the same to Cy in rounds 7 and 8. */
export const duel = once(() =>
  play(`
map: { width: 12, height: 3 }
rules: { order: id }
teams: [{ name: Red }, { name: Blue }]
units:
  - { at: [0, 1], team: 0, name: Ada, atk: 100 }
  - { at: [5, 1], team: 1, name: Bob }
  - { at: [11, 1], team: 1, name: Cy }
`),
);

export const MARKUP = '<img src=x onerror=alert(1)>';

const SAGE_ROUNDS = {
  1({ trace }) {
    trace.candidate({ label: 'hide', terms: { safety: 2, ground: -1 } });
    trace.candidate({ label: 'shield', terms: { safety: 7, ground: 0.5 }, chosen: true });
    for (let step = 1; step <= 5; step++) trace.candidate({ at: { x: step, y: 0 }, score: -step });
    trace.value('mood', 'wary');
    trace.note('Better safe than sorry.');
    trace.log(MARKUP);
    return { type: 'ability', name: 'ward', why: 'cautious' };
  },
  2: () => ({ type: 'ability', name: 'blink', at: { x: 2, y: 0 } }),
  3() {
    throw new Error('out of ideas');
  },
  4({ trace }) {
    for (let note = 0; note < 20; note++) trace.note(`thought ${note}`);
    return { type: 'idle' };
  },
  20: () => ({ type: 'ability', name: 'bolt', target: 1 }),
  21: () => ({ type: 'ability', name: 'rewind' }),
};

/** A scripted hero: a buff, a blink, an error, a cut trace, then in round 20 a kill that round 21 undoes. */
export const sage = once(() =>
  play(
    `
map: { rows: ["....#..", ".f+.#..", "....#.."] }
rules: { order: id, maxRounds: 40 }
crystals: { rate: 1, max: 1 }
teams: [{ name: Wise }, { name: "${MARKUP}" }]
units:
  - { at: [0, 0], team: 0, name: Sage, strategy: sage, energy: 40 }
  - { at: [6, 0], team: 1, name: "${MARKUP}", hp: 10, vision: 1 }
spawners:
  - { at: [6, 2], delay: 2, count: 2, unit: { team: 1, name: Imp, hp: 7, vision: 1 } }
`,
    {
      strategies: {
        sage: {
          abilities: ['ward', 'blink', 'bolt', 'rewind', 'warp'],
          decide: (view) => SAGE_ROUNDS[view.round]?.(view) ?? { type: 'idle' },
        },
      },
    },
  ),
);

/** Two units that never meet, for 6,000 rounds. */
export const stalemate = once(() =>
  recordOnly('{ map: { rows: [".#."] }, units: [{ at: [0, 0], team: 0 }, { at: [2, 0], team: 1 }] }', { rounds: 6000 }),
);

export const twoArmies = once(() => play(5));
export const endless = benchmark('endless', 20_000);
export const freeForAll = benchmark('free-for-all-10k', 12);
