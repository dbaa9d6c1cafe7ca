/** A replay knows a strategy's name but not its file, so this is the file that `arena new-strategy` would make. */
export function strategyFlags(names: readonly string[]): string[] {
  return names.flatMap((name) => ['--strategy', `${name}=${name}.ts`]);
}
