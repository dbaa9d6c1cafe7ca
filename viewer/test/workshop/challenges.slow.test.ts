import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { CHALLENGES } from '../../workshop/challenges.ts';

const BOTS = {
  'starter.ts': readFileSync('viewer/workshop/challenges/starter.ts'),
  'solution.ts': readFileSync('viewer/test/workshop/solution.ts'),
};

test.each(CHALLENGES)(
  '$id is won by following the lessons, and after the first not by the starter',
  async (challenge) => {
    const cwd = folderWith({ ...BOTS, 'challenge.yaml': challenge.scenario });
    const winsOf = async (file) => {
      const command = `batch challenge.yaml --strategy bot=${file} --use 0=bot --sandbox --seeds 1..20 --json`;
      const { teams, withMistakes } = JSON.parse((await arena(command, { cwd })).stdout);
      expect(withMistakes).toBe(0);
      return teams[0].wins;
    };
    const [starter, solution] = [await winsOf('starter.ts'), await winsOf('solution.ts')];
    if (challenge === CHALLENGES[0]) expect([starter, solution]).toEqual([20, 20]);
    else expect(starter).toBeLessThan(Math.min(5, solution));
  },
);
