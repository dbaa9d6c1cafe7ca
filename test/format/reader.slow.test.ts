import { deepStrictEqual } from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ATTACK, createTurns, IDLE } from '../../packages/core/round.ts';
import { defineTeamStrategy } from '../../packages/engine/strategy.ts';
import { packRecord } from '../../packages/replay/container/records.ts';
import { repairReplay } from '../../packages/replay/copy.ts';
import { generateMatch, open, STAGE, writeRecords } from '../../packages/replay/test/generated.ts';
import { play } from '../support/matches.ts';
import { asPlainData } from './as-plain-data.ts';
import { playChunk } from './reader/chunk.ts';
import { openFile } from './reader/file.ts';

const FROZEN = join(import.meta.dirname, '../frozen/format-1-rules-1');
const READER = join(import.meta.dirname, 'reader');

/** Reads a file with both readers, and expects the same of everything. Returns the numbers of its rounds. */
async function compare(...pieces) {
  const replay = await open(...pieces);
  const { header, stage, chunks, footer } = openFile(Buffer.concat(pieces));
  expect(header).toMatchObject(replay.header);
  expect(stage).toEqual(replay.stage);

  const transitions = replay.transitions({ onLost() {} });
  const numbers = [];
  for (const chunk of chunks) {
    for (const played of playChunk(stage, chunk)) {
      // `expect` is several times slower on this much data.
      deepStrictEqual(played, asPlainData(replay.stage, (await transitions.next()).value));
      numbers.push(played.round.number);
    }
  }
  expect((await transitions.next()).done).toBe(true);

  const { teams, ...result } = replay.result;
  expect(footer !== undefined).toBe(replay.complete);
  expect(chunks.at(-1)).toMatchObject({ to: result.rounds, hash: result.hash });
  if (footer) {
    expect(footer.result).toEqual(result);
    expect(footer.summary).toEqual(await replay.summary());
    expect(footer.lost).toEqual(replay.damage.lost);
    for (const name of ['alive', 'kills', 'deaths', 'topKills']) {
      expect(footer.teams[name]).toEqual(teams.map((team) => team[name]));
    }
  }
  return numbers;
}

const roundsOf = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

test('the small reader imports nothing of arena', () => {
  const imports = readdirSync(READER).flatMap((name) => {
    const source = readFileSync(join(READER, name), 'utf8');
    return [...source.matchAll(/(?<![.\w])(?:from|import|require)\s*\(?\s*['"`](.+?)['"`]/g)].map(([, path]) => path);
  });
  const outside = new Set(imports.filter((path) => !/^(node:\w+|\.\/[\w-]+\.ts)$/.test(path)));
  expect([...outside]).toEqual(['@msgpack/msgpack']);
});

describe('the small reader agrees with arena on', () => {
  // The ten saves, a user's strategy in a simultaneous match, a rewind, a fork, a clip and a cut-off file.
  test.each(readdirSync(FROZEN).filter((name) => name.endsWith('.rpl')))('the frozen %s', async (name) => {
    const { firstRound, lastRound } = JSON.parse(readFileSync(join(FROZEN, name.replace(/rpl$/, 'json')), 'utf8'));
    expect(await compare(readFileSync(join(FROZEN, name)))).toEqual(roundsOf(firstRound, lastRound));
  });

  test.each([
    { turns: 'simultaneous', order: 'shuffled', moves: 8 },
    { turns: 'simultaneous', order: 'id', moves: 4 },
    { turns: 'sequential', order: 'id', moves: 4 },
  ])('armies from far apart, with %o', async (rules) => {
    const army = (team, x, y) => ({ rect: { from: [x, y], to: [x + 4, y + 4] }, team, hp: 40 });
    const units = [army(0, 0, 0), army(1, 45, 10), army(7, 20, 45)];
    const { bytes, result } = await play(
      { map: { width: 50, height: 50 }, rules, units },
      { rounds: 70, trace: 'full' },
    );
    expect(await compare(bytes)).toEqual(roundsOf(0, result.rounds));
  });

  test('plans, a forfeit and granted abilities', async () => {
    const band = defineTeamStrategy({
      abilities: ['bolt'],
      plan: (team) => team.trace.mark(team.enemies()[0], { label: 'next' }),
      decide: () => ({ type: 'idle' }),
    });
    const scenario = {
      map: { width: 9, height: 3 },
      rules: { abilities: 'granted' },
      units: [
        { at: [0, 0], team: 0, strategy: 'band' },
        { at: [8, 0], team: 1 },
      ],
      spawners: [{ at: [0, 2], unit: { team: 0, strategy: 'band' } }],
    };
    const knownForfeits = [{ team: 0, strategy: 'band', round: 3, cause: 'hang', message: 'It took 5 s.', unit: 0 }];
    const { bytes, result } = await play(scenario, { strategies: { band }, input: { forfeit: true, knownForfeits } });
    expect(result.forfeits).toEqual(knownForfeits);
    expect(await compare(bytes)).toEqual(roundsOf(0, 4));
  });

  test.each([1, 2, 3, 4, 5])('made-up match %i, whose turns follow no rule', async (seed) => {
    expect(await compare(...writeRecords(generateMatch(seed, 150).rounds, [7, 90]))).toEqual(roundsOf(0, 150));
  });

  test('an attack on a unit that an earlier turn of the round added', async () => {
    const spawn = (x) => ({ type: 'spawn', kind: 0, team: x % 2, at: [x, 0] });
    const round = (number, count, parts) => {
      const turns = { ...createTurns(count), count };
      turns.action.fill(IDLE);
      turns.target.fill(-1);
      turns.direction.fill(8);
      return {
        number,
        key: 0,
        opening: [],
        turns,
        whys: [],
        details: new Map(),
        traces: new Map(),
        closing: [],
        ...parts,
      };
    };
    const birth = round(1, 2, { opening: [spawn(3)], details: new Map([[0, { changes: [spawn(2), spawn(4)] }]]) });
    [birth.turns.action[1], birth.turns.target[1], birth.turns.damage[1]] = [ATTACK, 4, 12];
    const rounds = [round(0, 0, { opening: [spawn(0), spawn(1)] }), birth, round(2, 5)];
    expect(await compare(...writeRecords(rounds, [], { ...STAGE, order: 'id' }))).toEqual([0, 1, 2]);
  });
});

describe('in a file that is not as it was written, both readers', () => {
  const [header, stage, first, second, ...rest] = writeRecords(generateMatch(6, 29).rounds, [10, 20]);
  const flipped = second.map((byte, index) => (index === 60 ? byte ^ 1 : byte));
  const intactRounds = [...roundsOf(0, 9), ...roundsOf(20, 29)];

  test('lose only the chunk whose checksum fails', async () => {
    expect(await compare(header, stage, first, flipped, ...rest)).toEqual(intactRounds);
    expect(await compare(header, stage, first, flipped, rest[0])).toEqual(intactRounds);
  });

  test('read the gap that a repair leaves', async () => {
    const repaired = [];
    await repairReplay(await open(header, stage, first, flipped, ...rest), (bytes) => repaired.push(bytes));
    expect(await compare(...repaired)).toEqual(intactRounds);
  });

  test('skip records of an unknown kind', async () => {
    const note = packRecord('note', { text: 'from a later release' });
    expect(await compare(header, note, stage, first, note, second, ...rest)).toEqual(roundsOf(0, 29));
  });

  test('name both versions of a newer format', async () => {
    const newer = header.with(36, 2);
    expect(() => openFile(Buffer.from(newer))).toThrow(/format 2.*format 1/);
    await expect(open(newer)).rejects.toThrow(/format 2.*format 1/);
  });
});

test("the small reader checks a chunk's hash", () => {
  const { stage, chunks } = openFile(readFileSync(join(FROZEN, 'rewind.rpl')));
  expect(() => [...playChunk(stage, { ...chunks[0], hash: '0'.repeat(16) })]).toThrow('another state');
});
