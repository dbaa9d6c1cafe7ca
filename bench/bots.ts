// What a turn costs when a bot makes it, and what paths cost.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { releasedFolder } from './baselines.ts';
import { CLI, inTurns, runNode, times } from './measure.ts';
import { measureTurns, type Bench } from './recording.ts';

const BOTS = {
  brawl: 'test/cases/brawl.ts',
  focus: 'test/cases/focus.ts',
  remember: 'bench/bots/remember.ts',
  walker: 'bench/bots/walker.ts',
};

/** The flags that give both teams to a bot, or to a built-in strategy. */
function playedBy(name: keyof typeof BOTS | 'soldier'): string[] {
  return [...(name === 'soldier' ? [] : ['--strategy', BOTS[name]]), '--use', `0=${name}`, '--use', `1=${name}`];
}

/** Reports the first cost over the second. Each is the CPU time of a turn, in ns. */
function compare({ report }: Bench, figure: string, target: string, measure: () => [number, number]): void {
  const { first, second } = inTurns(5, () => {
    const costs = measure();
    return { first: costs[0], second: costs[1] };
  });
  report(figure, times(first / second), target, `${first.toFixed(0)} ns, ${second.toFixed(0)} ns`);
}

/** 300 units against 300, across a field of 120 by 60 with four walls. The rest of a larger map is out of their way. */
function writeWalls({ scratch }: Bench, width = 120, height = 60): string {
  const isWall = (x: number, y: number) => x >= 30 && x <= 90 && x % 20 === 10 && (x + y) % 40 >= 6;
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (x === 120 || y === 60 || (y < 60 && isWall(x, y)) ? '#' : '.')).join(''),
  );
  const army = (left: number, team: number) => ({ rect: { from: [left, 0], to: [left + 19, 59], step: 2 }, team });
  const file = join(scratch, `walls-${width}.json`);
  writeFileSync(file, JSON.stringify({ map: { rows }, rules: { maxRounds: 150 }, units: [army(0, 0), army(100, 1)] }));
  return file;
}

/** Both builds must play the same match, or their times would say nothing. */
function overRelease(bench: Bench, figure: string, scenario: string, flags: string[]): void {
  const released = join(releasedFolder(), CLI);
  compare(bench, `${figure}: the release's turn over today's`, '≥ 5 ×', () => {
    const [then, now] = [released, CLI].map((cli) => measureTurns(bench, scenario, flags, cli));
    if (then.hash !== now.hash) throw new Error(`The release plays ${figure} differently.`);
    return [then.turnNs, now.turnNs];
  });
}

export const BOT_CASES: Record<string, (bench: Bench) => void> = {
  bots(bench) {
    const turnNs = (scenario: string, flags: string[] = []) => measureTurns(bench, scenario, flags).turnNs;
    for (const name of ['brawl', 'soldier', 'focus', 'remember'] as const) {
      const target = name === 'brawl' || name === 'soldier' ? '3 ×' : '12 ×';
      compare(bench, `${name}: a turn over a pawn's`, target, () => [
        turnNs('clash-10k', playedBy(name)),
        turnNs('clash-10k'),
      ]);
    }
    compare(bench, 'focus: a turn at 10,000 units over 1,000', '1.5 ×', () => [
      turnNs('clash-10k', playedBy('focus')),
      turnNs('clash-1k', playedBy('focus')),
    ]);
  },

  paths(bench) {
    const [small, large] = [writeWalls(bench), writeWalls(bench, 2048, 2048)];
    overRelease(bench, 'walls', small, playedBy('walker'));
    compare(bench, 'walls: a turn on 2048 × 2048 over 120 × 60', '', () => [
      measureTurns(bench, large, playedBy('walker')).turnNs,
      measureTurns(bench, small, playedBy('walker')).turnNs,
    ]);

    // Save 5 is written to a file, so that both builds play the same one.
    const [save, starter] = [join(bench.scratch, 'save-5.yaml'), join(bench.scratch, 'starter.ts')];
    for (const file of [save, starter]) rmSync(file, { force: true });
    writeFileSync(save, runNode(CLI, 'saves', '5').stdout);
    runNode(CLI, 'new-strategy', starter);
    overRelease(bench, 'starter', save, ['--strategy', starter, '--use', '0=starter']);
  },
};
