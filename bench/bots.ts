// What a turn costs when a bot makes it, and what paths cost.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { releasedFolder } from './baselines.ts';
import { CLI, inTurns, runNode, seconds, times } from './measure.ts';
import { measureTurns, type Bench } from './recording.ts';

const BOTS = {
  brawl: 'test/cases/brawl.ts',
  focus: 'test/cases/focus.ts',
  remember: 'bench/bots/remember.ts',
  walker: 'bench/bots/walker.ts',
};

type BotName = keyof typeof BOTS | 'soldier';

/** The flags that give both teams to a bot, or to a built-in strategy. */
function playedBy(name: BotName): string[] {
  return [...(name === 'soldier' ? [] : ['--strategy', BOTS[name]]), '--use', `0=${name}`, '--use', `1=${name}`];
}

const nanoseconds = (...values: number[]) => values.map((value) => `${value.toFixed(0)} ns`).join(', ');

/** 300 units against 300, across a field of 120 by 60 with four walls. The rest of a larger map is out of their way. */
function writeWalls({ scratch }: Bench, width = 120, height = 60): string {
  const isWall = (x: number, y: number) => x >= 30 && x <= 90 && x % 20 === 10 && (x + y) % 40 >= 6;
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (x === 120 || y === 60 || (y < 60 && isWall(x, y)) ? '#' : '.')).join(''),
  );
  const army = (left: number, team: number) => ({ rect: { from: [left, 0], to: [left + 19, 59], step: 2 }, team });
  const file = join(scratch, `walls-${width}.json`);
  writeFileSync(file, JSON.stringify({ map: { rows }, rules: { maxRounds: 20 }, units: [army(0, 0), army(100, 1)] }));
  return file;
}

/** Both builds must play the same match, or their times would say nothing. */
function overRelease(bench: Bench, figure: string, scenario: string, flags: string[]): void {
  const released = join(releasedFolder(), CLI);
  const { thenNs, nowNs } = inTurns(3, () => {
    const [then, now] = [released, CLI].map((cli) => measureTurns(bench, scenario, flags, cli));
    if (then.hash !== now.hash) throw new Error(`The release plays ${figure} differently.`);
    return { thenNs: then.turnNs, nowNs: now.turnNs };
  });
  bench.report(
    `${figure}: the release's turn over today's`,
    times(thenNs / nowNs),
    '≥ 5 ×',
    nanoseconds(thenNs, nowNs),
  );
}

/** Sets a bot's army beside the pawns of `clash-10k`, both as a whole recording and by the turn. */
function overPawns(bench: Bench, name: BotName, targets: { whole?: string; turn?: string }): void {
  const hasSmallCase = name === 'focus';
  const { botNs, pawnNs, botSeconds, pawnSeconds, smallNs } = inTurns(3, () => {
    const [bot, pawn] = [measureTurns(bench, 'clash-10k', playedBy(name)), measureTurns(bench, 'clash-10k')];
    return {
      botNs: bot.turnNs,
      pawnNs: pawn.turnNs,
      botSeconds: bot.cpuSeconds,
      pawnSeconds: pawn.cpuSeconds,
      smallNs: hasSmallCase ? measureTurns(bench, 'clash-1k', playedBy(name)).turnNs : NaN,
    };
  });
  const { report } = bench;
  report(`${name}: CPU over pawns`, times(botSeconds / pawnSeconds), targets.whole, seconds(botSeconds, pawnSeconds));
  report(`${name}: a turn over a pawn's`, times(botNs / pawnNs), targets.turn, nanoseconds(botNs, pawnNs));
  if (!hasSmallCase) return;
  report(`${name}: a turn at 10,000 units over 1,000`, times(botNs / smallNs), '1.5 ×', nanoseconds(botNs, smallNs));
}

export const BOT_CASES: Record<string, (bench: Bench) => void> = {
  brawl: (bench) => overPawns(bench, 'brawl', { whole: '3 ×' }),
  soldier: (bench) => overPawns(bench, 'soldier', { whole: '3 ×' }),
  focus: (bench) => overPawns(bench, 'focus', { turn: '12 ×' }),
  remember: (bench) => overPawns(bench, 'remember', { turn: '12 ×' }),

  walls(bench) {
    const [small, large] = [writeWalls(bench), writeWalls(bench, 2048, 2048)];
    overRelease(bench, 'walls', small, playedBy('walker'));
    const [largeNs, smallNs] = [large, small].map((file) => measureTurns(bench, file, playedBy('walker')).turnNs);
    const figure = 'walls: a turn on 2048 × 2048 over 120 × 60';
    bench.report(figure, times(largeNs / smallNs), '', nanoseconds(largeNs, smallNs));
  },

  starter(bench) {
    // Save 5 is written to a file, so that both builds play the same one.
    const save = join(bench.scratch, 'save-5.yaml');
    writeFileSync(save, runNode(CLI, 'saves', '5').stdout);
    // Each starter runs on both builds, so that a change to the bot is not taken for one to the engine.
    for (const [name, cli] of Object.entries({ starter: CLI, 'released-starter': join(releasedFolder(), CLI) })) {
      const file = join(mkdtempSync(join(bench.scratch, name)), `${name}.ts`);
      runNode(cli, 'new-strategy', file);
      overRelease(bench, name, save, ['--strategy', file, '--use', `0=${name}`]);
    }
  },
};
