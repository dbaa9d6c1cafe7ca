import { expect, test } from 'vitest';
import { formatLink, momentHash, momentWithin, parseLink, parseMoment } from '../moment.ts';

test.each(['#round=40&unit=7', '#round=3&turn=1&spawner=0', '#round=0&cell=4,5', '#round=2&unit=1&side=b', '#unit=3'])(
  '%s reads as it is written, alone and after a file',
  (hash) => {
    expect(momentHash(parseMoment(hash))).toBe(hash);
    expect(parseLink(`a #1.rpl${hash}`)).toEqual({ file: 'a #1.rpl', moment: parseMoment(hash) });
  },
);

test('nonsense is left out', () => {
  expect(parseMoment('#round=-1&unit=x&cell=3&turn=0&side=c')).toEqual({});
});

test('a link to a file that starts with a dash is no flag', () => {
  expect(formatLink('-a.rpl', { round: 1 })).toBe('./-a.rpl#round=1');
});

test('a moment outside a range keeps its selection and loses its turn', () => {
  const moment = parseMoment('#round=38&turn=12&unit=0&side=b');
  expect(momentHash(momentWithin(moment, { from: 30, to: 40 }))).toBe('#round=38&turn=12&unit=0');
  expect(momentHash(momentWithin(moment, { from: 10, to: 20 }))).toBe('#round=20&unit=0');
});
