import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { withSourceOptions } from '../options.ts';
import { createProgram } from '../program.ts';

const [introduction, ...sections] = readFileSync(new URL('../../../docs/commands.md', import.meta.url), 'utf8').split(
  /^### `/m,
);
const sectionsByName = new Map(sections.map((text) => [text.slice(0, text.indexOf('`')), text]));
const { commands } = createProgram();

const flagsOf = ({ options }: Command) => options.map(({ long }) => long!);
const flagsIn = (text: string): string[] => text.match(/--[a-z][a-z-]*/g) ?? [];
const SHARED_FLAGS = [...flagsOf(withSourceOptions(new Command())), '--output', '--force', '--json'];

test('docs/commands.md has a section for each command, and explains the shared flags', () => {
  expect([...sectionsByName.keys()].sort()).toEqual(commands.map((command) => command.name()).sort());
  expect(flagsIn(introduction)).toEqual(expect.arrayContaining(SHARED_FLAGS));
});

test.each(commands.map((command) => [command.name(), command] as const))(
  'the section on %s has its flags and no others',
  (name, command) => {
    const documented = flagsIn(sectionsByName.get(name) ?? '');
    expect(flagsOf(command).filter((flag) => !documented.includes(flag) && !SHARED_FLAGS.includes(flag))).toEqual([]);
    expect(documented.filter((flag) => !flagsOf(command).includes(flag))).toEqual([]);
  },
);
