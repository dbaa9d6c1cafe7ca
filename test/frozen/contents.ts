import { createHash } from 'node:crypto';
import { openReplay } from '../../packages/library/index.ts';

/** The fields that format 1 was released with. Later releases may add others, which the digests leave out. */
const EVENT_FIELDS = `round type unit target why from to at damage hp ability cost action reason message source spawner
  parent team maxHp atk def range speed vision energy strategy icon name by amount cause stat rounds children toRound was
  value seed hash`.split(/\s+/);
const TEAM_FIELDS = ['team', 'alive', 'kills', 'deaths', 'kd', 'topKills'];
const TRACE_FIELDS = ['candidates', 'paths', 'marks', 'values', 'notes', 'logs', 'cut'];

const valuesOf = (object, fields) => fields.map((field) => object?.[field]);

/** All that a replay holds: its events as counts and a digest, and the world at three rounds that are sought. */
export async function contentsOf(path) {
  const replay = await openReplay(path);
  const { name, seed, width, height, firstRound, lastRound, complete, result, scenario } = replay;
  const counts = {};
  const digest = createHash('sha256');
  for await (const event of replay.events()) {
    counts[event.type] = (counts[event.type] ?? 0) + 1;
    const teams = event.teams?.map((team) => valuesOf(team, TEAM_FIELDS));
    digest.update(JSON.stringify([valuesOf(event, EVENT_FIELDS), valuesOf(event.trace, TRACE_FIELDS), teams]));
  }
  const worlds = [];
  for (const wanted of [lastRound, (firstRound + lastRound) >> 1, firstRound]) {
    const { round, hash, units } = await replay.seek(wanted);
    worlds.push({ round, hash, alive: units.length, firstUnit: units[0] });
  }
  const { intact } = await replay.checkIntegrity();
  await replay.close();
  const events = { counts, sha256: digest.digest('hex') };
  const setting = { name, seed, width, height, map: scenario.map };
  return JSON.parse(JSON.stringify({ ...setting, firstRound, lastRound, complete, intact, result, events, worlds }));
}
