import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Reel } from './reels/reel.ts';

const MOST_STEM_LETTERS = 40;

/** A name that no file has. The scenario's name and the seed may be a stranger's, so only letters and digits stay. */
export function suggestedName({ stage, header }: Pick<Reel, 'stage' | 'header'>): string {
  const wordsOf = (text: string) =>
    text
      .slice(0, MOST_STEM_LETTERS)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = wordsOf(stage.name);
  const stem = [...(name.length > 0 ? name : ['match']), ...wordsOf(header.seed)].join('-');
  let file = `${stem}.rpl`;
  for (let copy = 2; existsSync(file); copy++) file = `${stem}-${copy}.rpl`;
  return file;
}

/** No shell stands between the prompt and the file, so `~` is read here. Commands know a replay by its ending. */
export function fileNamed(typed: string): string {
  const path = typed.replace(/^~(?=[\\/])/, homedir);
  return /\.rpl$/i.test(path) ? path : `${path}.rpl`;
}
