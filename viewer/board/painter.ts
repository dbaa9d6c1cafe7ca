import type { Cell } from '../../packages/core/grid.ts';
import type { Selection } from '../../packages/core/moment.ts';
import type { BotOverlay } from '../playback/bot-overlay.ts';
import type { PlannedChange } from '../playback/playback.ts';
import type { Viewport } from './camera.ts';
import type { BoardColors } from './colors.ts';
import { plotCrowd } from './crowd.ts';
import { paintAttacks, paintChanges, paintDeaths, paintRewind, UnitNumbers } from './effects.ts';
import { listAllTerrain, paintGround, paintTerrainFeatures } from './ground.ts';
import * as highlights from './highlights.ts';
import type { LayerHistory } from './layer-history.ts';
import { paintCollisionMap, paintDeathMap, paintTargetLines, paintTrails, type Layers } from './layers.ts';
import type { DrawnMarks } from './marks.ts';
import { Pen } from './pen.ts';
import { paintCrystals, paintNames, paintSpawners, paintUnits } from './pieces.ts';
import { placeOfUnit, type Scene } from './scene.ts';
import { paintHeat, paintPlans, paintScores } from './trace-marks.ts';
import { TokenCache } from './tokens.ts';

const TOKENS_FROM_CELL_PX = 7.5;
/** On a very large screen, even cells of that size can be too many to draw one by one. */
const MOST_TOKEN_CELLS = 16_000;

/** Everything that one picture of the board shows. */
export interface Picture {
  readonly view: Viewport;
  readonly colors: BoardColors;
  readonly scene: Scene;
  /** How far along the scene is, from 0 to 1. */
  readonly progress: number;
  readonly layers: Layers;
  /** For the layers that look back. */
  readonly history?: LayerHistory;
  readonly selection?: Selection;
  readonly hovered?: Cell;
  /** The ids of the units that differ from the compared replay. */
  readonly differing?: readonly number[];
  readonly planned?: readonly PlannedChange[];
  readonly overlay?: BotOverlay;
}

/** Paints a picture from the ground up, with as much detail as its zoom has room for. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #tokens = new TokenCache();
  #ground?: { inputs: unknown[]; image: ImageData; withCrowd: ImageData };

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext('2d', { alpha: false })!;
  }

  /** Returns the marks that it drew. */
  paint(picture: Picture): DrawnMarks {
    const { view, colors, scene, progress, layers, history, selection } = picture;
    const visibleCells = (view.columns[1] - view.columns[0]) * (view.rows[1] - view.rows[0]);
    const detailed = view.cellPx >= TOKENS_FROM_CELL_PX && visibleCells <= MOST_TOKEN_CELLS;
    this.#paintBase(picture, detailed);

    const pen = new Pen(this.#context, view, colors);
    const unit = selection?.kind === 'unit' ? selection.id : undefined;
    const recorded = highlights.decisionOf(scene, unit, history?.replay.header);
    const decision = { ...recorded, trace: picture.overlay?.trace() ?? recorded.trace };
    if (detailed) paintTerrainFeatures(pen, scene.stage);
    else listAllTerrain(pen, scene.stage);
    if (unit !== undefined) highlights.paintVision(pen, scene, unit, progress);
    if (unit !== undefined) highlights.paintRange(pen, scene, unit, progress, 'tint');
    const scored = decision.trace ? paintHeat(pen, decision.trace) : [];
    if (unit !== undefined) highlights.paintRange(pen, scene, unit, progress, 'outline');
    if (layers.trails && history) paintTrails(pen, scene, history.trails, progress);
    if (layers.targets) paintTargetLines(pen, scene, progress);
    if (decision.trace) paintPlans(pen, scene, decision.trace);
    paintCrystals(pen, scene.to, ([x, y]) => scored.some(({ at }) => at[0] === x && at[1] === y));
    paintSpawners(pen, scene, this.#tokens);
    if (detailed) {
      paintDeaths(pen, scene, progress);
      paintUnits(pen, scene, progress, this.#tokens, picture.differing);
    }
    if (layers.collision) paintCollisionMap(pen, scene);
    if (layers.deaths && history) paintDeathMap(pen, history, scene);
    if (scene.kind === 'rewind') paintRewind(pen, scene, progress, detailed);
    if (picture.differing) highlights.paintDifferences(pen, scene, picture.differing, progress);
    paintPointers(pen, picture, decision);
    const numbers = new UnitNumbers();
    if (detailed && !layers.collision) {
      paintAttacks(pen, scene, progress, numbers);
      paintChanges(pen, scene, progress, numbers);
    }
    if (picture.planned) highlights.paintPlanned(pen, scene, picture.planned, progress);
    if (!layers.collision) {
      paintNames(pen, scene, progress);
      paintScores(pen, scene, scored);
    }
    picture.overlay?.paint(pen, scene);
    numbers.paint(pen, scene, progress);
    return pen.marks;
  }

  #paintBase({ view, colors, scene, progress, differing }: Picture, detailed: boolean): void {
    const { width, height, dotsPerPx } = view.screen;
    const inputs = [dotsPerPx, view.left, view.top, view.cell, colors, scene.stage];
    if (this.#ground?.image.width !== width || this.#ground.image.height !== height) {
      Object.assign(this.#context.canvas, { width, height });
      this.#ground = { inputs: [], image: new ImageData(width, height), withCrowd: new ImageData(width, height) };
    }
    const ground = this.#ground;
    if (inputs.some((input, index) => input !== ground.inputs[index])) {
      paintGround(new Uint32Array(ground.image.data.buffer), view, scene.stage, colors);
      ground.inputs = inputs;
      // Exactly as large as its dots, since stretching by even a fraction would blur it.
      this.#context.canvas.style.cssText = `width: ${width / dotsPerPx}px; height: ${height / dotsPerPx}px`;
    }
    if (!detailed) {
      ground.withCrowd.data.set(ground.image.data);
      plotCrowd(new Uint32Array(ground.withCrowd.data.buffer), view, scene, progress, colors, differing);
    }
    this.#context.putImageData(detailed ? ground.image : ground.withCrowd, 0, 0);
  }
}

function paintPointers(
  pen: Pen,
  { scene, progress, selection, hovered }: Picture,
  decision: highlights.Decision,
): void {
  const selected = selection && highlights.placeOfSelection(scene, selection, progress);
  const target = decision.target === undefined ? undefined : placeOfUnit(scene, decision.target, progress);
  if (selected && target) highlights.paintTarget(pen, selected, target);
  if (scene.kind === 'turn') highlights.paintActor(pen, scene, progress);
  if (hovered) highlights.paintHovered(pen, hovered);
  if (selected) highlights.paintSelected(pen, selected);
}
