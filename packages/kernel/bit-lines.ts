// Lines of bits. Each knows its first and last member, and so finds the nearest to a place quickly.
import { lineFirst, lineLast, lineWords } from './columns.ts';
import { lineCount, wordsPerLine } from './settings.ts';

/** An empty line has `FAR` as its first member and `-FAR` as its last. That is beyond any map, yet safe to square. */
const FAR = 16384;

for (let line = 0; line < lineCount; line++) setEnds(line, FAR, -FAR);

function setEnds(line: i32, first: i32, last: i32): void {
  lineFirst[line] = first as i16;
  lineLast[line] = last as i16;
}

function wordOf(line: i32, place: i32): i32 {
  return line * wordsPerLine + (place >> 6);
}

/** The nearest member at or after `place`. There must be one. */
function next(line: i32, place: i32): i32 {
  let word = wordOf(line, place);
  let bits = lineWords[word] >> (place as u64);
  for (; bits === 0; bits = lineWords[++word]) place = (place | 63) + 1;
  return place + (ctz(bits) as i32);
}

/** The nearest member at or before `place`. There must be one. */
function previous(line: i32, place: i32): i32 {
  let word = wordOf(line, place);
  let bits = lineWords[word] << (~place as u64);
  for (; bits === 0; bits = lineWords[--word]) place = (place & ~63) - 1;
  return place - (clz(bits) as i32);
}

/** The nearest member at or after `place`, or a place beyond any map. */
export function atOrAfter(line: i32, place: i32): i32 {
  if (place > lineLast[line]) return FAR;
  return place <= lineFirst[line] ? lineFirst[line] : next(line, place);
}

export function atOrBefore(line: i32, place: i32): i32 {
  if (place < lineFirst[line]) return -FAR;
  return place >= lineLast[line] ? lineLast[line] : previous(line, place);
}

export function has(line: i32, place: i32): bool {
  if (place < lineFirst[line] || place > lineLast[line]) return false;
  return ((lineWords[wordOf(line, place)] >> (place as u64)) & 1) === 1;
}

/** Returns whether the line was empty. */
export function add(line: i32, place: i32): bool {
  const first: i32 = lineFirst[line];
  lineWords[wordOf(line, place)] |= (1 as u64) << (place as u64);
  setEnds(line, min(first, place), max(lineLast[line] as i32, place));
  return first === FAR;
}

/** Returns whether the line is now empty. */
export function remove(line: i32, place: i32): bool {
  const first: i32 = lineFirst[line];
  const last: i32 = lineLast[line];
  lineWords[wordOf(line, place)] &= ~((1 as u64) << (place as u64));
  if (first === last) setEnds(line, FAR, -FAR);
  else if (place === first) setEnds(line, next(line, place), last);
  else if (place === last) setEnds(line, first, previous(line, place));
  return first === last;
}

/** How far the line's nearest member is from `place`: further than any map is wide, if it has none. */
export function distance(line: i32, place: i32): i32 {
  const outside = max(lineFirst[line] - place, place - lineLast[line]);
  return outside >= 0 ? outside : min(next(line, place) - place, place - previous(line, place));
}
