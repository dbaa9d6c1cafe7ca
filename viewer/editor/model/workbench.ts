import { ArenaError } from '../../../packages/core/errors.ts';
import type { Cell } from '../../../packages/core/grid.ts';
import type { Scenario } from '../../../packages/scenario/scenario.ts';
import { Camera } from '../../board/camera.ts';
import { Signal } from '../../ui/signal.ts';
import { text } from '../strings.ts';
import type { Draft } from './draft.ts';
import { mirrored, type Axis } from './mirror.ts';
import { DEFAULT_SPAWNER, pieceOf, withPiece, type Piece, type PieceId } from './pieces.ts';
import { Preview } from './preview.ts';
import { cellsOf, isSameCell } from './shapes.ts';
import { UnwritableChange, withMapSize, type Snapshot } from './snapshot.ts';
import { stroked, type Brush, type Tool } from './strokes.ts';

/** A spawner cannot be attacked, so one with no limit would keep a match from ending. */
const SPAWNER_COUNT = 20;

/** A draft, with the tool, the selection and the camera that the user has for it. */
export class Workbench extends Signal {
  readonly camera = new Camera();
  tool: Tool = 'unit';
  brush: Brush = { delay: DEFAULT_SPAWNER.delay, count: SPAWNER_COUNT, unit: DEFAULT_SPAWNER.unit };
  /** Why the last change or run was refused, or what the last change took away. */
  notice = '';
  /** A drag in progress, and how the scenario would stand if it ended now. */
  stroke?: { readonly path: readonly Cell[]; readonly preview: Preview };
  #selected?: PieceId;
  /** Steps of the map's size in a row all start from the text before the first, so that stepping back restores it. */
  #resizing?: { readonly from: Snapshot; readonly to: Snapshot };

  constructor(readonly draft: Draft) {
    super();
    draft.subscribe(() => this.#set({ notice: '', stroke: undefined }));
  }

  get selection(): { readonly id: PieceId; readonly piece: Piece } | undefined {
    const [id, scenario] = [this.#selected, this.draft.preview?.scenario];
    const piece = id && scenario && pieceOf(scenario, id);
    return piece && { id, piece };
  }

  start(snapshot: () => Snapshot): void {
    this.#attempt(() => this.draft.start(snapshot()));
    this.select(undefined);
    this.camera.fit();
  }

  edit(change: (scenario: Scenario) => Scenario): void {
    this.#attempt(() => this.draft.edit(change));
  }

  resize(width: number, height: number): void {
    const { draft } = this;
    if (!draft.settle()) return;
    const from = this.#resizing?.to === draft.now ? this.#resizing.from : draft.now;
    this.#attempt(() => {
      draft.replace(withMapSize(from, width, height));
      this.#resizing = { from, to: draft.now };
    });
    this.camera.fit();
  }

  mirror(axis: Axis): void {
    const before = this.draft.settle();
    this.edit((scenario) => mirrored(scenario, axis));
    const after = this.draft.preview;
    if (!before || !after || before === after) return;
    const lost = before.missingFrom(after);
    this.select(undefined);
    if (lost.units + lost.spawners + lost.terrain > 0) this.showNotice(text().mirrorReplaced(lost));
  }

  showNotice(notice: string): void {
    this.#set({ notice });
  }

  pickTool(tool: Tool): void {
    if (tool !== 'select') this.#selected = undefined;
    this.#set({ tool, stroke: undefined, notice: '' });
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

  /** A notice stays until the next change, because the board moves when it goes. */
  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof UnwritableChange) return this.#set({ notice: text().unwritable });
      if (!(error instanceof ArenaError)) throw error;
      this.#set({ notice: error.place?.line ? error.problem : error.message });
    }
  }

  #set(fields: Partial<Workbench>): void {
    Object.assign(this, fields);
    this.notify();
  }
}
