import { ArenaError, messageOf } from '../../../packages/core/errors.ts';
import type { MatchInput } from '../../../packages/engine/match-input.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { checkScenario } from '../../../packages/scenario/load.ts';
import { readChanges } from '../../../packages/tools/fork-changes.ts';
import { forkPoint, forkReplay, inputToFork } from '../../../packages/tools/fork.ts';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { recordMatch, type Recording, type RecordMatchOptions } from '../../../packages/tools/record.ts';
import type { ByteSink } from '../../../packages/replay/replay.ts';
import type { ForkJob, Job, WorkerMessage } from './job.ts';

const REPORT_GAP_MS = 80;

const runner = localRunner();

function send(message: WorkerMessage, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function reporting({ scenario: { rules } }: MatchInput): RecordMatchOptions {
  let reportedAtMs = -Infinity;
  return {
    onRound({ number }, { units }) {
      if (performance.now() - reportedAtMs < REPORT_GAP_MS) return;
      reportedAtMs = performance.now();
      send({ progress: { round: number, maxRounds: rules.maxRounds, alive: units.count } });
    },
  };
}

/** The editor keeps a scenario as it is written, without the abilities that its seats grant. */
function withSeats(input: MatchInput): MatchInput {
  if (input.scenario.rules.abilities !== 'granted') return input;
  return { ...input, scenario: checkScenario(input.scenario, { strategies: runner.signatures }).scenario };
}

async function fork(job: ForkJob, sink: ByteSink): Promise<Recording> {
  const { file, round, dropLater } = job;
  const source = await openReplay(bytesSource(job.source));
  const input = await inputToFork(source, runner, { round, file });
  const changes = readChanges(await forkPoint(source, round), runner, job);
  return forkReplay(source, runner, input, { round, changes, dropLater }, sink, reporting(input));
}

async function work(job: Job): Promise<void> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const sink: ByteSink = (piece) => pieces.push(piece as Uint8Array<ArrayBuffer>);
  const { result } = await (job.kind === 'fork'
    ? fork(job, sink)
    : recordMatch(runner, withSeats(job.input), sink, reporting(job.input)));
  const buffer = await new Blob(pieces).arrayBuffer();
  send({ recorded: { bytes: new Uint8Array(buffer), result } }, [buffer]);
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  work(data).catch((error: unknown) =>
    send(error instanceof ArenaError ? { refusal: error.toData() } : { bug: messageOf(error) }),
  );
});
