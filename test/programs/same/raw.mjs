// The logic of same.ts, as a client written from docs/protocol.md.
import { readSync, writeSync } from 'node:fs';

let unread = '';
const buffer = Buffer.alloc(1 << 16);

function receive() {
  while (!unread.includes('\n')) {
    const length = readSync(0, buffer);
    if (length === 0) process.exit();
    unread += buffer.toString('utf8', 0, length);
  }
  const [line] = unread.split('\n', 1);
  unread = unread.slice(line.length + 1);
  return JSON.parse(line);
}

const send = (message) => writeSync(1, `${JSON.stringify(message)}\n`);
const call = (name, ...args) => send({ type: 'call', name, args }) && receive().value;
const sumOf = (places) => places.filter(Boolean).reduce((sum, { x, y }, index) => sum + (index + 1) * (x + 31 * y), 0);
let rules;

function plan({ teamMemory }) {
  const [first] = call('units');
  const goal = call('enemies')[0] ?? call('dice.pick', call('springs'));
  const search = call('searchPath', goal, first, { within: 1, maxCells: 30 });
  const lists = ['units', 'enemies', 'allies', 'crystals', 'spawners'].map((name) => call(name));
  lists.push(
    call('neighbours', first),
    call('unit', first.id),
    call('unitAt', goal),
    call('pathTo', goal, first)?.cells,
  );
  const values = {
    places: sumOf(lists.flat()),
    facts: `${search.outcome} ${search.cellsSearched} ${+call('isFree', goal)} ${+call('inSight', goal)}`,
    distance: call('distance', goal, first),
  };
  const next = { plans: (teamMemory.plans ?? 0) + 1, orders: teamMemory.orders ?? 0, goal: { x: goal.x, y: goal.y } };
  return { type: 'planned', teamMemory: next, trace: { values } };
}

function decide({ round, self, params, memory, teamMemory, last, rewound }) {
  const { goal } = teamMemory;
  const enemy = call('nearestEnemy');
  const around = call('neighbours');
  const lists = [call('enemies'), call('allies', 2), call('crystals'), call('springs'), call('spawners'), around];
  lists.push(call('neighbours', goal), call('unit', 0), call('unitAt', goal));
  lists.push(around.filter((cell) => call('isFree', cell)));
  memory.turns = (memory.turns ?? 100) + 1;
  const trace = {
    values: {
      places: sumOf(lists.flat()),
      cell: `${call('terrainAt', goal)} ${+call('isFree', goal)} ${+call('inSight', goal)} ${rules.springHeal}`,
      state: `${call('abilities').length} ${call('buffs').length} ${call('damage', self.atk, self.def)} ${self.maxHp}`,
      past: `${last?.action ?? '-'} ${last?.failure ?? '-'} ${rewound?.toRound ?? '-'}`,
      counts: `${memory.turns} ${teamMemory.plans} ${++teamMemory.orders}`,
      dice: call('dice.random') + call('dice.below', 10) + +call('dice.chance', 0.5),
      search: call('searchPath', goal, { throughUnits: true, maxCells: 9 }).outcome,
    },
    candidates: [
      { label: 'goal', at: goal, terms: { near: -call('distance', goal), never: '-Infinity' }, chosen: true },
    ],
    marks: [{ at: [goal.x, goal.y], label: '目标', value: 1 }],
    notes: ['a note'],
  };
  writeSync(1, `round ${round}\r\n`);

  function choose() {
    const isReady = (name) => call('ability', name)?.ready;
    if (round === 1 && isReady('ward')) return { type: 'ability', name: 'ward' };
    if (round === params.splitRound && isReady('split'))
      return { type: 'ability', name: 'split', memories: self.team === 0 ? [{ turns: 200 }, { turns: 300 }] : null };
    if (round === params.rewindRound + 4 * self.team && isReady('rewind')) return { type: 'ability', name: 'rewind' };
    if (enemy && call('inRange', enemy)) return { type: 'attack', target: enemy.id, why: 'in-range' };
    const path = call('pathTo', enemy ?? goal, { within: 1 });
    if (path?.cells.length) trace.paths = [{ cells: path.cells, label: 'way' }];
    return { type: 'move', to: path?.cells[0] ?? call('dice.pick', around), target: enemy, why: 'go' };
  }
  return { type: 'action', action: choose(), memory, teamMemory, trace };
}

const TRAITS = { icon: 'S', params: { splitRound: 2, rewindRound: 6 }, abilities: ['split', 'rewind', 'ward'] };
for (;;) {
  const message = receive();
  if (message.type === 'start') send({ type: 'ready', ...TRAITS, plan: true });
  if (message.type === 'match') rules = message.rules;
  if (message.type === 'plan') send(plan(message));
  if (message.type === 'decide') send(decide(message));
}
