// The engine's worker. It does one job at a time, and fetches the sandbox only for a job that brings bots.
import { ArenaError, messageOf } from '../../../packages/core/errors.ts';
import type { MatchInput } from '../../../packages/engine/match-input.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { checkScenario } from '../../../packages/scenario/load.ts';
import { readChanges } from '../../../packages/tools/fork-changes.ts';
import { forkPoint, forkReplay, inputToFork } from '../../../packages/tools/fork.ts';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { recordMatch, type Recording, type RecordMatchOptions } from '../../../packages/tools/record.ts';
import { changedStrategies } from '../../../packages/tools/replay-input.ts';
import type { ByteSink } from '../../../packages/replay/replay.ts';
import { takeBreaks } from '../../ui/take-breaks.ts';
import type { ForkJob, Job, JobContext, Recorded, WorkerMessage } from './job.ts';

const REPORT_GAP_MS = 80;

const builtIns = localRunner();
const takeBreak = takeBreaks();
let isCancelled = false;
let reportedAtMs = -Infinity;

const context: JobContext = {
  send: (message: WorkerMessage) => postMessage(message),
  async afterRound(progress) {
    await takeBreak();
    if (isCancelled) throw new Error('The job was cancelled.');
    if (performance.now() - reportedAtMs < REPORT_GAP_MS) return;
    reportedAtMs = performance.now();
    context.send({ news: { progress } });
  },
};

const botJobs = () => import('../../workshop/run/bot-jobs.ts');

async function recorded(
  { scenario: { rules } }: MatchInput,
  record: (sink: ByteSink, options: RecordMatchOptions) => Promise<Recording>,
): Promise<Recorded> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const { result } = await record((piece) => pieces.push(piece as Uint8Array<ArrayBuffer>), {
    onRound: ({ number }, { units }) =>
      context.afterRound({ round: number, maxRounds: rules.maxRounds, alive: units.count }),
  });
  return { bytes: new Uint8Array(await new Blob(pieces).arrayBuffer()), result };
}

/** The editor keeps a scenario as it is written, without the abilities that its seats grant. */
function withSeats(input: MatchInput): MatchInput {
  if (input.scenario.rules.abilities !== 'granted') return input;
  return { ...input, scenario: checkScenario(input.scenario, { strategies: builtIns.signatures }).scenario };
}

async function fork(job: ForkJob): Promise<Recorded> {
  const { file, round, dropLater, bots } = job;
  const source = await openReplay(bytesSource(job.source));
  const runner = bots ? await (await botJobs()).runnerFor({ ...job, bots }, context, source.header) : builtIns;
  // An edited bot would not play the same past, so that is taken from the replay.
  const recordedActions = changedStrategies(source.header, runner).length > 0;
  const input = await inputToFork(source, runner, { round, file, recordedActions });
  const changes = readChanges(await forkPoint(source, round), runner, job);
  return recorded(input, (...output) => forkReplay(source, runner, input, { round, changes, dropLater }, ...output));
}

async function work(job: Job): Promise<unknown> {
  if (job.kind === 'fork') return fork(job);
  if (job.kind === 'record')
    return recorded(job.input, (...output) => recordMatch(builtIns, withSeats(job.input), ...output));
  if (job.kind !== 'play') return (await botJobs()).doBotJob(job, context);
  const { runner, input } = await (await botJobs()).matchOf(job, context);
  return recorded(input, (...output) => recordMatch(runner, input, ...output));
}

addEventListener('message', ({ data }: MessageEvent<Job | 'cancel'>) => {
  isCancelled = data === 'cancel';
  if (data === 'cancel') return;
  work(data).then(
    (done) => context.send({ done }),
    (error: unknown) =>
      context.send(error instanceof ArenaError ? { refusal: error.toData() } : { bug: messageOf(error) }),
  );
});
