// What a bot in a child process costs. Every time here includes the CPU time of the children.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SAVES } from '../packages/scenario/saves.ts';
import { CLI, inTurns, runNode, times } from './measure.ts';
import { record, type Bench } from './recording.ts';

const BOTH_TEAMS = ['--use', '0=brawl', '--use', '1=brawl'];
const IN_NODE = ['--strategy', 'test/cases/brawl.ts', ...BOTH_TEAMS];
const IN_PYTHON = ['--strategy', 'bench/bots/brawl.py', ...BOTH_TEAMS];
const MATCHES = 40;
/** Runs a command, and collects the processes that bubblewrap leaves to the system, so that their time counts too. */
const ADOPT_ORPHANS = `import contextlib, ctypes, os, subprocess, sys
PR_SET_CHILD_SUBREAPER = 36
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
subprocess.run(sys.argv[1:], check=True)
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()`;

/** Linux adds the time of each process that has ended to its parent's, and counts in hundredths of a second. */
function withChildren<Result>(run: () => Result): Result & { allSeconds: number } {
  const secondsSoFar = () => {
    const fields = readFileSync('/proc/self/stat', 'latin1').split(') ').at(-1)!.split(' ');
    return (Number(fields[13]) + Number(fields[14])) / 100;
  };
  const before = secondsSoFar();
  return { ...run(), allSeconds: secondsSoFar() - before };
}

function measureTurn(bench: Bench, flags: string[]): { turnUs: number; hash: string } {
  const { allSeconds, turns, hash } = withChildren(() => record(bench, 'clash-1k', ...flags));
  const startUp = withChildren(() => record(bench, 'clash-1k', ...flags, '--rounds', '0'));
  return { turnUs: (1e6 * (allSeconds - startUp.allSeconds)) / turns, hash };
}

export const PROGRAM_CASES: Record<string, (bench: Bench) => void> = {
  'python-turn'(bench) {
    const { pythonUs, nodeUs } = inTurns(3, () => {
      const [python, node] = [IN_PYTHON, IN_NODE].map((flags) => measureTurn(bench, flags));
      if (python.hash !== node.hash) throw new Error('Python played another match.');
      return { pythonUs: python.turnUs, nodeUs: node.turnUs };
    });
    const detail = `${pythonUs.toFixed(1)} µs, ${nodeUs.toFixed(2)} µs`;
    bench.report('brawl: a turn in Python over one in Node', times(pythonUs / nodeUs), '150 ×', detail);
  },

  'python-start'({ scratch, report }) {
    const batch = ['batch', 'bench/scenarios/tiny.yaml', '--rounds=1', '--jobs=1', '-o', join(scratch, 'out.csv')];
    const secondsOf = (seeds: number, flags: string[]) => {
      const args = ['-c', ADOPT_ORPHANS, process.execPath, CLI, ...batch, `--seeds=1..${seeds}`, ...flags];
      return withChildren(() => ({ output: execFileSync('python3', args) })).allSeconds;
    };
    const msPerTeam = (...flags: string[]) =>
      (1000 * (secondsOf(1 + MATCHES, flags) - secondsOf(1, flags))) / MATCHES / 2;
    const { bare, jailed } = inTurns(3, () => ({
      bare: msPerTeam(...IN_PYTHON),
      jailed: msPerTeam(...IN_PYTHON, '--sandbox'),
    }));
    report('Python: start-up for a team in a batch', `${bare.toFixed(1)} ms`);
    report('Python: the same in the sandbox', `${jailed.toFixed(1)} ms`, '50 ms');
  },

  'python-starter'(bench) {
    const starter = join(bench.scratch, 'starter.py');
    rmSync(starter, { force: true });
    runNode(CLI, 'new-strategy', starter);
    const forfeitCounts = SAVES.map(({ number: save }) => {
      const flags = ['--strategy', starter, '--use', '0=starter', '--forfeit', '--round-time', '0.5'];
      const { forfeits = [] } = JSON.parse(record(bench, `--save=${save}`, ...flags).stdout) as {
        forfeits?: unknown[];
      };
      return forfeits.length;
    });
    const late = forfeitCounts.filter((count) => count > 0).length;
    bench.report('Python starter: saves lost on a quarter of the time', String(late), '0');
  },
};
