import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { ArenaError } from '../../../core/errors.ts';
import { isScriptName } from '../../../core/script-name.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { printable } from '../../../core/text.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { PACKAGE_NAME } from '../../../host/module-scope.ts';
import { parseStrategySpec } from '../../../host/strategy-spec.ts';
import { distPath } from '../../../host/dist.ts';
import { colors, note, print } from '../../output.ts';
import starter from './starter.ts?raw';

export async function newStrategy(given: string): Promise<void> {
  const path = /\.\w+$/.test(given) ? given : `${given}.ts`;
  if (!isScriptName(path))
    throw new ArenaError('usage', `A strategy is TypeScript or JavaScript, so ${path} must end in .ts or .js.`);
  const { name, file } = parseStrategySpec(path);
  if (existsSync(file)) throw new ArenaError('file', `${file} exists already. Choose another name.`, { file });
  await writeOutput(file, starter);
  const replay = `${name}.rpl`;
  const config = await pointEditorsAtTypes(file);
  print(
    `Wrote ${printable(file)}${config ? `, and ${printable(config)} so that your editor finds the types` : ''}. To try it:`,
  );
  print(
    colors.cyan(`  ${arenaCommand('record', '--save', 9, '--strategy', file, '--use', `0=${name}`, '-o', replay)}`),
  );
  print(colors.cyan(`  ${arenaCommand('view', replay)}`));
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
