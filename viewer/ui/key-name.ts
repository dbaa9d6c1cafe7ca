/** What a US keyboard types on each punctuation key, without Shift and with it. */
const PUNCTUATION: Readonly<Record<string, string | undefined>> = {
  BracketLeft: '[{',
  BracketRight: ']}',
  Comma: ',<',
  Period: '.>',
  Semicolon: ';:',
  Quote: `'"`,
  Backquote: '`~',
  Slash: '/?',
};

/**
 * The key that a press counts as in a shortcut. A Latin layout goes by what the key types. A key that types a letter
 * of another script, as on a Russian layout, goes by what a US keyboard has in its place.
 */
export function latinKey({ key, code, shiftKey }: Pick<KeyboardEvent, 'key' | 'code' | 'shiftKey'>): string {
  // A Russian layout has its full stop and comma on the key for / and ?.
  const isRussianSlash = code === 'Slash' && key === (shiftKey ? ',' : '.');
  const isOtherScript = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key);
  if (!isOtherScript && !isRussianSlash) return key;
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter) return shiftKey ? letter : letter.toLowerCase();
  return PUNCTUATION[code]?.[Number(shiftKey)] ?? key;
}
