import { expect, test } from 'vitest';
import { matchesCsv, standingsCsv } from '../site/csv.ts';
import { entrantPage } from '../site/entrant-page.ts';
import { frontPage } from '../site/front-page.ts';
import { entrantFile, tintOf } from '../site/layout.ts';
import { WatchPages } from '../site/watch-pages.ts';

const NAMES = ['=SUM(A1), "x"', '<img src=x>', '王小明'];
const score = (wins, draws, losses) => ({ wins, draws, losses });
const SCORES = [score(2, 0, 0), score(0, 1, 1), score(0, 1, 1)];
const MOMENT = { match: 'm1', round: 4, unit: 1 };

/** One match at a table of three, with a spare seat. */
const RESULTS = {
  standings: NAMES.map((name, row) => ({
    name,
    rank: row === 0 ? 1 : 2,
    ...(row === 0 ? { rating: 200, low: -50, high: 450 } : { rating: -100, low: -300, high: 100 }),
    ...SCORES[row],
    matches: 1,
    forfeits: Number(row === 1),
    limits: 0,
    tiedWithNext: row === 1,
  })),
  rejected: [{ name: '<b>late', message: 'late.ts:1: <i>Unexpected</i>\n  token' }],
  matches: 1,
  played: 1,
  seeds: '1',
  sandbox: true,
  crossTable: [
    [null, score(1, 0, 0), score(1, 0, 0)],
    [score(0, 0, 1), null, score(0, 1, 0)],
    [score(0, 0, 1), score(0, 1, 0), null],
  ],
  maps: [
    {
      name: '@<u>map',
      kind: 'file',
      matches: 1,
      limits: 0,
      scores: SCORES,
      seats: [{ team: 0, name: '<s>Red', wins: 1 }],
      seatMattersMore: true,
    },
  ],
  entrants: NAMES.map((name) => ({
    name,
    kind: 'script',
    turns: 9,
    forfeits: [{ cause: 'crash', message: '</samp><script>', matches: 1, moment: MOMENT }],
    errors: [{ reason: 'error', source: '<q>.ts:2', message: '</template>', count: 3, matches: 1, moment: MOMENT }],
    failedActions: [],
    withheldAbilities: ['<wbr>'],
  })),
  matchList: [
    {
      id: 'm1',
      map: 0,
      seed: 1,
      seats: [...NAMES, null].map((entrant, team) => ({
        team,
        entrant,
        place: [1, 3, 3, 2][team],
        kills: 0,
        damage: 5,
      })),
      rounds: 9,
      outcome: 'win',
      forfeits: [{ team: 1, strategy: NAMES[1], round: 4, cause: 'crash', message: '' }],
    },
  ],
};

const pageOf = (row, sources = new Map()) => entrantPage({ results: RESULTS, sources }, row, new WatchPages());

test('the tables keep names as text, and open in Excel as UTF-8', () => {
  expect(standingsCsv(RESULTS))
    .toBe(`\ufeffname,rank,rating,low,high,matches,wins,draws,losses,forfeits,limits,tiedWithNext,error
"'=SUM(A1), ""x""",1,200,-50,450,1,2,0,0,0,0,false,
<img src=x>,2,-100,-300,100,1,0,1,1,1,0,true,
王小明,2,-100,-300,100,1,0,1,1,0,0,false,
<b>late,,,,,,,,,,,,late.ts:1: <i>Unexpected</i> token
`);
  const [titles, row] = matchesCsv(RESULTS).split('\n');
  expect(titles).toMatch(/^\ufeffid,map,seed,outcome,winner,rounds,replay,team0.entrant,.*,team2.forfeit$/);
  expect(row).toBe(
    `m1,'@<u>map,1,win,"'=SUM(A1), ""x""",9,,"'=SUM(A1), ""x""",1,0,5,,<img src=x>,3,0,5,crash,王小明,3,0,5,`,
  );
});

test("no stranger's text becomes markup", () => {
  const sources = new Map([[NAMES[1], [{ name: '<q>.ts', text: 'one\r\n\t</pre><img>\r\nthree' }]]]);
  for (const page of [frontPage(RESULTS), pageOf(1, sources)]) {
    expect(page).not.toMatch(/<(img|u|s|q|wbr)\b|<b>late|<i>Un/);
    expect(page.match(/<script|<\/template/g)).toEqual(['</template', '<script']);
  }
  expect(pageOf(1, sources)).toContain('<mark>    &#60;/pre&#62;&#60;img&#62;\n</mark>');
});

test('the front page marks ties, a seat that matters and the verdict of a test, in both languages', () => {
  const sprt = { first: NAMES[2], elo0: 0, elo1: 50, llr: -3, pairs: 40, verdict: 'not-better' };
  const [english, chinese] = frontPage({ ...RESULTS, sprt }).split('<template>');
  expect(english.split('<tr>').filter((row) => row.includes('<abbr'))).toEqual([expect.stringContaining('img src=x')]);
  expect(english).toMatch(/王小明<\/bdi> is not better than[^]*once against each rival[^]*seat matters more/);
  expect(chinese).toMatch(/王小明<\/bdi> 并不强于[^]*席位比策略更能决定胜负/);
});

test("at a table, an entrant's page gives the result against each rival, and the id of a match that is not kept", () => {
  const [english] = pageOf(2).split('<template>');
  expect(
    [...english.matchAll(/<ul id="(.*?)"><li><b class="\w+">(\w+)<\/b><span>(.*?) ·/g)].map((found) => found.slice(1)),
  ).toEqual([
    ['against-1', 'Lost', 'Place 3 of 4'],
    ['against-2', 'Drew', 'Place 3 of 4'],
  ]);
  expect(english).toContain('Round 4 of match m1, which is not kept');
});

test('every name gets a plain file name of its own', () => {
  const files = ['Zoë', 'zoë', 'Zoe\u0308', '王小明', '李雷', '../index', 'CON', 'x'.repeat(300)].map(entrantFile);
  expect(new Set(files).size).toBe(files.length);
  for (const file of files) expect(file).toMatch(/^[a-z\d][a-z\d-]{9,50}\.html$/);
});

test('only a perfect score reads as 100, and only no point as 0', () => {
  const scores = [score(999, 0, 1), score(1, 0, 999), score(3, 0, 0), score(0, 0, 3), score(0, 2, 0), score(0, 0, 0)];
  expect(scores.map((each) => tintOf(each)?.percent)).toEqual([99, 1, 100, 0, 50, undefined]);
});

test("the axis fits the ratings, and lets an unbeaten entrant's interval run off it", () => {
  const standings = RESULTS.standings.map((standing, row) => (row === 0 ? { ...standing, high: 1900 } : standing));
  const [english] = frontPage({ ...RESULTS, standings }).split('<template>');
  const ticks = /class="axis">(.*?)<\/div>/.exec(english)[1].match(/[^>]+(?=<\/)/g);
  expect(ticks).toEqual(['−300', '−150', '0', '+150', '+300']);
  expect(english.match(/class="interval open-\w+/g)).toEqual(['class="interval open-high']);
});
