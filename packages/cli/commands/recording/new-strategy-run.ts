import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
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

export async function newStrategy(given: string, { test = false } = {}): Promise<void> {
  const file = /\.\w+$/.test(given) ? given : `${given}.ts`;
  const language = CPP_ENDING.test(file) ? CPP : isPythonName(file) ? PYTHON : TYPESCRIPT;
  if (language === TYPESCRIPT && !isScriptName(file)) {
    const problem = `There are starters in TypeScript, JavaScript, Python and C++, so ${file} must end in .ts, .js, .py or .cpp.`;
    throw new ArenaError('usage', problem);
  }
  const { name, file: script } = parseStrategySpec(file.replace(CPP_ENDING, '.ts'));
  const path = language === CPP ? script.replace(/\.ts$/, extname(file)) : script;
  const testPath = path.replace(/\.\w+$/, /\.[cm]?js$/i.test(path) ? '.test.js' : '.test.ts');
  if (test && existsSync(testPath)) throw existsAlready(testPath);
  const writeTest = () => writeOutput(testPath, testFor(language, path));
  if (existsSync(path)) {
    if (!test) throw existsAlready(path);
    await writeTest();
    return printTestSteps(testPath);
  }
  await writeOutput(path, language.starter);
  const config = await language.pointEditors?.(path);
  const { steps = [], flags } = language.usage(path, name);
  const replay = `${name}.rpl`;
  print(
    `Wrote ${printable(path)}${config ? `, and ${printable(config)} so that your editor finds the types` : ''}. To try it:`,
  );
  const record = arenaCommand('record', '--save', 9, ...flags, '--use', `0=${name}`, '-o', replay);
  for (const command of [...steps, record, arenaCommand('view', replay)]) print(colors.cyan(`  ${command}`));
  if (!test) return;
  await writeTest();
  printTestSteps(testPath);
}

function existsAlready(file: string): ArenaError {
  return new ArenaError('file', `${file} exists already. Choose another name.`, { file });
}

/** A script is imported, so that vitest reruns the test when it changes. Other bots are named by their paths. */
function testFor(language: Language, file: string): string {
  const literal = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const name = basename(file);
  let bot = `import bot from ${literal(`./${name}`)};`;
  if (language === PYTHON)
    bot = `import { join } from 'node:path';\n\nconst bot = join(import.meta.dirname, ${literal(name)});`;
  if (language === CPP) {
    const command = shellWord(`./${name.replace(CPP_ENDING, '')}`);
    bot = `\n// Build it first, and run vitest in this folder.\nconst bot = { program: ${literal(command)} };`;
  }
  return `import { decide } from 'arena-replay';
import { expect, test } from 'vitest';
${bot}

/** Unit 0 is the bot's, and it decides first. */
const facingEnemyAt = (x${/\.[cm]?js$/i.test(file) ? '' : ': number'}) => ({
  map: { width: 8, height: 1 },
  units: [
    { at: [0, 0], team: 0 },
    { at: [x, 0], team: 1 },
  ],
});

test('it attacks an enemy that is next to it', async () => {
  const { action } = await decide(bot, facingEnemyAt(1));
  expect(action).toMatchObject({ type: 'attack', target: 1 });
});

test('it walks toward an enemy that is far away', async () => {
  const { action } = await decide(bot, facingEnemyAt(5));
  expect(action).toMatchObject({ type: 'move', to: { x: 1, y: 0 } });
});

// A position from a replay works too: const { action, trace } = await decide(bot, 'loss.rpl#round=30&unit=0');
`;
}

function printTestSteps(file: string): void {
  const lacking = [
    ...(canImport(file, 'vitest') ? [] : ['vitest']),
    ...(canImport(file, PACKAGE_NAME) ? [] : [shellWord(resolve(distPath('..')))]),
  ];
  print(`Wrote the test ${printable(file)}. To run it:`);
  if (lacking.length > 0) print(colors.cyan(printable(`  npm install --save-dev ${lacking.join(' ')}`)));
  print(colors.cyan(printable(`  npx vitest run ${shellWord(file)}`)));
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
  if (canImport(file, PACKAGE_NAME)) return undefined;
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

function canImport(file: string, name: string): boolean {
  try {
    return Boolean(createRequire(resolve(file)).resolve(`${name}/package.json`));
  } catch {
    return false;
  }
}
