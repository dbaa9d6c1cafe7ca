import type { TurnEvent } from '../core/events.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import type { Cell } from '../core/grid.ts';
import type { Transition } from '../core/round.ts';
import type { Stage, UnitKind } from '../core/stage.ts';
import { fillIn, printable } from '../core/text.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { hasSplit } from '../reading/event-facts.ts';
import { ABILITY_NAMES } from './chinese-heroes.ts';
import { CHINESE } from './chinese.ts';
import { ENGLISH, type Phrase } from './english.ts';

export type Language = 'en' | 'zh';

export const PHRASES: Record<Language, Record<Phrase, string>> = { en: ENGLISH, zh: CHINESE };

export type Values = Readonly<Record<string, string | number | Cell>>;

/** Two decimals at most, but never so few that a small chance reads as 0. */
export function numberText(value: number): string {
  const size = Math.abs(value);
  if (size > Number.MAX_SAFE_INTEGER) return value.toExponential(1);
  return String(Number(size < 0.1 ? value.toPrecision(2) : value.toFixed(2)));
}

export function cellText([x, y]: Cell): string {
  return `[${x}, ${y}]`;
}

function valueText(value: Values[string]): string {
  if (typeof value === 'string') return printable(value);
  return typeof value === 'number' ? numberText(value) : cellText(value);
}

export type FindUnit = (id: number) => Pick<UnitKind, 'name' | 'icon'> | undefined;

function findKind(stage: Stage, frames: readonly Frame[], id: number): UnitKind | undefined {
  for (const { units } of frames) {
    const slot = slotOf(units, id);
    if (slot !== NO_UNIT) return stage.kinds[units.kind[slot]];
  }
  return undefined;
}

/** Puts the facts of one match into words, in one language. Each result is one line of plain text, safe in a terminal. */
export class Voice {
  readonly stage: Stage;
  readonly language: Language;
  /** A replay calls a target dead when it has split, too. This tells the two apart. */
  readonly targetHadSplit: (failure: TurnEvent) => boolean;
  private readonly find: FindUnit;
  private readonly forfeits: readonly Forfeit[];

  /** For the events of one round. */
  static ofRound(stage: Stage, { before, round, after }: Transition, language?: Language, frames = [before, after]) {
    return new Voice(
      stage,
      language,
      frames,
      ({ target }) => target !== undefined && hasSplit(round, target),
      round.forfeits,
    );
  }

  /** Units are named from frames or by a function, and by id alone when neither knows them. */
  constructor(
    stage: Stage,
    language: Language = 'en',
    units: readonly Frame[] | FindUnit = [],
    targetHadSplit: Voice['targetHadSplit'] = () => false,
    forfeits: readonly Forfeit[] = [],
  ) {
    this.stage = stage;
    this.language = language;
    this.targetHadSplit = targetHadSplit;
    this.forfeits = forfeits;
    this.find = typeof units === 'function' ? units : (id) => findKind(stage, units, id);
  }

  say(phrase: Phrase, values: Values = {}): string {
    return fillIn(PHRASES[this.language][phrase], values, valueText);
  }

  /** A turn that is lost to a forfeit is recorded as an error with the forfeit's message. */
  isForfeit({ round, message }: { readonly round: number; readonly message?: string }): boolean {
    return this.forfeits.some((forfeit) => forfeit.round === round && forfeit.message === message);
  }

  /** `Ada #7`, or `兵 #7` for a unit with no name. */
  unit(id: number): string {
    const found = this.find(id);
    return found ? `${printable(found.name ?? found.icon)} #${id}` : `#${id}`;
  }

  team(team: number): string {
    const { teams } = this.stage;
    // Without gaps a team's number is its index, which spares a scan of thousands.
    const name = (teams[team]?.team === team ? teams[team] : teams.find((entry) => entry.team === team))?.name;
    return name === undefined ? this.say('team', { team }) : printable(name);
  }

  /** Only the built-in abilities' names are translated. */
  ability(name: string): string {
    return (this.language === 'zh' && ABILITY_NAMES.get(name)) || printable(name);
  }

  spawner(spawner: number): string {
    return this.say('spawner', { spawner });
  }
}
