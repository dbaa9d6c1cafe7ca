import * as z from 'zod/mini';
import { EFFECTS } from '../core/ability.ts';
import { LIMITS } from '../core/limits.ts';
import { BUFF_STATS } from '../core/stats.ts';
import { formatCount } from '../core/text.ts';
import { findName } from './spelling.ts';

interface Note {
  /** For editors, through the JSON Schema. */
  readonly description?: string;
  /** For errors: what a right value looks like. */
  readonly expected?: string;
}

export const NOTES = z.registry<Note>();

/** The engine keeps a copy of the world for each round that a rewind can reach. */
const MAX_REWIND_ROUNDS = 16;

function expecting<Schema extends z.ZodMiniType>(expected: string, schema: Schema): Schema {
  NOTES.add(schema as z.ZodMiniType, { expected });
  return schema;
}

function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  NOTES.add(schema as z.ZodMiniType, { ...NOTES.get(schema), description });
  return schema;
}

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return described(description, z.optional(schema));
}

function withDefault<Schema extends z.ZodMiniType>(value: z.output<Schema>, schema: Schema, description: string) {
  return described(description, z._default(schema, value as never));
}

function section<Shape extends Record<string, z.ZodMiniType>>(shape: Shape, description: string) {
  return described(description, z.prefault(z.strictObject(shape), {} as never));
}

function whole(min: number, max: number = LIMITS.stat) {
  const expected = `a whole number from ${formatCount(min)} to ${formatCount(max)}`;
  return expecting(expected, z.int().check(z.gte(min), z.lte(max)));
}

function real(max: number = LIMITS.stat) {
  return expecting(`a number from 0 to ${formatCount(max)}`, z.number().check(z.gte(0), z.lte(max)));
}

function text(minLength: number, maxLength: number) {
  const expected = `text of up to ${formatCount(maxLength)} characters`;
  return expecting(expected, z.string().check(z.minLength(minLength), z.maxLength(maxLength)));
}

const amount = whole(0);
const distance = real();
const signed = whole(-LIMITS.stat);
const side = whole(1, LIMITS.mapSide);
const name = text(0, 200);
const word = text(1, 64);
const cell = expecting('a cell such as [3, 4]', z.tuple([signed, signed]));
const team = expecting(
  `the name or number of one of up to ${formatCount(LIMITS.teams)} teams`,
  z.union([whole(0, LIMITS.teams - 1), text(1, 200)]),
);
const param = expecting('a number, text, true or false', z.union([z.number(), text(0, 10_000), z.boolean()]));
const row = expecting('a row of the marks . f # +', z.string().check(z.minLength(1)));
const color = expecting('a colour such as "#d33" or "teal"', z.string().check(z.minLength(1)));

const template = {
  team: withDefault(0, team, 'A number, or a name from `teams`. In `units`, `each` gives every unit a new team.'),
  name: optional(name, "The unit's name."),
  icon: optional(word, "Drawn on the board. Default: the strategy's icon."),
  hp: withDefault(100, whole(1), 'Hit points at birth, and the most that it can have.'),
  atk: withDefault(25, amount, 'Attack. A hit deals floor(atk × 25 / (def + 25)).'),
  def: withDefault(25, amount, 'Defence.'),
  range: withDefault(1.5, distance, 'How far it can attack. 1.5 reaches the eight neighbours.'),
  speed: withDefault(0, amount, 'A higher speed acts earlier in each round.'),
  vision: optional(distance, 'How far it sees. Default: without limit.'),
  energy: withDefault(0, amount, 'Energy at birth, which abilities spend.'),
  strategy: withDefault('pawn', text(1, 200), 'A built-in strategy, or one loaded with --strategy.'),
  params: optional(z.record(word, param), "Values for the strategy's parameters."),
  abilities: optional(z.array(word), 'Abilities granted beside those of its strategy.'),
  seat: optional(word, 'With granted abilities: the built-in hero whose abilities it has. Default: its strategy.'),
};

const disc = z.strictObject({ center: cell, radius: distance });
const shapes = {
  at: optional(cell, 'One cell, as [x, y] from [0, 0] at the top left.'),
  line: optional(z.strictObject({ from: cell, to: cell }), 'Steps both axes toward `to`, and includes both ends.'),
  circle: optional(disc, 'Every cell with dx² + dy² <= radius².'),
  diamond: optional(disc, 'Every cell with |dx| + |dy| <= radius.'),
  rect: optional(
    z.strictObject({ from: cell, to: cell, step: withDefault(1, whole(1), 'Takes every step-th cell on both axes.') }),
    'A filled rectangle between two corners.',
  ),
};

export const SHAPE_NAMES = Object.keys(shapes) as (keyof typeof shapes)[];

export function isShape(key: string): boolean {
  return findName(key, SHAPE_NAMES) !== undefined;
}

export function withoutShape<Group extends object>(group: Group): Omit<Group, keyof typeof shapes> {
  return Object.fromEntries(Object.entries(group).filter(([key]) => !isShape(key))) as Group;
}

export const GROUP = z.strictObject({ ...shapes, ...template });

const spawner = z.strictObject({
  at: cell,
  icon: optional(word, 'Drawn on the board.'),
  delay: withDefault(1, amount, 'Rounds between firings.'),
  count: withDefault(-1, whole(-1), 'Units to make before it is spent, or -1 for no limit.'),
  unit: section(template, 'The unit that it makes.'),
});

const map = z.strictObject({
  width: optional(side, 'In cells. `rows` gives it too.'),
  height: optional(side, 'In cells. `rows` gives it too.'),
  rows: optional(
    expecting('a list of rows such as ["..f", "#.+"]', z.union([z.array(row), row])),
    'Terrain, a row at a time: . plain, f forest, # mountain, + spring.',
  ),
});

const rules = {
  turns: withDefault(
    'sequential',
    z.enum(['sequential', 'simultaneous']),
    'Whether units decide in turn or all at once.',
  ),
  order: withDefault('shuffled', z.enum(['shuffled', 'id']), 'The order of turns among units of equal speed.'),
  moves: withDefault(8, z.literal([4, 8]), 'The directions in which a unit can step.'),
  maxRounds: withDefault(5000, whole(0, LIMITS.rounds), 'The round at which the match ends as `limit`.'),
  patience: withDefault(2, whole(1), 'Blocked steps after which a pawn drops its target.'),
  rotate: withDefault(
    0,
    signed,
    'Gives the i-th team the starting cell of the (i + rotate)-th. Needs one unit a team.',
  ),
  springHeal: withDefault(10, amount, 'The hp that a spring gives each round.'),
  abilities: optional(
    z.enum(['declared', 'granted']),
    'Whether a unit also has the abilities that its strategy declares, or only those of its seat. Default: declared, and granted with --sandbox.',
  ),
};

const crystals = {
  rate: withDefault(0, real(LIMITS.crystals), 'New crystals a round, on average.'),
  max: withDefault(8, whole(0, LIMITS.crystals), 'None appear while this many lie on the map.'),
  energy: withDefault(10, amount, 'The energy that each crystal gives.'),
  atk: withDefault(3, amount, 'What an attack crystal adds.'),
  vision: withDefault(1, amount, 'What a vision crystal adds.'),
  unlock: withDefault(3, amount, 'Crystals that unlock level 2 abilities.'),
};

const namedTeam = z.strictObject({
  name: optional(name, 'Units may use it in place of the number.'),
  color: optional(color, '"#rgb", "#rrggbb" or a CSS colour name.'),
});

const ability = z.strictObject({
  effect: optional(z.enum(EFFECTS), 'What it does. A change to a built-in ability may leave it out.'),
  stat: optional(z.enum(BUFF_STATS), 'The stat that a buff raises.'),
  amount: optional(amount, "A hit's attack, the hp healed, or what a buff adds."),
  radius: optional(distance, 'Damage also hits each enemy this near to the target.'),
  rounds: optional(whole(0, LIMITS.rounds), 'How long a buff lasts, or how far a rewind can go back.'),
  cost: optional(amount, 'Energy spent on each use.'),
  reach: optional(distance, 'How far away its cell or target may be.'),
  cooldown: optional(whole(0, LIMITS.rounds), 'Rounds to wait after a use.'),
  level: optional(z.literal([1, 2]), 'Level 2 is locked until the unit has taken `crystals.unlock` crystals.'),
});

/** A rewind's `rounds` has a lower limit than a buff's. */
export const REWIND_ROUNDS = whole(1, MAX_REWIND_ROUNDS);

/** A scenario file. Its keys stand in the order in which a resolved scenario has them. */
export const SCENARIO = z.strictObject({
  $schema: optional(z.string(), "The JSON Schema's address, for editors."),
  name: withDefault('Untitled', name, "The scenario's name."),
  description: optional(text(0, 10_000), 'What it is about.'),
  map: described('Its size, or its terrain.', expecting('a map such as { width: 30, height: 20 }', map)),
  rules: section(rules, 'How rounds are played.'),
  crystals: section(crystals, 'Energy crystals, which appear on free cells.'),
  teams: withDefault([], z.array(expecting('a name or a mapping', z.union([namedTeam, name]))), 'By team number.'),
  abilities: withDefault({}, z.record(word, ability), 'New abilities, and changes to built-in ones.'),
  units: withDefault([], z.array(GROUP), 'Groups of units, each with one shape, placed in this order.'),
  spawners: withDefault([], z.array(spawner), 'Placed before the units, in this order.'),
});

/** A scenario with each value checked by itself and its defaults filled in. Its names are not looked up yet. */
export type Draft = z.output<typeof SCENARIO>;

/** The content of `scenario.schema.json`. It describes the tidy spelling, which editors should steer toward. */
export function scenarioJsonSchema(): object {
  const { $schema, ...schema } = z.toJSONSchema(SCENARIO, {
    target: 'draft-7',
    io: 'input',
    metadata: NOTES as never,
    override({ zodSchema, jsonSchema }) {
      delete jsonSchema.expected;
      if ((zodSchema as unknown) === GROUP) jsonSchema.oneOf = SHAPE_NAMES.map((shape) => ({ required: [shape] }));
    },
  });
  return { $schema, title: 'arena scenario', patternProperties: { '^(x-|\\.)': {} }, ...schema };
}
