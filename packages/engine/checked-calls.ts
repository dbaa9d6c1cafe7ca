// The view's calls for a bot that runs elsewhere, and so names a call and sends its arguments as data.
import { didYouMean } from '../core/suggest.ts';
import { PlanContext, type CallContext, type DecisionContext } from './decision-context.ts';
import type { Dice, TeamCalls, ViewCalls } from './strategy.ts';
import { TEAM_CALLS } from './team-calls.ts';
import { flatPrice, VIEW_CALLS, type ArgumentType, type CallTable, type ViewCall } from './view-calls.ts';

const DICE_CALLS: CallTable<Dice, CallContext> = {
  random: { help: 'A number in [0, 1).', args: {}, price: flatPrice, answer: (context) => context.dice().random() },
  below: {
    help: 'A whole number in [0, bound).',
    args: { bound: 'number' },
    price: flatPrice,
    answer: (context, bound) => context.dice().below(bound),
  },
  chance: {
    help: 'True with this probability.',
    args: { probability: 'number' },
    price: flatPrice,
    answer: (context, probability) => context.dice().chance(probability),
  },
  pick: {
    help: 'One of the items, unless there are none.',
    args: { items: 'list' },
    price: flatPrice,
    answer: (context, items) => context.dice().pick(items),
  },
};

type CallsByName = ReadonlyMap<string, ViewCall<never[], unknown, never>>;

function withDice(calls: CallTable<ViewCalls> | CallTable<TeamCalls, PlanContext>): CallsByName {
  const dice = Object.entries(DICE_CALLS).map(([name, call]) => [`dice.${name}`, call] as const);
  return new Map<string, ViewCall<never[], unknown, never>>([...Object.entries(calls), ...dice]);
}

/** By the name that follows `view.` in a strategy, such as `enemies` or `dice.below`. */
export const CALLS_BY_NAME = withDice(VIEW_CALLS);
/** By the name that follows `team.` in a plan. */
export const TEAM_CALLS_BY_NAME = withDice(TEAM_CALLS);

type Fields = Readonly<Record<string, unknown>>;

/** Each reader gives a clean copy of a value of its type, and undefined for any other. */
const READERS: Record<ArgumentType, { readonly expected: string; read(this: void, value: unknown): unknown }> = {
  number: { expected: 'a number', read: (value) => (typeof value === 'number' ? value : undefined) },
  text: { expected: 'a text', read: (value) => (typeof value === 'string' ? value : undefined) },
  list: { expected: 'a list', read: (value) => (Array.isArray(value) ? value : undefined) },
  cell: {
    expected: 'a cell as { x, y }',
    read(value) {
      const { x, y } = value as Fields;
      return typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined;
    },
  },
  pathOptions: {
    expected: 'an object, with numbers for "within" and "maxCells" and a boolean for "throughUnits"',
    read(value) {
      const given = value as Fields;
      const within = given.within ?? 0;
      const maxCells = given.maxCells ?? Infinity;
      const throughUnits = given.throughUnits ?? false;
      const isSound = typeof within === 'number' && typeof maxCells === 'number' && typeof throughUnits === 'boolean';
      return typeof value === 'object' && isSound ? { within, maxCells, throughUnits } : undefined;
    },
  },
};

/** Each call with the readers of its arguments, which are looked up once. */
const [CHECKED_CALLS, CHECKED_TEAM_CALLS] = [CALLS_BY_NAME, TEAM_CALLS_BY_NAME].map((calls) => {
  const parametersOf = ({ args }: Pick<ViewCall, 'args'>) =>
    Object.entries(args).map(([argument, type]) => {
      return { argument, isOptional: type.endsWith('?'), ...READERS[type.replace('?', '') as ArgumentType] };
    });
  return new Map(Array.from(calls, ([name, call]) => [name, { call, parameters: parametersOf(call) }]));
});

/** Answers one call, or throws a `TypeError` whose message is for the bot. `null` stands for a missing argument. */
export function answerCall(
  context: DecisionContext | PlanContext,
  name: string,
  args: readonly unknown[],
): { value: unknown; price: number } {
  const isPlan = context instanceof PlanContext;
  const calls = isPlan ? CHECKED_TEAM_CALLS : CHECKED_CALLS;
  const found = calls.get(name);
  if (!found)
    throw new TypeError(`The ${isPlan ? 'team' : 'view'} has no call "${name}".${didYouMean(name, calls.keys())}`);
  const { call, parameters } = found;
  const checked = parameters.map(({ argument, expected, read, isOptional }, index) => {
    const isMissing = args[index] === undefined || args[index] === null;
    const value = isMissing ? undefined : read(args[index]);
    if (value !== undefined || (isMissing && isOptional)) return value;
    throw new TypeError(`${name} needs ${expected} for "${argument}".`);
  });
  const value = call.answer(context.whileOpen() as never, ...(checked as never[]));
  return { value, price: call.price(value, context) };
}
