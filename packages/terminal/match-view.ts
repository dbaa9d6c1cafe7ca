import type { Moment } from '../core/moment.ts';
import type { Transition } from '../core/round.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { turnAsTransition } from '../reading/moments.ts';
import { explainDecision, type Explanation } from '../words/decision.ts';
import { cellText } from '../words/voice.ts';
import { Camera } from './camera.ts';
import { fitsFourPanes, layOutPanes, PANES, type Pane } from './layout.ts';
import { MessageLog } from './messages.ts';
import { drawBox, hintLine } from './panes/box.ts';
import { drawCollisions } from './panes/collisions.ts';
import { CELL_COLUMNS, drawMap, drawOverview, needsColor } from './panes/map.ts';
import { drawTeams } from './panes/teams.ts';
import { drawDecision, drawMessages } from './panes/words.ts';
import { nearestUnit, nextUnit, unitBeside } from './picking.ts';
import type { Playback } from './playback.ts';
import type { Area, Canvas } from './screen/canvas.ts';

type Shown = Pick<Playback, 'source' | 'transition'>;

/** The panes, and what the user has chosen to see in them. */
export class MatchView {
  picked: number | undefined;
  isZoomedOut = false;
  /** Left unset, it is on when nothing else would tell the teams apart. */
  showsTeams: boolean | undefined;
  teamPage = 0;
  decisionScroll = 0;
  fitsFourPanes = true;
  #only: Pane | undefined;
  /** The turn that a link opened at. It shows until another round does. */
  #linkedTurn: { readonly turn: number; readonly transition: Transition } | undefined;
  #explanation: Explanation | undefined;
  readonly #shown: Shown;
  readonly #camera: Camera;
  readonly #log: MessageLog;

  constructor(shown: Shown) {
    this.#shown = shown;
    this.#camera = new Camera(shown.source.stage);
    this.#log = new MessageLog(shown.source.stage);
  }

  /** Shows the turn and the selection of a moment in the current round. */
  openAt({ turn, selection }: Moment): void {
    const {
      source: { stage },
      transition,
    } = this.#shown;
    if (turn !== undefined) this.#linkedTurn = { turn, transition: turnAsTransition(stage, transition, turn) };
    if (selection?.kind === 'unit') this.pick(selection.id);
    else if (selection) this.#camera.lookAt(selection.kind === 'cell' ? selection.at : stage.spawners[selection.id].at);
  }

  pick(unit: number | undefined): void {
    this.picked = unit;
    this.decisionScroll = 0;
    this.#camera.release();
  }

  /** The first pick is the unit nearest the middle of the view. */
  pickNext(direction: 1 | -1): void {
    const { units } = this.#shown.transition.after;
    const { picked } = this;
    this.pick(picked === undefined ? nearestUnit(units, this.#camera.centre) : nextUnit(units, picked, direction));
  }

  /** Moves the pick if that unit is on the board, and otherwise the view. */
  move(dx: number, dy: number): void {
    const { units } = this.#shown.transition.after;
    const { picked } = this;
    if (picked === undefined || slotOf(units, picked) === NO_UNIT) this.#camera.pan(dx, dy);
    else this.pick(unitBeside(units, picked, dx, dy) ?? picked);
  }

  /** Each pane alone in turn, then all again. */
  nextPane(): void {
    const current = this.#only ?? (this.fitsFourPanes ? undefined : 'map');
    this.#only = PANES.at(current === undefined ? 0 : PANES.indexOf(current) + 1);
  }

  draw(canvas: Canvas, body: Area): void {
    const { source, transition: whole } = this.#shown;
    const { stage } = source;
    if (this.#linkedTurn?.transition.round.number !== whole.round.number) this.#linkedTurn = undefined;
    const transition = this.#linkedTurn?.transition ?? whole;
    this.fitsFourPanes = fitsFourPanes(body);
    this.showsTeams ??= !canvas.hasColor && needsColor(stage, transition.after);
    const { map, collisions, messages, decision, teams } = layOutPanes(
      body,
      stage,
      this.#only,
      this.picked !== undefined,
    );
    const partInView = map && this.#drawMap(canvas, map, transition);
    if (collisions) drawCollisions(canvas, collisions, stage, transition, partInView);
    if (messages) drawMessages(canvas, messages, stage, this.#log.upTo(whole, messages.height));
    if (decision)
      this.decisionScroll = drawDecision(canvas, decision, this.#explain(this.picked!), this.decisionScroll);
    if (teams) this.teamPage = drawTeams(canvas, teams, stage, transition.after, this.teamPage);
  }

  /** Returns the cells in view, when they are only a part of the map. */
  #drawMap(canvas: Canvas, area: Area, transition: Transition): Area | undefined {
    const { stage } = this.#shown.source;
    const name = `Map ${stage.width}×${stage.height}${this.#linkedTurn ? `, after turn ${this.#linkedTurn.turn}` : ''}`;
    if (this.isZoomedOut) {
      const inside = drawBox(canvas, area, name, { foot: hintLine([['z', 'zoom in']]) });
      drawOverview(canvas, inside, stage, transition.after, this.picked);
      return undefined;
    }
    const room = { width: Math.floor((area.width - 2) / CELL_COLUMNS), height: Math.max(0, area.height - 2) };
    const view = this.#camera.aim(room, transition, this.picked);
    const isPart = view.width < stage.width || view.height < stage.height;
    const title = isPart ? `${name}, from ${cellText([view.x, view.y])}` : name;
    const foot = hintLine(
      isPart
        ? [
            ['h j k l', this.picked === undefined ? 'pan' : 'pick'],
            ['z', 'whole map'],
          ]
        : [],
    );
    drawMap(canvas, drawBox(canvas, area, title, { foot }), stage, transition, view, this);
    return isPart ? view : undefined;
  }

  #explain(unit: number): Explanation {
    const { source, transition } = this.#shown;
    if (this.#explanation?.unit !== unit || this.#explanation.round !== transition.round.number) {
      this.#explanation = explainDecision(source.stage, transition, unit, 'en', source.header);
    }
    return this.#explanation;
  }
}
