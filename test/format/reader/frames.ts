import { need } from './arithmetic.ts';
import { Context, type RangeDecoder } from './range-decoder.ts';

function readColumn(decoder: RangeDecoder, length: number, guess = (_index: number) => 0): number[] {
  const contexts = new Context();
  const values: number[] = [];
  let miss = 0;
  let step = 0;
  while (values.length < length) {
    step = decoder.signed(contexts.of('steps').of(miss === 0 ? 0 : step < 0 ? 1 : 2));
    miss = (miss + step) | 0;
    const end = values.length + 1 + decoder.number(contexts.of('runs').of(miss === 0 ? 0 : 1));
    need(end <= length, 'a run passes the end of its column');
    while (values.length < end) values.push((guess(values.length) + miss) | 0);
  }
  return values;
}

function readFloat(decoder: RangeDecoder): number {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt32BE(decoder.raw(32), 0);
  bytes.writeUInt32BE(decoder.raw(32), 4);
  return bytes.readDoubleBE();
}

export function readFrame({ stage, decoder, extra }) {
  const nextId = decoder.raw(31);
  const units = Array.from({ length: decoder.raw(20) }, () => ({}));
  const kindAt = (slot) => stage.kinds[units[slot].kind];
  const fill = (name, guess?) => {
    readColumn(decoder, units.length, guess).forEach((value, slot) => (units[slot][name] = value));
  };
  fill('id', (slot) => slot);
  for (const name of ['kind', 'team', 'x', 'y', 'crystals', 'kills', 'lived']) fill(name);
  fill('strategy', (slot) => kindAt(slot).strategy);
  for (const name of ['hp', 'maxHp', 'atk', 'def', 'speed', 'energy']) fill(name, (slot) => kindAt(slot).stats[name]);
  for (const name of ['range', 'vision']) {
    readColumn(decoder, units.length).forEach((differs, slot) => {
      units[slot][name] = differs === 0 ? kindAt(slot).stats[name] : readFloat(decoder);
    });
  }
  const columns = (names, length) => Object.fromEntries(names.map((name) => [name, readColumn(decoder, length)]));
  const teams = columns(['alive', 'kills', 'deaths', 'topKills'], (stage.teams.at(-1)?.team ?? -1) + 1);
  const spawners = columns(['active', 'made'], stage.spawners.length);
  const { crystals, buffs, cooldowns } = decoder.raw(1) ? extra() : { crystals: [], buffs: [], cooldowns: [] };
  return { nextId, units, teams, spawners, crystals, buffs, cooldowns };
}
