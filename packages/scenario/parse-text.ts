import { ArenaError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { parseJson } from './parse-json.ts';
import { parseYaml } from './parse-yaml.ts';
import { TextMistake, type ParsedText } from './parsed-text.ts';
import { plainSpaces } from './spelling.ts';

/** A scenario file's text. To have a large file refused, pass its first `LIMITS.jsonBytes + 1` bytes. */
export function decodeScenario(bytes: Uint8Array, file: string): string {
  if (bytes.length > LIMITS.jsonBytes) throw ArenaError.at('limit', tooLarge().message, { file });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const problem = `${file} is not UTF-8 text. Save it again with the encoding UTF-8.`;
    throw new ArenaError('scenario', problem, { file }, { kind: 'not-utf-8', file });
  }
}

/** A `.json` file is JSON. So is any other text that opens as JSON does, unless only YAML can read it. */
export function parseText(written: string, file = ''): ParsedText {
  if (isLongerThan(written, LIMITS.jsonBytes)) throw tooLarge();
  if (written.includes('\0'))
    throw new TextMistake('This is not UTF-8 text. A scenario is YAML or JSON, saved as UTF-8.');
  const text = plainSpaces(written.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n'));
  if (text.trim() === '') return parseYaml('');
  if (text.trimStart().startsWith('```'))
    throw new TextMistake('Remove the ``` lines of Markdown from around the scenario.');
  const fitsYaml = !isLongerThan(written, LIMITS.yamlBytes);
  // Blank lines take the place of opening YAML comments, so that lines keep their numbers.
  const json = text.replace(/^(?:(?:#.*)?\n)+/, (comments) => comments.replace(/.+/g, ''));
  const mustBeJson = /\.jsonc?$/i.test(file) || /^\s*(\{\s*)?\/[/*]/.test(json);
  if (mustBeJson || /^\s*\{\s*"/.test(json)) {
    try {
      return parseJson(json);
    } catch (error) {
      if (mustBeJson || !fitsYaml) throw error;
    }
  }
  if (!fitsYaml) throw tooLarge();
  return parseYaml(text);
}

export function isLongerThan(text: string, bytes: number): boolean {
  return text.length > bytes || (text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes);
}

function tooLarge(): TextMistake {
  const problem = 'The scenario is past the limit of 1 MiB of YAML or 8 MiB of JSON. Place large armies with shapes.';
  return new TextMistake(problem, undefined, 'limit');
}
