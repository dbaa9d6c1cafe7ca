import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { arena, CLI, folderWith, startArena } from '../support/cli.ts';
import { skipTerminalTests } from '../support/programs.ts';
import { openTerminal } from '../support/terminal.ts';

const FILES = {
  'duel.yaml': `
name: Duel
map: { rows: ["...#....", "........"] }
units:
  - { at: [0, 1], team: 0, icon: 将, name: Ada, atk: 100 }
  - { at: [7, 1], team: 1, icon: 🐉 }`,
  'endless.yaml': `
name: Endless
map: { width: 20, height: 10 }
rules: { maxRounds: 1000000 }
spawners:
  - { at: [0, 0], count: -1, unit: { team: 0 } }
  - { at: [19, 9], count: -1, unit: { team: 1 } }`,
  'hostile.yaml': String.raw`
name: "\e]2;owned\a"
map: { width: 3, height: 1 }
teams: ["\e[2Jred", blue]
units: [{ at: [0, 0], team: 0, name: "\e[?1049l", icon: "\e[H", atk: 999 }, { at: [2, 0], team: 1 }]`,
  'stuck.js': 'export default { decide(view) { while (view.round === 2); return { type: "idle" }; } };',
};

async function playing(args, options = {}) {
  const cwd = options.cwd ?? folderWith(FILES);
  const terminal = await openTerminal(cwd, options);
  onTestFinished(() => terminal.close());
  // The shell's line editor sets the terminal's modes at each prompt, so they are read before the next one.
  writeFileSync(
    join(cwd, 'run.sh'),
    `modes=$(stty -g)
    sh -c 'echo $$ > pid; exec "$@"' - "${process.execPath}" "${CLI}" play ${args}
    echo "status $?, modes $([ "$modes" = "$(stty -g)" ] && echo kept || echo changed)"`,
  );
  await terminal.enter('sh run.sh');
  const after = async (keys, wanted) => {
    await terminal.press(...keys.split(' '));
    return terminal.until(wanted);
  };
  const modes = async () =>
    (await terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}')).trim();
  const expectRestored = async (status) => {
    const text = await terminal.until(/status \d+, modes \w+/);
    expect(text).toContain(`status ${status}, modes kept`);
    expect(await modes()).toBe('0 1 1');
    return text;
  };
  const signal = (name) => process.kill(Number(readFileSync(join(cwd, 'pid'), 'utf8')), name);
  return { ...terminal, cwd, after, modes, expectRestored, signal };
}

describe.skipIf(skipTerminalTests)('play in a terminal', () => {
  test('shows four panes, steps both ways, and explains a picked unit', async () => {
    const { until, after, press, expectRestored } = await playing('duel.yaml --paused');
    const start = await until('q quit');
    for (const part of ['Map 8×2', 'Collision map', 'Messages', 'Top', '将· · · · · · 🐉'])
      expect(start).toContain(part);
    await after('Right Right', 'Round 2 ended');
    expect(await after('Left', /Round 1 +paused/)).toContain('· 将· · · · 🐉·');
    await after('u A d a Enter', 'Ada #0 stepped from [0, 1] to [1, 1]');
    await after('Tab', 'Decision of #1');
    await after('Escape', 'Messages');
    await after('?', 'retry with a new seed');
    await after('? g 3 Enter', /Round 3 +paused/);
    await after('+ +', '30/s');
    await after('Space', /Team 0 won in round \d+/);
    await after('Home', /Round 0 of/);
    await press('q');
    expect(await expectRestored(0)).toContain('Duel, seed 1. Team 0 won');
  });

  test('offers the saves when given nothing', async () => {
    const { until, after } = await playing('--paused');
    await until('Two Armies 两方会战');
    await after('1 0', 'Seven algorithms');
    await after('Up Enter', /Four Algorithms +seed 1/);
  });

  test('saves what record would, asks before replacing, and retries with a new seed', async () => {
    const { until, after, enter, cwd } = await playing('duel.yaml --speed 1000');
    const read = (file) => readFileSync(join(cwd, file), 'latin1');
    await until('s save the replay');
    await after('s Enter', 'Saved duel-1.rpl');
    await arena('record duel.yaml -o recorded.rpl', { cwd });
    expect(read('duel-1.rpl')).toBe(read('recorded.rpl'));

    writeFileSync(join(cwd, 'old.rpl'), 'precious');
    await after('s o l d Enter', 'old.rpl exists, and is not a replay. Replace it?');
    await after('Enter', 'duel-1-2.rpl');
    expect(read('old.rpl')).toBe('precious');
    await enter('nowhere/x');
    await until('its folder does not exist');
    await after('s o l d Enter y', 'Saved old.rpl');
    expect(read('old.rpl')).toBe(read('recorded.rpl'));
    await after('r', /seed (?!1 )\d+ .*ended/);
  });

  test("plays a report's zip back from its moment, and retries it", async () => {
    const cwd = folderWith(FILES);
    await arena('record duel.yaml --seed lucky -o duel.rpl', { cwd });
    await arena('report duel.rpl --round 2 -o bug.zip', { cwd });
    const { until, after } = await playing('bug.zip --paused', { cwd });
    await until(/seed lucky.*Round 2 of \d+/);
    await after('End', 'Team 0 won');
    await after('r', /seed \d+/);
  });

  test('starts an endless match at once, and can stop the run to its end', async () => {
    const { until, after, cwd } = await playing('endless.yaml');
    await until(/Round [1-9]\d* +playing/);
    await after('End', /Round [\d,]{5,} +seeking/);
    await after('Space', 'paused');
    await after('g 5 Enter', 'Round 5 ended');
    await after('s Enter', 'Saved');
    expect(JSON.parse((await arena('info endless-1.rpl --json', { cwd })).stdout).outcome).toBe('stopped');
  });

  test('follows a resize, down to a window too small and back', async () => {
    const { until, resize } = await playing('--save 5 --paused', { columns: 130, rows: 45 });
    const whole = await until('q quit');
    await resize(80, 24);
    await until(/Map 39×39, from[^]*q quit/);
    await resize(40, 12);
    await until((text) => text.includes('v panes') && !text.includes('Messages'));
    await resize(15, 5);
    await until('too small');
    await resize(130, 45);
    await until((text) => text === whole);
  });

  test('redraws only what changed, and ends up as a fresh drawing would', async () => {
    const { until, after, tmux, cwd, press } = await playing('--save 5 --paused', { columns: 130, rows: 45 });
    await until('q quit');
    const stepped = await after('> > Right', 'Round 21 ended');
    const sent = () => readFileSync(join(cwd, 'sent'), 'utf8');
    writeFileSync(join(cwd, 'sent'), '');
    await tmux('pipe-pane', `cat >> "${join(cwd, 'sent')}"`);
    await after('-', '4/s');
    await until(() => sent() !== '');
    expect(sent().length).toBeLessThan(30);
    await press('+', 'C-l');
    await until((text) => sent().includes('quit') && text === stepped);
  });

  test.each([
    ['Ctrl-C', ({ press }) => press('C-c')],
    ['SIGTERM', ({ signal }) => signal('SIGTERM')],
  ])('restores the terminal after %s', async (_, end) => {
    const terminal = await playing('endless.yaml');
    await terminal.until('playing');
    expect(await terminal.modes()).toBe('1 0 0');
    await end(terminal);
    await terminal.expectRestored(130);
  });

  test('gives the terminal back on Ctrl-Z, and takes it again at its new size', async () => {
    const { until, after, enter, modes, press, resize, expectRestored } = await playing('duel.yaml --paused');
    await until('q quit');
    await after('C-z', 'Stopped');
    expect(await modes()).toBe('0 1 1');
    await resize(70, 20);
    await enter('stty size');
    await until('20 70');
    await enter('fg');
    await until(/Round 0 +paused[^]*q quit/);
    await after('Right', 'Round 1 ended');
    await press('q');
    await expectRestored(0);
  });

  test('restores the terminal before an uncaught error is printed', async () => {
    const cwd = folderWith({ ...FILES, 'fault.cjs': 'process.on("SIGUSR2", () => { throw new Error("planted"); });' });
    const terminal = await playing('duel.yaml --paused', { cwd, env: { NODE_OPTIONS: '--require ./fault.cjs' } });
    await terminal.until('q quit');
    terminal.signal('SIGUSR2');
    expect(await terminal.expectRestored(1)).toContain('Error: planted');
  });

  test('shows a hang as the result, and can be left during one', async () => {
    const hung = await playing('duel.yaml --strategy stuck.js --use 0=stuck --hang-timeout 3');
    await hung.until('A strategy hung in round 2.');
    await hung.press('q');
    await hung.expectRestored(1);

    const hanging = await playing('duel.yaml --strategy stuck.js --use 0=stuck --hang-timeout 0 --paused');
    await hanging.until('q quit');
    await hanging.after('Right', 'Round 1 ended');
    await hanging.after('End', 'seeking');
    await hanging.press('q');
    await hanging.expectRestored(0);
  });

  test('plays what is left of a damaged replay, with a warning', async () => {
    const cwd = folderWith(FILES);
    await arena('record endless.yaml --rounds 300 -o cut.rpl', { cwd });
    const bytes = readFileSync(join(cwd, 'cut.rpl'));
    writeFileSync(join(cwd, 'cut.rpl'), bytes.subarray(0, bytes.lastIndexOf('chunk')));
    const { until, after, press, expectRestored } = await playing('cut.rpl --paused', { cwd });
    await until('This replay is damaged.');
    await after('End', 'stopped after round 255');
    await press('q');
    expect(await expectRestored(0)).toContain('warning: cut.rpl: It has no footer');
  });

  test('has colour, but none under NO_COLOR', async () => {
    for (const NO_COLOR of [undefined, '1']) {
      const { until, capture } = await playing('duel.yaml --paused', { env: { NO_COLOR } });
      await until('q quit');
      expect(/[[;][34]8;/.test(await capture())).toBe(!NO_COLOR);
    }
  });

  test("keeps a stranger's text as text", async () => {
    const { until, after, tmux, modes, press, expectRestored } = await playing('hostile.yaml');
    expect(await until(String.raw`\u001b[2Jred won`)).toContain(String.raw`\u001b]2;owned\u0007`);
    await after('Left u 0 Enter', String.raw`\u001b[?1049l #0`);
    expect(await modes()).toBe('1 0 0');
    await press('q');
    await expectRestored(0);
    expect(await tmux('display', '-p', '#{pane_title}')).not.toContain('owned');
  });
});

describe('play in a pipe', () => {
  test('prints plain rounds, the same from a scenario and from its replay', async () => {
    const cwd = folderWith(FILES);
    await arena('record duel.yaml -o duel.rpl', { cwd });
    const live = await arena('play duel.yaml', { cwd });
    expect(live).toMatchObject({ status: 0, stderr: '' });
    expect(live.stdout).toContain('Round 1\n· · · /\\· · · ·   ...#....\n· 将· · · · 🐉·   .0....1.\n');
    expect(live.stdout).toMatch(/was killed by Ada #0[^]*Top kills[^]*\nTeam 0 won in round \d+\.\n$/);
    expect(await arena('play duel.rpl', { cwd })).toEqual(live);
    expect((await arena('play duel.rpl --set units.1.atk=999', { cwd })).stdout).toContain('Team 1 won');
  });

  test('prints no escape code', async () => {
    expect((await arena('play hostile.yaml', { cwd: folderWith(FILES) })).stdout).toMatch(/^[\P{Cc}\n]+$/u);
  });

  test('ends quietly when the pipe closes', async () => {
    const running = startArena('play endless.yaml', { cwd: folderWith(FILES) });
    await running.printed(/Round 3\n/);
    running.child.stdout.destroy();
    expect(await running.finished).toMatchObject({ status: 0, stderr: '' });
  });

  test('lists the saves when given nothing, and refuses a missing file', async () => {
    expect((await arena('play')).stdout).toContain('Two Armies');
    expect(await arena('play none.rpl')).toMatchObject({ status: 2, stderr: expect.stringContaining('no such file') });
  });
});
