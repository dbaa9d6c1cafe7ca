import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';

const STACK_FRAME = /\n {4,}(at |\.\.\. \d+ lines matching).*/g;
/** The folders of an absolute path or a file URL, up to the file's own name. */
const FOLDERS =
  /(?<![\p{L}\p{N}_/.)\]-]|:(?=\/\/))(?:file:\/\/\/?)?(?:[A-Za-z]:[\\/]|\/(?=[^\s/\d][^\s/]*\/))(?:[^\s'"`\\/]+[\\/]+)*/gu;

/**
 * Gives the function that readies a strategy's text for a replay: no stack frames, and no folders before a file's
 * name. The given folders and a few others are known by name, since a space in a path hides where it ends.
 */
export function pathRemover(...folders: string[]): (text: string) => string {
  const known = [...folders, process.cwd(), homedir()]
    .filter((path) => /\s/.test(path))
    .flatMap((path) => [pathToFileURL(path).href, path])
    .sort((a, b) => b.length - a.length);
  return (text) => {
    if (!text.includes('/') && !text.includes('\\') && !text.includes('\n')) return text;
    return known
      .reduce((rest, path) => rest.replaceAll(path, '/folder'), text.replace(STACK_FRAME, ''))
      .replace(FOLDERS, '');
  };
}
