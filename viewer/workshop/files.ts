// A project as files on the user's disk.
import { strToU8, zipSync } from 'fflate';
import { arenaCommand } from '../../packages/core/shell.ts';
import { BUILT_IN_NAMES } from '../editor/what-if/plan.ts';
import { challengeOf } from './challenges.ts';
import { singleFileBot, type Project } from './project.ts';
import type { BotCode } from './run/bot-job.ts';
import { text } from './strings.ts';

const MOST_FILE_BYTES = 1 << 20;

/** Throws with a message for the user if the file is too large or is not text. */
export async function readText(file: File): Promise<string> {
  if (file.size > MOST_FILE_BYTES) throw new Error(text().tooLarge(file.name));
  const read = await file.text();
  if (/[\0\ufffd]/.test(read)) throw new Error(text().notText(file.name));
  return read.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** It is named after its file, as the command would name it, unless that name needs care. */
export async function botInFile(file: File): Promise<BotCode> {
  const [, stem, ending] = /^(.*?)(?: \(\d+\))?(\.\w+)?$/.exec(file.name)!;
  const isUsable = /^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,63}$/u.test(stem) && !BUILT_IN_NAMES.includes(stem.toLowerCase());
  const name = isUsable ? stem : 'my-bot';
  return singleFileBot(name, name + (/^\.[cm]?[jt]s$/i.test(ending) ? ending : '.ts'), await readText(file));
}

function isSingleFile({ bots }: Project): boolean {
  return bots.length === 1 && bots[0].files.length === 1 && !bots[0].files[0].name.includes('/');
}

/** A zip if it has several files, with a folder for each bot. */
export function botFile(project: Project): File {
  const [{ name, files }] = project.bots;
  if (isSingleFile(project)) return new File([files[0].text], files[0].name);
  const entries = project.bots.flatMap((bot) =>
    bot.files.map((file) => [`${bot.name}/${file.name}`, strToU8(file.text)]),
  );
  return new File([zipSync(Object.fromEntries(entries)) as BlobPart], `${name}.zip`);
}

export function scenarioFile(project: Project): File {
  const ending = project.scenario.startsWith('{"') ? 'json' : 'yaml';
  return new File([project.scenario], `${challengeOf(project)?.id ?? 'scenario'}.${ending}`);
}

/** Records the bytes that Run does. */
export function recordCommand(project: Project): string {
  const { bots, team, seed } = project;
  const strategies = bots.flatMap(({ name, files: [entry] }) => {
    const path = isSingleFile(project) ? entry.name : `${name}/${entry.name}`;
    return ['--strategy', path.replace(/\.\w+$/, '') === name ? path : `${name}=${path}`];
  });
  const use = team === undefined ? [] : ['--use', `${team}=${bots[0].name}`];
  const scenario = scenarioFile(project).name;
  const output = scenario.replace(/\w+$/, 'rpl');
  return arenaCommand('record', scenario, ...strategies, ...use, '--sandbox', '--seed', seed || '1', '-o', output);
}

/** For a report whose bots a browser cannot run. A program's command never comes from the report. */
export function verifyCommand(report: string, { bots }: Project): string {
  const programs = bots.flatMap(({ name, kind }) => (kind === 'program' ? ['--program', `${name}=COMMAND`] : []));
  return arenaCommand('verify', report.replace(/^-/, './-'), '--sandbox', ...programs);
}

/** Found without parsing, as the text may have a mistake in it. */
export function scenarioName({ scenario }: Pick<Project, 'scenario'>): string | undefined {
  return /(?:^name|^\{"name"):[ \t]*(?:"(.*?)"|'(.*?)'|(.+?)(?: #.*)?$)/m.exec(scenario)?.slice(1).find(Boolean);
}
