import type { Change } from '../core/changes.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { walkRound } from '../core/round-events.ts';
import { ATTACK, FIRST_FAILURE, IDLE, LETHAL, NO_TURN, RESULT_NAMES, whyOf } from '../core/round.ts';
import type { FailureReason, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { ReplayReader } from '../replay/replay.ts';

/** Damage is the formula's value. Rounds that a rewind undid still count, but a death that it undid does not. */
export interface Tally {
  turns: number;
  damageDealt: number;
  damageTaken: number;
  /** Turns by their `why`. */
  readonly idle: Map<string, number>;
  readonly failed: Map<FailureReason, number>;
}

interface Life extends Tally {
  readonly unit: number;
  readonly team: number;
  /** An index into `Stage.kinds`. */
  readonly kind: number;
  readonly bornIn: number;
  /** `undone` is for a unit that a rewind took back to before its birth, `unknown` one that left in a lost round. */
  fate: 'survived' | 'killed' | 'split' | 'removed' | 'undone' | 'unknown';
  strategy: string;
  /** The round in which it met its fate. */
  leftIn?: number;
  killedBy?: { readonly unit: number; readonly team: number };
}

interface Finish {
  /** 1 more than the number that outlasted it, so all who are left at the end share place 1. */
  readonly place: number;
  readonly roundsSurvived: number;
}

export type UnitStory = Readonly<Life> & Finish;

export interface TeamStory extends Readonly<Tally>, Finish {
  readonly team: number;
  /** Its dead, by the killer's team. */
  readonly killedBy: ReadonlyMap<number, number>;
}

const emptyTally = (): Tally => ({ turns: 0, damageDealt: 0, damageTaken: 0, idle: new Map(), failed: new Map() });

function count<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** How each unit and team fared, gathered from a recording's `onRound` or from a replay's transitions. */
export class UnitReport {
  readonly #stage: Stage;
  readonly #lives = new Map<number, Life>();
  /** The last round at whose end each team had a unit or a spawner. */
  readonly #lastStanding = new Map<number, number>();
  readonly #before: Frame;
  #bySlot: Life[] = [];
  #lastRound = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#before = createFrame(stage);
  }

  /** Takes up the world as it stood before `round`. For a first round other than 0, and after lost rounds. */
  resume(before: Frame, round: number): void {
    this.#lastRound = round - 1;
    this.#seat(before);
    this.#keep(before);
  }

  add(round: Round, after: Frame): void {
    this.#lastRound = round.number;
    const changes = [...round.details.values()].flatMap((detail) => detail.changes ?? []);
    this.#addOpening(round.opening);
    this.#addSplits(changes);
    this.#addTurns(round);
    const anyHit = this.#addAbilityHits(changes);
    if (round.rewind || round.opening.length > 0 || after.units.count !== this.#bySlot.length) {
      if (anyHit) this.#findKillers(round);
      if (round.rewind) this.#undoBirthsAfter(round.rewind.to);
      this.#seat(after);
    }
    this.#keep(after);
  }

  /** By id. */
  units(): UnitStory[] {
    const lives = [...this.#lives.values()].sort((a, b) => a.unit - b.unit);
    const lastRoundOf = ({ leftIn = this.#lastRound + 1 }: Life) => leftIn - 1;
    const placeOf = placesAmong(lives.map(lastRoundOf));
    return lives.map((life) => ({
      ...life,
      place: placeOf(lastRoundOf(life)),
      roundsSurvived: Math.max(0, lastRoundOf(life) - life.bornIn),
    }));
  }

  /** By team number, each the sum of its units. */
  teams(): TeamStory[] {
    const lastRoundOf = (team: number) => this.#lastStanding.get(team) ?? 0;
    const placeOf = placesAmong(this.#stage.teams.map(({ team }) => lastRoundOf(team)));
    const stories = new Map(
      this.#stage.teams.map(({ team }) => {
        const finish = { place: placeOf(lastRoundOf(team)), roundsSurvived: lastRoundOf(team) };
        return [team, { team, ...finish, ...emptyTally(), killedBy: new Map<number, number>() }];
      }),
    );
    for (const life of this.#lives.values()) {
      const story = stories.get(life.team)!;
      for (const figure of ['turns', 'damageDealt', 'damageTaken'] as const) story[figure] += life[figure];
      for (const [why, turns] of life.idle) count(story.idle, why, turns);
      for (const [reason, turns] of life.failed) count(story.failed, reason, turns);
      if (life.killedBy) count(story.killedBy, life.killedBy.team);
    }
    return [...stories.values()];
  }

  #addOpening(changes: readonly Change[]): void {
    let nextId = this.#before.nextId;
    for (const change of changes) {
      if (change.type === 'spawn') this.#bySlot.push(this.#birth(nextId++, change.team, change.kind));
      else if (change.type === 'remove') this.#lives.get(change.unit)!.fate = 'removed';
    }
  }

  /** Ids give the order of birth, and so the children's slots. */
  #addSplits(changes: readonly Change[]): void {
    const splits = changes.filter((change) => change.type === 'split');
    for (const { unit, children } of splits.sort((a, b) => a.children[0] - b.children[0])) {
      const parent = this.#lives.get(unit)!;
      parent.fate = 'split';
      for (const child of children) this.#bySlot.push(this.#birth(child, parent.team, parent.kind));
    }
  }

  #addTurns(round: Round): void {
    const { action, result, target, damage } = round.turns;
    for (let slot = 0; slot < round.turns.count; slot++) {
      if (action[slot] === NO_TURN) continue;
      const life = this.#bySlot[slot];
      life.turns++;
      if (result[slot] >= FIRST_FAILURE) count(life.failed, RESULT_NAMES[result[slot]] as FailureReason);
      else if (action[slot] === IDLE) count(life.idle, whyOf(round, slot));
      else if (action[slot] === ATTACK) {
        hit(life, this.#bySlot[target[slot]], damage[slot]);
        if (result[slot] === LETHAL) kill(life, this.#bySlot[target[slot]]);
      }
    }
  }

  #addAbilityHits(changes: readonly Change[]): boolean {
    const hits = changes.filter((change) => change.type === 'damage');
    for (const { unit, target, damage } of hits) hit(this.#lives.get(unit)!, this.#lives.get(target)!, damage);
    return hits.length > 0;
  }

  /** Which ability's hit was the last depends on the order of turns, so these few rounds are walked in full. */
  #findKillers(round: Round): void {
    for (const event of walkRound(this.#stage, this.#before, round)) {
      if (event.type === 'death') kill(this.#lives.get(event.by)!, this.#lives.get(event.unit)!);
    }
  }

  #undoBirthsAfter(round: number): void {
    for (const life of this.#lives.values()) {
      if (life.bornIn > round) Object.assign(life, { fate: 'undone', killedBy: undefined });
    }
  }

  /** Whoever is in the frame lives, and whoever was seated and is not has left. */
  #seat({ units }: Frame): void {
    for (const life of this.#bySlot) {
      life.leftIn = this.#lastRound;
      if (life.fate === 'survived') life.fate = 'unknown';
    }
    this.#bySlot = [];
    for (let slot = 0; slot < units.count; slot++) {
      const life =
        this.#lives.get(units.id[slot]) ??
        this.#birth(units.id[slot], units.team[slot], units.kind[slot], this.#lastRound - units.lived[slot]);
      life.fate = 'survived';
      life.leftIn = life.killedBy = undefined;
      life.strategy = this.#stage.strategies[units.strategy[slot]].name;
      this.#bySlot.push(life);
    }
  }

  #keep(frame: Frame): void {
    copyFrame(frame, this.#before);
    const { teams, spawners } = this.#stage;
    for (const { team } of teams) if (frame.teams.alive[team] > 0) this.#lastStanding.set(team, this.#lastRound);
    spawners.forEach(({ team }, id) => frame.spawners.active[id] && this.#lastStanding.set(team, this.#lastRound));
  }

  #birth(unit: number, team: number, kind: number, bornIn = this.#lastRound): Life {
    const strategy = this.#stage.strategies[this.#stage.kinds[kind].strategy].name;
    const life: Life = {
      unit,
      team,
      kind,
      strategy,
      bornIn,
      fate: 'survived',
      leftIn: undefined,
      killedBy: undefined,
      ...emptyTally(),
    };
    this.#lives.set(unit, life);
    return life;
  }
}

function hit(attacker: Life, victim: Life, damage: number): void {
  attacker.damageDealt += damage;
  victim.damageTaken += damage;
}

function kill({ unit, team }: Life, victim: Life): void {
  victim.fate = 'killed';
  victim.killedBy = { unit, team };
}

/** Gives the place for each of these last rounds. */
function placesAmong(lastRounds: readonly number[]): (lastRound: number) => number {
  const places = new Map<number, number>();
  lastRounds.toSorted((a, b) => b - a).forEach((round, index) => places.has(round) || places.set(round, index + 1));
  return (lastRound) => places.get(lastRound)!;
}

/** Reads every intact round. */
export async function unitReportOf(replay: ReplayReader): Promise<UnitReport> {
  const report = new UnitReport(replay.stage);
  let expected = 0;
  for await (const { before, round, after } of replay.transitions({ onLost: () => {} })) {
    if (round.number !== expected) report.resume(before, round.number);
    report.add(round, after);
    expected = round.number + 1;
  }
  return report;
}
