import { PLAIN, TERRAIN_NAMES } from '../../core/grid.ts';
import type { Stage, StageTeam } from '../../core/stage.ts';
import { BUFF_STATS } from '../../core/stats.ts';
import { damaged } from '../damage.ts';
import { FORMAT_LIMITS } from '../limits.ts';
import {
  anyMap,
  binary,
  cellOn,
  distance,
  fields,
  indexInto,
  label,
  list,
  matching,
  MAX_INT32,
} from '../validators.ts';
import { natural, oneOf, optional, variants, whole, type Validator } from '../validators.ts';
import { block, fromBlock, toBlock } from './plain.ts';
import { packRecord, type RecordFields } from './records.ts';

export const validStats = fields({
  hp: natural,
  maxHp: natural,
  atk: natural,
  def: natural,
  range: distance,
  speed: whole(-MAX_INT32, MAX_INT32),
  vision: distance,
  energy: natural,
});

const terms = { name: label, cost: natural, reach: distance, cooldown: natural, level: oneOf(1, 2) };

/** The fields that can be checked without looking at any other. */
const basics = fields({
  name: label,
  width: whole(1, FORMAT_LIMITS.mapSide),
  height: whole(1, FORMAT_LIMITS.mapSide),
  terrain: binary,
  turns: oneOf('sequential', 'simultaneous'),
  order: oneOf('shuffled', 'id'),
  moves: oneOf(4, 8),
  teams: list(
    fields({
      skip: optional(natural),
      name: optional(label),
      color: optional(matching(/^#[0-9a-f]{6}$/i, 'a colour as #rrggbb')),
    }),
    FORMAT_LIMITS.teams,
  ),
  strategies: list(fields({ name: label, abilities: list(label), declared: optional(list(label)) }), 2 ** 16),
  abilities: list(
    variants('effect', {
      teleport: terms,
      damage: { ...terms, amount: distance, radius: distance },
      heal: { ...terms, amount: distance },
      buff: { ...terms, stat: oneOf(...BUFF_STATS), amount: distance, rounds: natural },
      split: terms,
      rewind: { ...terms, rounds: natural },
    }),
  ),
  unlockCrystals: natural,
});

/** Accepts only the number of a team that exists. */
export function teamOf(teams: readonly StageTeam[]): Validator<number> {
  const numbers = new Set<unknown>(teams.map(({ team }) => team));
  return (value, name) => {
    if (!numbers.has(value)) throw damaged(`its "${name}" names a team that does not exist`);
    return value as number;
  };
}

/** The stage as it is stored: trailing plain cells are dropped, and each team's number is stored as the gap before it. */
function checkStored(value: unknown) {
  const stored = basics(value, 'stage');
  const map = anyMap(value, 'stage');
  const kind = fields({
    name: optional(label),
    icon: label,
    strategy: indexInto(stored.strategies),
    stats: validStats,
    abilities: list(label),
  });
  const kinds = list(kind)(map.kinds, 'kinds');
  const spawner = fields({
    at: cellOn(stored),
    team: teamOf(numberTeams(stored.teams)),
    icon: label,
    delay: natural,
    count: whole(-1, MAX_INT32),
    kind: indexInto(kinds),
  });
  return { ...stored, kinds, spawners: list(spawner)(map.spawners, 'spawners') };
}

function numberTeams(stored: ReturnType<typeof basics>['teams']): StageTeam[] {
  let next = 0;
  const teams = stored.map(({ skip = 0, ...looks }) => ({ team: (next += skip + 1) - 1, ...looks }));
  if (next > FORMAT_LIMITS.teams) throw damaged('a team number is past the limit');
  return teams;
}

export function packStage(stage: Stage): Uint8Array {
  const lastOfEach = TERRAIN_NAMES.map((_, code) => (code === PLAIN ? -1 : stage.terrain.lastIndexOf(code)));
  const cells = Math.max(...lastOfEach) + 1;
  const teams = stage.teams.map(({ team, name, color }, index) => {
    const skip = index === 0 ? team : team - stage.teams[index - 1].team - 1;
    return { skip: skip || undefined, name, color };
  });
  const stored = checkStored({ ...stage, teams, terrain: stage.terrain.subarray(0, cells) });
  return packRecord('stage', { data: toBlock(stored, 'stage') });
}

export function unpackStage(record: RecordFields): Stage {
  const stored = checkStored(fromBlock(block(record.data, 'data')));
  const terrain = new Uint8Array(stored.width * stored.height);
  if (stored.terrain.length > terrain.length) throw damaged('its terrain is larger than its map');
  for (let cell = 0; cell < stored.terrain.length; cell++) {
    if (stored.terrain[cell] >= TERRAIN_NAMES.length) throw damaged('its terrain has an unknown code');
  }
  terrain.set(stored.terrain);
  return { ...stored, terrain, teams: numberTeams(stored.teams) };
}
