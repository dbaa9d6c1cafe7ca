// A tournament's bots on their way through Redis. They come out sandboxed whatever the data says, and a command never travels.
import { z } from 'zod';
import { ArenaError } from '../../core/errors.ts';
import { botSettings, type BotSettings, type BotSource } from '../../host/bot-source.ts';
import { MOST_OWN_FILES } from '../../programs/command.ts';
import { withRuntime } from '../../sandbox/compile.ts';
import { COMPILED_MODULES, isPlainPath } from '../../tools/report-sources.ts';
import { parseJson } from '../journal-file.ts';

const COMMON = z.object({
  name: z.string(),
  hash: z.string(),
  hangSeconds: z.number().nonnegative(),
  programMemoryMb: z.int().positive(),
  isSingleFile: z.boolean().optional(),
});
const PYTHON_FILE = z.object({ name: z.string().refine(isPlainPath), text: z.string() });
const SENT_BOTS = z.array(
  z.union([
    COMMON.extend({ modules: COMPILED_MODULES }),
    COMMON.extend({ files: z.array(PYTHON_FILE).min(1).max(MOST_OWN_FILES) }),
  ]),
);

/** It holds no path of this machine. */
export function packBots(bots: readonly BotSource[]): string {
  const packed = bots.flatMap((bot): object[] => {
    const { hangSeconds, programMemoryMb, isSingleFile } = bot.settings;
    const common = { name: bot.name, hash: bot.hash, hangSeconds, programMemoryMb, isSingleFile };
    if (bot.kind === 'quickjs') return [{ ...common, modules: bot.code.modules }];
    return bot.kind === 'python' ? [{ ...common, files: bot.sources.map(({ name, text }) => ({ name, text })) }] : [];
  });
  return JSON.stringify(packed);
}

/** Throws if the data is malformed, or asks for more memory than the worker allows. */
export function unpackBots(
  text: string,
  worker: Partial<Pick<BotSettings, 'hangSeconds' | 'programMemoryMb'>>,
): BotSource[] {
  const { data: bots } = SENT_BOTS.safeParse(parseJson(text));
  if (!bots) throw new ArenaError('usage', "The batch's bots are malformed.");
  return bots.map((bot) => {
    const { name, hash, programMemoryMb, isSingleFile } = bot;
    const hangSeconds = worker.hangSeconds ?? bot.hangSeconds;
    const settings = botSettings({ sandbox: true, hangSeconds, programMemoryMb, isSingleFile });
    const common = { name, hash, file: name, path: name, settings };
    if ('modules' in bot) return { ...common, kind: 'quickjs', sources: [], code: withRuntime(bot.modules) };
    if (programMemoryMb > botSettings(worker).programMemoryMb) {
      const fix = `Start the worker with --program-memory ${programMemoryMb}.`;
      throw new ArenaError('usage', `The batch gives its bots more memory than the worker allows. ${fix}`);
    }
    return { ...common, kind: 'python', sources: bot.files.map((file) => ({ ...file, path: file.name })) };
  });
}
