import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';

const STACK_FRAME = /\n {4,}(at |\.\.\. \d+ lines matching).*/g;
/** The folders of an absolute path or a file URL, up to the file's own name. */
const FOLDERS =
  /(?<![\p{L}\p{N}_/.)\]-]|:(?=\/\/))(?:file:\/\/\/?)?(?:[A-Za-z]:[\\/]|\/(?=[^\s/\d][^\s/]*\/))(?:[^\s'"`\\/]+[\\/]+)*/gu;

/**
 * Gives the function that readies a strategy's text for a replay: no stack frames, and no folders before a file's
 * name. `folder` and a few others are known by name, since a space in a path hides where it ends.
 */
export function pathRemover(folder: string): (text: string) => string {
  const known = [folder, process.cwd(), homedir()]
    .filter((path) => /\s/.test(path))
    .flatMap((path) => [pathToFileURL(path).href, path])
    .sort((a, b) => b.length - a.length);
  return (text) =>
    known.reduce((rest, path) => rest.replaceAll(path, '/folder'), text.replace(STACK_FRAME, '')).replace(FOLDERS, '');
}
