import type { MatchEvent, TurnEvent, WorldEvent } from '../core/events.ts';
import { OUT_OF_FUEL } from '../core/forfeit.ts';
import type { Phrase } from './english.ts';
import { forfeitText } from './problems.ts';
import type { Voice } from './voice.ts';

type Failure = Extract<TurnEvent, { type: 'fail' }>;

/** Any event in one line. Use `Voice.ofRound`, so that the voice can name the units. */
export function describeEvent(voice: Voice, event: MatchEvent): string {
  switch (event.type) {
    case 'round':
      return voice.say('event.round', {
        round: event.round,
        alive: event.teams.reduce((sum, { alive }) => sum + alive, 0),
      });
    case 'spawner':
      return voice.say('event.spawner', {
        spawner: voice.spawner(event.spawner),
        team: voice.team(event.team),
        at: event.at,
      });
    case 'spent':
      return voice.say(event.forfeit ? 'event.spent.forfeit' : 'event.spent', {
        spawner: voice.spawner(event.spawner),
      });
    case 'crystal':
      return voice.say('event.crystal', { at: event.at, stat: voice.say(`stat.${event.stat}`) });
    case 'seed':
      return voice.say('event.seed', { seed: event.seed });
    case 'move':
    case 'attack':
    case 'ability':
    case 'idle':
    case 'fail':
      return describeTurn(voice, event);
    default:
      return describeUnitEvent(voice, event);
  }
}

function describeTurn(voice: Voice, event: TurnEvent): string {
  const unit = voice.unit(event.unit);
  const target = event.target === undefined ? '' : voice.unit(event.target);
  switch (event.type) {
    case 'move':
      return voice.say(target ? 'event.move.target' : 'event.move', { unit, target, from: event.from, to: event.to });
    case 'attack':
      return voice.say('event.attack', { unit, target, damage: event.damage, hp: event.hp });
    case 'ability': {
      const { cost, at } = event;
      const ability = voice.ability(event.ability);
      const price = cost > 0 ? voice.say('ability.price', { cost }) : '';
      if (at) return voice.say('event.ability.at', { unit, ability, price, at });
      // A split or a rewind does nothing to its target, which only says whom the unit is chasing.
      const effect = voice.stage.abilities.find(({ name }) => name === event.ability)?.effect;
      const aimed = target && effect === 'damage';
      return voice.say(aimed ? 'event.ability.target' : 'event.ability', { unit, ability, price, target });
    }
    case 'idle':
      return voice.say(event.why === 'no-enemy' || event.why === 'forest' ? `event.idle.${event.why}` : 'event.idle', {
        unit,
      });
    case 'fail':
      return voice.say('event.fail', { unit, attempt: attemptOf(voice, event), reason: reasonOf(voice, event) });
  }
}

function attemptOf(voice: Voice, { action, at, target, ability }: Failure): string {
  if (action === 'move' && at) return voice.say('attempt.move.at', { at });
  if (action === 'ability' && ability !== undefined)
    return voice.say('attempt.ability.named', { ability: voice.ability(ability) });
  if (action !== 'attack' || target === undefined) return voice.say(`attempt.${action}`);
  return voice.say('attempt.attack.target', { target: voice.unit(target) });
}

function reasonOf(voice: Voice, failure: Failure): string {
  if (failure.reason === 'error' && failure.message === OUT_OF_FUEL) return voice.say('failure.fuel');
  if (failure.reason === 'error' && voice.isForfeit(failure))
    return withDetail(voice, 'failure.forfeit', { message: forfeitText(failure.message!, voice.language) });
  const isSplit = failure.reason === 'target-dead' && voice.targetHadSplit(failure);
  return withDetail(voice, isSplit ? 'failure.target-split' : `failure.${failure.reason}`, failure);
}

/** A reason, with the line and the message of the failure if it has them. */
export function withDetail(voice: Voice, phrase: Phrase, { source, message }: Pick<Failure, 'source' | 'message'>) {
  const reason = voice.say(phrase);
  const detail = [source, message?.replace(/[.。]$/, '')].filter(Boolean).join(': ');
  return detail ? voice.say('failure.detail', { reason, detail }) : reason;
}

function describeUnitEvent(voice: Voice, event: Extract<WorldEvent, { unit: number }>): string {
  const unit = voice.unit(event.unit);
  const stat = 'stat' in event ? voice.say(`stat.${event.stat}`) : '';
  const ability = 'ability' in event ? voice.ability(event.ability) : '';
  switch (event.type) {
    case 'spawn': {
      const { at, hp, spawner, parent } = event;
      const team = voice.team(event.team);
      if (parent !== undefined) return voice.say('event.spawn.parent', { unit, at, hp, parent: voice.unit(parent) });
      if (spawner === undefined) return voice.say('event.spawn', { unit, team, at });
      return voice.say('event.spawn.spawner', { unit, team, at, spawner: voice.spawner(spawner) });
    }
    case 'death':
      return voice.say('event.death', { unit, by: voice.unit(event.by) });
    case 'damage':
      return voice.say('event.damage', { ...event, unit, target: voice.unit(event.target) });
    case 'heal':
      if (event.by === undefined) return voice.say('event.heal.spring', { unit, amount: event.amount, hp: event.hp });
      return voice.say('event.heal', { ...event, unit, by: voice.unit(event.by) });
    case 'teleport':
      return voice.say(event.cause === 'fork' ? 'event.teleport.fork' : 'event.teleport', { ...event, unit });
    case 'buff':
      return voice.say('event.buff', { ...event, unit, stat, ability, until: event.round + event.rounds });
    case 'split': {
      const [first, second] = event.children.map((child) => voice.unit(child));
      return voice.say('event.split', { unit, first, second });
    }
    case 'remove':
      return voice.say(event.forfeit ? 'event.remove.forfeit' : 'event.remove', { unit });
    case 'set': {
      const unlimited = voice.say('unlimited');
      return voice.say('event.set', { unit, stat, was: event.was ?? unlimited, value: event.value ?? unlimited });
    }
    default:
      return voice.say(`event.${event.type}`, { ...event, unit, stat, ability });
  }
}
