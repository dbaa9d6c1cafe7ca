import type { Point } from '../../engine/strategy.ts';
import { isNear, isSameCell, stepsOf, stepToward, type Unit } from '../shared/cells.ts';
import type { Course } from '../shared/course.ts';
import { springWorth } from '../shared/goal.ts';
import type { ProphetView } from './params.ts';
import type { Fighter, Position } from './position.ts';

/** The cell in which the prophet ends its turn, and the index of the foe that it attacks. */
export interface Move {
  readonly to: Point;
  readonly attack?: number;
}

export interface Outcome {
  readonly position: Position;
  readonly reward: number;
}

/** What does not change about a cell during one decision. */
interface Ground extends Point {
  readonly isOpen: boolean;
  readonly isForest: boolean;
  readonly isSpring: boolean;
  readonly crystalBit: number;
  readonly remaining: number;
}

/** `Position.taken` has a bit for each. */
const CRYSTALS_MODELLED = 30;

/** The prophet's picture of the rules: what it may do, how its foes are likely to reply, and what that is worth. */
export class Model {
  readonly start: Position;
  private readonly view: ProphetView;
  private readonly course: Course;
  private readonly foes: readonly Unit[];
  private readonly crystals: readonly Point[];
  private readonly fear: number;
  private readonly grounds = new Map<number, Ground>();

  constructor(view: ProphetView, course: Course, foes: readonly Unit[]) {
    this.view = view;
    this.course = course;
    this.foes = foes;
    this.crystals = view.crystals().slice(0, CRYSTALS_MODELLED);
    this.fear = Math.max(0, 1 - view.memory.standoff / view.params.nerve);
    const { x, y, hp } = view.self;
    this.start = { x, y, hp, isSlowed: false, taken: 0, foes: foes.map((foe) => ({ x: foe.x, y: foe.y, hp: foe.hp })) };
  }

  /** Attacks, then steps, then waiting. Of equally good moves the search keeps the first. */
  moves(position: Position): Move[] {
    const here = this.groundAt(position.x, position.y);
    if (position.isSlowed) return [{ to: here }];
    const moves: Move[] = [];
    position.foes.forEach((foe, attack) => {
      if (foe.hp > 0 && isNear(here, foe, this.view.self.range)) moves.push({ to: here, attack });
    });
    for (const step of stepsOf(this.view.rules.moves)) {
      const to = this.groundAt(here.x + step.x, here.y + step.y);
      if (to.isOpen && !isHeld(position.foes, to)) moves.push({ to });
    }
    moves.push({ to: here });
    return moves;
  }

  /** One round: the prophet's move, its foes' replies, and the spring. */
  play(before: Position, move: Move): Outcome {
    const { self, params, rules } = this.view;
    const from = this.groundAt(before.x, before.y);
    const to = this.groundAt(move.to.x, move.to.y);
    const foes = before.foes.slice();
    const isSlowed = to.isForest && to !== from;

    let reward = params.nearWeight * (from.remaining - to.remaining - (isSlowed ? params.forestCost - 1 : 0));
    if (to.crystalBit & ~before.taken) reward += params.crystalWeight;
    if (to.isSpring) reward += springWorth(this.view);
    if (move.attack !== undefined) reward += this.attack(foes, move.attack);

    // In a simultaneous round, foes decide before they can see where it goes.
    const wounds = Math.min(before.hp, this.reply(foes, rules.turns === 'simultaneous' ? from : to, to));
    let hp = before.hp - wounds;
    reward -= this.fear * (params.woundWeight * wounds + (hp === 0 ? params.deathWeight : 0));
    if (hp > 0 && to.isSpring) hp = Math.min(self.maxHp, hp + rules.springHeal);
    return { position: { x: to.x, y: to.y, hp, isSlowed, taken: before.taken | to.crystalBit, foes }, reward };
  }

  private attack(foes: Fighter[], index: number): number {
    const { self, params } = this.view;
    const { x, y, hp } = foes[index];
    const dealt = Math.min(hp, this.view.damage(self.atk, this.foes[index].def));
    foes[index] = { x, y, hp: hp - dealt };
    return params.damageWeight * dealt + (dealt === hp ? params.killWeight : 0);
  }

  /** Each foe acts as a pawn would against a prophet seen at `seen` that ends up at `actual`. Returns the damage. */
  private reply(foes: Fighter[], seen: Point, actual: Point): number {
    let wounds = 0;
    for (let index = 0; index < foes.length; index++) {
      const foe = foes[index];
      if (foe.hp === 0) continue;
      const { atk, range } = this.foes[index];
      if (isNear(foe, seen, range)) {
        const damage = this.view.damage(atk, this.view.self.def);
        // A blow at a unit that steps out of range lands only if it comes first: half the time.
        wounds += isNear(foe, actual, range) ? damage : Math.ceil(damage / 2);
        continue;
      }
      const { x, y } = stepToward(foe, seen, this.view.rules.moves);
      const to = this.groundAt(x, y);
      if (to.isOpen && !isSameCell(to, actual) && !isHeld(foes, to)) foes[index] = { x, y, hp: foe.hp };
    }
    return wounds;
  }

  private groundAt(x: number, y: number): Ground {
    // Cells just off the map are looked up too, so the key has a spare column on each side.
    const key = (y + 1) * (this.view.rules.width + 2) + x + 1;
    let ground = this.grounds.get(key);
    if (!ground) this.grounds.set(key, (ground = this.survey({ x, y })));
    return ground;
  }

  /** Units that it does not play out are taken to stand still. */
  private survey(cell: Point): Ground {
    const { view } = this;
    const terrain = view.terrainAt(cell);
    const crystal = this.crystals.findIndex((other) => isSameCell(other, cell));
    return {
      x: cell.x,
      y: cell.y,
      isOpen: view.isFree(cell) || isSameCell(cell, view.self) || isHeld(this.foes, cell),
      isForest: terrain === 'forest',
      isSpring: terrain === 'spring',
      crystalBit: crystal < 0 ? 0 : 1 << crystal,
      remaining: terrain === 'mountain' ? Infinity : this.course.remaining(cell),
    };
  }
}

function isHeld(foes: readonly Fighter[], cell: Point): boolean {
  for (const foe of foes) if (foe.hp > 0 && foe.x === cell.x && foe.y === cell.y) return true;
  return false;
}
