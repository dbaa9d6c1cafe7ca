// Python bots and programs as the host sees them: reading one, and starting it for a team.
import { isUtf8 } from 'node:buffer';
import { basename, dirname } from 'node:path';
import { ArenaError, optionError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { BotFailure } from '../engine/bot.ts';
import type { StrategyTraits } from '../engine/strategy.ts';
import type { Fields } from '../engine/untrusted.ts';
import { Supervisor } from '../programs/channel.ts';
import { programOfCommand, readCommand } from '../programs/command.ts';
import { Conversation, type Program } from '../programs/conversation.ts';
import { showLines } from '../programs/error-stream.ts';
import { fieldsOf } from '../programs/messages.ts';
import { ProgramBot, ProgramError } from '../programs/program-bot.ts';
import { programOfPython, readPythonFiles } from '../programs/python.ts';
import { roundSecondsOf, type BotLauncher, type BotSettings, type LaunchContext } from './bot-source.ts';
import type { ProgramSource, PythonSource } from './bot-source.ts';
import { checkStrategy } from '../engine/check-strategy.ts';
import { fileError } from './file-error.ts';
import { ReadFiles } from './read-files.ts';
import { RoundClock, Stopwatch, systemThreadId } from './round-clock.ts';
import { hashOfSources } from '../core/source-hash.ts';

/** Windows has no FIFOs. */
const IS_RELAYED = process.platform === 'win32';
const MOST_LOADING_LINES = 100;

/** None of its code runs yet. */
export function readPythonBot(name: string, file: string, settings: BotSettings): PythonSource {
  try {
    const sources = readPythonFiles(file, {
      isConfined: settings.sandbox,
      isSingleFile: settings.isSingleFile,
      onFile: ReadFiles.current?.add,
    });
    const hash = hashOfSources(sources.map(({ text }) => text));
    return { kind: 'python', name, hash, file, path: sources[0].path, sources, settings };
  } catch (error) {
    throw fileError(error, 'read', file);
  }
}

/** `text` is the command as the user gave it. Nothing of the bot's runs yet. */
export async function readProgram(name: string, text: string, settings: BotSettings): Promise<ProgramSource> {
  const refuse = (problem: string) => optionError('programs', `${name}=${text}`, problem);
  const command = await readCommand(text, refuse, ReadFiles.current?.add).catch((error: unknown) =>
    Promise.reject(fileError(error, 'read')),
  );
  const { files, options, argv } = command;
  const contents = files.map(({ bytes }) => Buffer.from(bytes).toString('latin1'));
  // Two settings of one program play differently, so its options count too.
  const hash = hashOfSources([...(files.length > 0 ? contents : [basename(argv[0])]), ...options]);
  const sources = files.flatMap(({ name, path, bytes }) =>
    isUtf8(bytes) && !bytes.includes(0) ? [{ name, path, text: new TextDecoder().decode(bytes) }] : [],
  );
  const path = sources[0]?.path ?? files[0]?.path ?? argv[0];
  return { kind: 'program', name, hash, file: text, path, sources, settings, command };
}

/** Starts the bot once to learn its traits. */
export async function programLauncher(
  source: PythonSource | ProgramSource,
  { print }: Pick<LaunchContext, 'print'>,
): Promise<BotLauncher> {
  const { name, settings } = source;
  const [supervisor, program] = await Promise.all([Supervisor.ofThisThread(systemThreadId()), programOf(source)]);
  const converse = (label?: string) =>
    new Conversation(supervisor, program, { hangSeconds: settings.hangSeconds, label, isRelayed: IS_RELAYED });
  const ready = greet(source, converse(), print);
  const shared = {
    plans: ready.plan === true,
    isSandboxed: settings.sandbox,
    entry: source.kind === 'python' ? source.sources[0].name : undefined,
    stopwatch: new Stopwatch(),
  };
  return {
    traits: traitsIn(ready, source.file),
    createBot(team, _stage, input) {
      const clock = new RoundClock(roundSecondsOf(settings, input));
      return new ProgramBot(converse(name), { ...shared, team, clock });
    },
  };
}

async function programOf(source: PythonSource | ProgramSource): Promise<Program> {
  const { file, path, settings } = source;
  const memoryMb = settings.sandbox ? settings.programMemoryMb : undefined;
  if (source.kind === 'program') return programOfCommand(source.command, file, memoryMb);
  return programOfPython(source.sources, {
    file,
    folder: dirname(path),
    isSingleFile: settings.isSingleFile,
    memoryMb,
  });
}

/** Returns the program's `ready`, and closes it. With `print`, what it printed until then is shown. */
function greet({ name, file }: PythonSource | ProgramSource, conversation: Conversation, print: boolean): Fields {
  const lines: string[] = [];
  let ready: Fields;
  try {
    ready = fieldsOf(conversation.greet((line) => lines.length < MOST_LOADING_LINES && lines.push(line)));
  } catch (error) {
    if (!(error instanceof BotFailure)) throw error;
    const tail = conversation.errorTail.replace(/^(?=.)/gm, '  ');
    const problem = `${printable(file)} did not finish loading. ${error.message}${tail && ` It wrote:\n${tail}`}`;
    if (error.cause === 'hang') throw new ArenaError('hang', problem, { file }, { kind: 'hang-while-loading' });
    throw new ArenaError('strategy', problem, { file });
  } finally {
    conversation.close();
    if (print) showLines(name, lines);
  }
  if (ready.error === undefined) return ready;
  const { source, message } = new ProgramError(ready.error);
  const problem = `${file} threw an error as it loaded${source ? ` at ${source}` : ''}: ${message}`;
  throw new ArenaError('strategy', printable(problem), { file });
}

function traitsIn({ icon, params, ranges, abilities }: Fields, file: string): StrategyTraits {
  const traits = { icon, params, ranges, abilities };
  checkStrategy({ ...traits, decide() {} }, file);
  return traits as StrategyTraits;
}
