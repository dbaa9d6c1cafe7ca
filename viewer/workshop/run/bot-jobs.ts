// The worker's side of the jobs that run users' bots. Each does what the command of the same name does with `--sandbox`.
import { OUT_OF_FUEL } from '../../../packages/core/forfeit.ts';
import { hashFrame } from '../../../packages/core/hash.ts';
import { ERROR, ILLEGAL } from '../../../packages/core/round.ts';
import type { MatchInput } from '../../../packages/engine/match-input.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { layOut } from '../../../packages/scenario/layout.ts';
import { loadScenario } from '../../../packages/scenario/load.ts';
import { askingInput, askRounds, type AskedRound } from '../../../packages/tools/ask.ts';
import type { MatchRunner } from '../../../packages/tools/match-runner.ts';
import { inputOf } from '../../../packages/tools/replay-input.ts';
import { runMatch, type MatchObserver } from '../../../packages/tools/run-match.ts';
import { FailureCounter, isMistake } from '../../../packages/tools/strategy-failures.ts';
import { verifyReplay, type Verdict } from '../../../packages/tools/verify.ts';
import type { JobContext } from '../../editor/run/job.ts';
import type { AskJob, BotJob, Mistake, PlayJob, Position, SeedsJob, Survey, VerifyJob } from './bot-job.ts';
import { runnerFor } from './watched-runner.ts';

export { runnerFor };

const MOST_MISTAKES = 20;

export async function doBotJob(job: Exclude<BotJob, PlayJob>, context: JobContext): Promise<unknown> {
  if (job.kind === 'ask') return ask(job, context);
  if (job.kind === 'seeds') return playSeeds(job, context);
  if (job.kind === 'verify') return verify(job, context);
  await runnerFor(job, context);
  return undefined;
}

export async function matchOf(
  job: PlayJob | SeedsJob,
  context: JobContext,
): Promise<{ runner: MatchRunner; input: MatchInput }> {
  const runner = await runnerFor(job, context);
  const use = job.team === undefined ? [] : [`${job.team}=${job.bots[0].name}`];
  const { scenario } = loadScenario(job.scenario, { strategies: runner.signatures, use, abilities: 'granted' });
  return { runner, input: { scenario, seed: job.seed, interventions: [], trace: 'auto', ...runner.rules } };
}

async function playSeeds(job: SeedsJob, context: JobContext): Promise<void> {
  const { runner, input } = await matchOf(job, context);
  const [{ name }] = job.bots;
  const team = job.team ?? firstTeamOf(name, input);
  for (let number = 1; number <= job.count; number++) {
    const failures = new FailureCounter([name]);
    let [end, isForfeited] = ['', false];
    const observer: MatchObserver = ({ stage, trackFrame }) => {
      const frame = trackFrame();
      return (round, ending) => {
        failures.add(round, frame, stage);
        isForfeited ||= round.forfeits?.some((forfeit) => forfeit.team === team) ?? false;
        if (ending) end = `${round.number} ${hashFrame(stage, frame)}`;
        const { maxRounds } = input.scenario.rules;
        return context.afterRound({ round: round.number, maxRounds, alive: frame.units.count });
      };
    };
    const seed = String(number);
    const { outcome, winner } = (await runMatch(runner, { ...input, seed, trace: 'basic' }, [observer])).ending;
    const hasMistake = failures.failures.some((failure) => failure.strategy === name && isMistake(failure));
    context.send({ news: { seed: { seed, outcome, isWon: winner === team, isForfeited, hasMistake, end } } });
  }
}

function firstTeamOf(strategy: string, { scenario }: MatchInput): number | undefined {
  const { units } = layOut(scenario);
  const team = units.team.find((_, id) => scenario.units[units.group[id]].strategy === strategy);
  return team ?? scenario.spawners.find(({ unit }) => unit.strategy === strategy)?.unit.team;
}

async function verify(job: VerifyJob, context: JobContext): Promise<Verdict> {
  const replay = await openReplay(bytesSource(job.source));
  const runner = await runnerFor(job, context, replay.header);
  const { input } = await inputOf(replay, runner, { file: job.file });
  const onRound = (round: number) =>
    context.send({ news: { progress: { round, maxRounds: replay.lastRound, alive: 0 } } });
  return verifyReplay(replay, runner, input, { onRound });
}

async function ask(job: AskJob, context: JobContext): Promise<Survey> {
  const { file, focus, isWholeMatch } = job;
  const replay = await openReplay(bytesSource(job.source));
  const runner = await runnerFor(job, context, replay.header);
  const input = await askingInput(replay, runner, { file, all: true, ...(!isWholeMatch && focus) });
  const differences: Position[] = [];
  const mistakes = new Map<string, Mistake>();
  let [asked, differing] = [0, 0];
  let stoppedIn: number | undefined;
  // A recorded forfeit is not taken as given, so that the bot fails again and its line can be found.
  for await (const step of askRounds(runner, { ...input, knownForfeits: [] })) {
    if ('stop' in step) {
      stoppedIn = step.stop.round;
      break;
    }
    const { number: round, answers, differing: slots } = step;
    const slot = round === focus?.round ? answers.asked.find((each) => step.unitAt(each) === focus.unit) : undefined;
    if (slot !== undefined)
      context.send({ news: { answer: { ...step.position(slot), transition: step.transitionWith(slot) } } });
    asked += answers.asked.length;
    differing += slots.length;
    if (slots.length > 0) differences.push({ round, unit: step.unitAt(slots[0]) });
    for (const mistake of mistakesIn(step)) {
      const place = `${mistake.strategy} ${mistake.source}`;
      if (mistakes.has(place)) mistakes.get(place)!.count++;
      else if (mistakes.size < MOST_MISTAKES) mistakes.set(place, mistake);
    }
    await context.afterRound({ round, maxRounds: replay.lastRound, alive: step.transition.after.units.count });
  }
  return { asked, differing, differences, mistakes: [...mistakes.values()], stoppedIn };
}

/** The bots' own throws and illegal actions. The turns that fuel or a forfeit cost have no line, and are left out. */
function* mistakesIn(asked: AskedRound): Generator<Mistake> {
  const { number: round, stage, transition, answers } = asked;
  const isOwn = (message?: string, source?: string) => source !== undefined && message !== OUT_OF_FUEL;
  for (const { strategy, source, message } of answers.plans) {
    if (isOwn(message, source))
      yield { strategy: stage.strategies[strategy].name, round, source, message: message!, count: 1 };
  }
  for (const [slot, { result, detail: { source, message = '' } = {} }] of answers.bySlot) {
    if ((result !== ERROR && result !== ILLEGAL) || !isOwn(message, source)) continue;
    const { name } = stage.strategies[transition.before.units.strategy[slot]];
    yield { strategy: name, round, unit: asked.unitAt(slot), source, message, count: 1 };
  }
}
