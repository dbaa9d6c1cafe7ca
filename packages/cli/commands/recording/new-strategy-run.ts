import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { ArenaError } from '../../../core/errors.ts';
import { isPythonName, isScriptName } from '../../../core/script-name.ts';
import { arenaCommand, shellWord } from '../../../core/shell.ts';
import { printable } from '../../../core/text.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { PACKAGE_NAME } from '../../../host/module-scope.ts';
import { parseStrategySpec } from '../../../host/strategy-spec.ts';
import { distPath } from '../../../host/dist.ts';
import { pythonModuleFolder } from '../../../programs/python.ts';
import { colors, note, print } from '../../output.ts';
import cppStarter from './starter.cpp?raw';
import pythonStarter from './starter.py?raw';
import starter from './starter.ts?raw';

interface Language {
  readonly starter: string;
  /** Sets up the user's editor, if it needs that. Returns the file written for it. */
  pointEditors?(file: string): Promise<string | undefined>;
  /** The commands that must come first, and the flags that load the bot. */
  usage(file: string, name: string): { steps?: string[]; flags: string[] };
}

const CPP_ENDING = /\.(cpp|cc|cxx)$/i;
const asStrategy = (file: string) => ({ flags: ['--strategy', file] });
const TYPESCRIPT: Language = { starter, pointEditors: pointEditorsAtTypes, usage: asStrategy };
const PYTHON: Language = { starter: pythonStarter, pointEditors: pointEditorsAtModule, usage: asStrategy };
const CPP: Language = {
  starter: cppStarter,
  usage(file, name) {
    const source = isAbsolute(file) || /^\.\.?[\\/]/.test(file) ? file : `./${file}`;
    const program = source.replace(CPP_ENDING, '');
    return {
      steps: [`g++ -std=c++17 -O2 -o ${shellWord(program)} ${shellWord(source)}`],
      flags: ['--program', `${name}=${shellWord(program)}`],
    };
  },
};

export async function newStrategy(given: string): Promise<void> {
  const file = /\.\w+$/.test(given) ? given : `${given}.ts`;
  const language = CPP_ENDING.test(file) ? CPP : isPythonName(file) ? PYTHON : TYPESCRIPT;
  if (language === TYPESCRIPT && !isScriptName(file)) {
    const problem = `There are starters in TypeScript, JavaScript, Python and C++, so ${file} must end in .ts, .js, .py or .cpp.`;
    throw new ArenaError('usage', problem);
  }
  const { name, file: script } = parseStrategySpec(file.replace(CPP_ENDING, '.ts'));
  const path = language === CPP ? script.replace(/\.ts$/, extname(file)) : script;
  if (existsSync(path)) throw new ArenaError('file', `${path} exists already. Choose another name.`, { file: path });
  await writeOutput(path, language.starter);
  const config = await language.pointEditors?.(path);
  const { steps = [], flags } = language.usage(path, name);
  const replay = `${name}.rpl`;
  print(
    `Wrote ${printable(path)}${config ? `, and ${printable(config)} so that your editor finds the types` : ''}. To try it:`,
  );
  const record = arenaCommand('record', '--save', 9, ...flags, '--use', `0=${name}`, '-o', replay);
  for (const command of [...steps, record, arenaCommand('view', replay)]) print(colors.cyan(`  ${command}`));
}

/** The Python module is in no place where an editor looks. Returns the file written to tell it. */
async function pointEditorsAtModule(file: string): Promise<string | undefined> {
  const folder = pythonModuleFolder();
  const config = join(dirname(file), 'pyrightconfig.json');
  if (existsSync(config) && readFileSync(config, 'utf8').includes(JSON.stringify(folder))) return undefined;
  // A new pyrightconfig.json would take the place of the settings in a pyproject.toml.
  if (existsSync(config) || existsSync(join(dirname(file), 'pyproject.toml'))) {
    note(`If your editor does not find arena_replay, add this folder to its paths: ${folder}`);
    return undefined;
  }
  await writeOutput(config, `${JSON.stringify({ extraPaths: [folder] }, undefined, 2)}\n`);
  return config;
}

/** Where arena is installed globally, an editor needs telling where its types are. Returns the file written for that. */
async function pointEditorsAtTypes(file: string): Promise<string | undefined> {
  if (findsPackage(file)) return undefined;
  const types = distPath('types/library/index.d.ts');
  const paths = { [PACKAGE_NAME]: [types] };
  const config = join(dirname(file), 'tsconfig.json');
  if (existsSync(config)) {
    if (readFileSync(config, 'utf8').includes(JSON.stringify(types))) return undefined;
    note(`If your editor finds no types, add to compilerOptions in ${config}: "paths": ${JSON.stringify(paths)}`);
    return undefined;
  }
  const modules = { target: 'es2023', module: 'preserve', allowImportingTsExtensions: true, allowJs: true };
  await writeOutput(
    config,
    `${JSON.stringify({ compilerOptions: { ...modules, strict: true, noEmit: true, paths } }, undefined, 2)}\n`,
  );
  return config;
}

function findsPackage(file: string): boolean {
  try {
    return Boolean(createRequire(resolve(file)).resolve(PACKAGE_NAME));
  } catch {
    return false;
  }
}
