// A Redis URL on the command line may hold a password, and so may a misspelt flag or a misplaced argument.

/** What stands before the last @ of a URL, or of an argument such as `--redis=:PASSWORD@HOST`. */
const CREDENTIALS = /(?<=:\/\/).+@|(?<=^|=):.+@/s;

let commandLine: readonly string[] = [];

export function rememberPasswordsIn(args: readonly string[]): void {
  commandLine = args;
}

/** Masks the command line's credentials wherever the text repeats them. */
export function withoutPasswords(text: string): string {
  const secrets = commandLine.flatMap((arg) => CREDENTIALS.exec(arg) ?? []);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, ':PASSWORD@'), text);
}

/** Setting the title overwrites the arguments that other users can see. They stay visible until then. */
export function hidePasswordFromPs(): void {
  const typed = ['arena', ...commandLine].join(' ');
  if (withoutPasswords(typed) !== typed) process.title = withoutPasswords(typed);
}
