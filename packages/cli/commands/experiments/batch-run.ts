import { availableParallelism } from 'node:os';
import type { Experiment } from '../../../batch/experiment.ts';
import { defaultJournalName } from '../../../batch/identity.ts';
import { Journal } from '../../../batch/journal.ts';
import { Pool } from '../../../batch/pool.ts';
import { resultsOf, type Results } from '../../../batch/results.ts';
import { playOnPool, Schedule } from '../../../batch/schedule.ts';
import type { LoadedPlan } from '../../../batch/thread-messages.ts';
import { matchesText, seedList } from '../../../batch/wording.ts';
import { namesOf } from '../../../conditions/expression.ts';
import { parseCondition, type Condition } from '../../../conditions/parse.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import { strategiesUsed } from '../../../tools/replay-input.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import { note, print, printError, printJson, warn } from '../../output.ts';
import { prepareOutputs, writeResults } from './batch-outputs.ts';
import { watchProgress } from './batch-progress.ts';
import { formatResults } from './batch-report.ts';
import { setUpBatch } from './batch-setup.ts';
import type { BatchFlags } from './batch.ts';

const MOST_SEEDS = 20;

export async function batch(source: string | undefined, flags: BatchFlags): Promise<void> {
  const { experiment, runner, files } = await setUpBatch(source, flags);
  const condition = flags.where === undefined ? undefined : conditionFor(experiment, flags.where);
  const { output: outputs = [] } = flags;
  prepareOutputs(outputs, flags.keep, files);
  const journalName = flags.journal ?? (outputs.length > 0 ? `${outputs[0]}.journal` : defaultJournalName(experiment));
  const journal = new Journal(journalName, experiment);
  const schedule = new Schedule(experiment, journal);
  const progress = () => `${formatCount(journal.finished)} of ${matchesText(schedule.total)}`;
  if (journal.finished > 0) note(`Resuming from ${journalName}: ${progress()} are played.`);

  let results: Results | undefined;
  try {
    await play(schedule, journal, { plan: experiment.plan, bundles: runner.bundles }, flags);
    if (!schedule.isComplete) return;
    const finished = { experiment, journal, results: resultsOf(experiment, journal.records()) };
    for (const file of outputs) await writeResults(file, finished);
    if (condition?.hasUnseenNames) {
      for (const { traceNames = [] } of journal.records()) for (const name of traceNames) condition.seeTraceName(name);
    }
    results = finished.results;
  } finally {
    journal.close({ remove: results ? flags.journal === undefined : journal.isBlank });
    if (!results && journal.finished > 0) note(`${progress()} are saved in ${journalName}. The same command resumes.`);
  }
  await report(experiment, results, flags);
  condition?.checkNames();
}

/** A name that only a trace could have is checked once all is played, so it gets a warning now. Any other is checked at once. */
function conditionFor({ plan, variants }: Experiment, where: string): Condition {
  const condition = parseCondition(where);
  for (const [index, scenario] of plan.scenarios.entries()) {
    const names = strategiesUsed({ scenario, interventions: plan.interventions });
    condition.seeStage({
      teams: variants[index].teams,
      strategies: [...names].map((name) => ({ name, abilities: [] })),
    });
  }
  if (!condition.hasUnseenNames) condition.checkNames();
  const unknown = namesOf(condition.expression).filter(({ scope }) => scope === 'unknown');
  for (const name of new Set(unknown.map(({ name }) => name))) {
    warn(
      `--where: No event or unit has "${name}", so it is taken for a value of traces. If it is one, write trace.${name}.`,
    );
  }
  return condition;
}

async function play(
  schedule: Schedule,
  journal: Journal,
  loaded: LoadedPlan,
  { redis, jobs }: BatchFlags,
): Promise<void> {
  if (schedule.isComplete) return;
  if (redis !== undefined && jobs !== undefined) warn('With --redis the workers play, so give --jobs to them.');
  const signal = interruptSignal();
  const endProgress = watchProgress(journal, schedule.total);
  try {
    if (redis === undefined) await playOnPool(schedule, loaded, new Pool(jobs ?? availableParallelism()), signal);
    else await (await import('./batch-redis.ts')).playOnWorkers(redis, schedule, loaded, signal);
  } finally {
    endProgress();
  }
}

async function report(
  experiment: Experiment,
  results: Results,
  { json, output = [], keep }: BatchFlags,
): Promise<void> {
  if (json) printJson(results);
  else {
    print(await formatResults(experiment, results, process.stdout.columns || undefined));
    const written = [...output, ...(keep === undefined ? [] : [`${countOf(results.kept, 'replay')} in ${keep}`])];
    if (written.length > 0) print(`\nWrote ${printable(written.join(', '))}.`);
  }
  const { seeds } = experiment;
  if (seeds.count === 1 && seeds.at(0) > 1)
    note(`That was one seed. For ${seeds.at(0)} of them, write --seeds 1..${seeds.at(0)}.`);
  if (results.withMistakes > 0) {
    warn(`Strategies lost turns to errors or illegal actions in ${matchesText(results.withMistakes)}.`);
  }
  if (results.stopped === 0) return;
  const stopped = [...new Set(results.watch.filter(({ outcome }) => outcome === 'stopped').map(({ seed }) => seed))];
  const which = `${stopped.length === 1 ? 'Seed' : 'Seeds'} ${seedList(stopped, MOST_SEEDS)}`;
  printError(
    `${matchesText(results.stopped)} hung or crashed, and no team won ${results.stopped === 1 ? 'it' : 'them'}. ${which}.`,
  );
  failCheck();
}
