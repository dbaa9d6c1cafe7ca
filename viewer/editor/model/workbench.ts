import { ArenaError } from '../../../packages/core/errors.ts';
import type { Cell } from '../../../packages/core/grid.ts';
import type { Scenario, Spawner } from '../../../packages/scenario/scenario.ts';
import { SCENARIO } from '../../../packages/scenario/schema.ts';
import { Camera } from '../../board/camera.ts';
import { Signal } from '../../ui/signal.ts';
import type { Version } from './draft-store.ts';
import type { Draft } from './draft.ts';
import { pieceOf, withPiece, type Piece, type PieceId } from './pieces.ts';
import { Preview } from './preview.ts';
import { withoutPlace } from './reading.ts';
import { cellsOf, isSameCell } from './shapes.ts';
import { stroked, type Brush, type Tool } from './strokes.ts';

/** A spawner cannot be attacked, so a match with one that is never spent could not end. */
const SPAWNER_COUNT = 20;

const [{ delay, unit }] = SCENARIO.parse({ map: {}, spawners: [{ at: [0, 0] }] }).spawners as Spawner[];

/** A draft, and all that is in hand for working on it. */
export class Workbench extends Signal {
  readonly camera = new Camera();
  tool: Tool = 'unit';
  brush: Brush = { delay, count: SPAWNER_COUNT, unit };
  /** Why the last change or run was not made. */
  refusal = '';
  /** A drag in progress, and how the scenario would stand if it ended now. */
  stroke?: { readonly path: readonly Cell[]; readonly preview: Preview };
  #selected?: PieceId;

  constructor(readonly draft: Draft) {
    super();
    draft.subscribe(() => this.#set({ refusal: '', stroke: undefined }));
  }

  get selection(): { readonly id: PieceId; readonly piece: Piece } | undefined {
    const [id, scenario] = [this.#selected, this.draft.preview?.scenario];
    const piece = id && scenario && pieceOf(scenario, id);
    return piece && { id, piece };
  }

  /** Undo brings back what was there. */
  start(version: () => Version): void {
    this.#attempt(() => this.draft.replace(version()));
    this.select(undefined);
    this.camera.fit();
  }

  edit(change: (scenario: Scenario) => Scenario): void {
    this.#attempt(() => this.draft.edit(change));
  }

  refuse(refusal: string): void {
    this.#set({ refusal });
  }

  pickTool(tool: Tool): void {
    if (tool !== 'select') this.#selected = undefined;
    this.#set({ tool, stroke: undefined, refusal: '' });
  }

  pickTeam(team: number): void {
    this.setBrush({ unit: { ...this.brush.unit, team } });
  }

  setBrush(change: Partial<Brush>): void {
    this.#set({ brush: { ...this.brush, ...change } });
  }

  select(id: PieceId | undefined): void {
    this.#selected = id;
    this.notify();
  }

  /** Without a piece, removes the one that is selected. */
  replaceSelected(piece: Piece | undefined): void {
    const { selection } = this;
    if (selection) this.edit((scenario) => withPiece(scenario, selection.id, piece));
    if (!piece) this.select(undefined);
  }

  /** Returns whether there is anything to drag there. */
  beginStroke(at: Cell): boolean {
    const preview = this.draft.settle();
    if (!preview) return false;
    if (this.tool === 'select') this.select(preview.pieceAt(at));
    if (this.tool === 'select' && !this.selection) return false;
    this.#follow([at]);
    return true;
  }

  /** A quick pointer skips cells, so those between are filled in. */
  extendStroke(to: Cell): void {
    const from = this.stroke?.path.at(-1);
    if (!from || isSameCell(from, to)) return;
    this.#follow([...this.stroke!.path, ...cellsOf({ line: { from, to } }, this.draft.preview!.scenario.map).slice(1)]);
  }

  finishStroke(): void {
    const path = this.stroke?.path;
    this.cancelStroke();
    if (path) this.edit(() => stroked(this.draft.preview!, this.tool, path, this.brush));
  }

  cancelStroke(): void {
    this.#set({ stroke: undefined });
  }

  #follow(path: readonly Cell[]): void {
    let preview = this.draft.preview!;
    this.#attempt(() => {
      preview = new Preview(stroked(preview, this.tool, path, this.brush), this.draft.now.usersStrategies);
    });
    this.#set({ stroke: { path, preview } });
  }

  #attempt(work: () => void): void {
    try {
      work();
      this.#set({ refusal: '' });
    } catch (error) {
      if (!(error instanceof ArenaError)) throw error;
      this.#set({ refusal: withoutPlace(error) });
    }
  }

  #set(fields: Partial<Workbench>): void {
    Object.assign(this, fields);
    this.notify();
  }
}
