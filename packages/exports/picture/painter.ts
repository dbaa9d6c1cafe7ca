import { ArenaError } from '../../core/errors.ts';
import type { Moment, Selection } from '../../core/moment.ts';
import { turnsTaken, type Transition } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { formatCount } from '../../core/text.ts';
import { turnAsTransition } from '../../reading/moments.ts';
import type { MatchResult, ReplayReader } from '../../replay/replay.ts';
import { isClippedBeforeEnd } from '../../words/endings.ts';
import { drawActions, drawSelection } from './action.ts';
import { BoardPainter } from './board.ts';
import { FAINT_INK, GRID, INK, MAGIC, PAPER } from './colors.ts';
import { textWidth, write } from './font.ts';
import { kindLegend, ROW_PIXELS, teamLegend, type Legend } from './legend.ts';
import { Raster } from './raster.ts';
import { labelOf, SHAPED_FROM_PIXELS, Sprites } from './sprites.ts';

export interface PictureOptions {
  /** Pixels to a cell's side. By default the board is some 700 pixels across. */
  readonly scale?: number;
  /** Its selection is pointed out. */
  readonly moment?: Moment;
}

const MAX_BOARD_PIXELS = 4096;
const USUAL_BOARD_PIXELS = 720;
const LARGE_BOARD_PIXELS = 1024;
const LARGEST_USUAL_SCALE = 48;
const LEAST_WIDTH = 480;
const MARGIN = 12;

function scaleFor({ width, height }: Stage, asked: number | undefined): number {
  const cells = Math.max(width, height);
  if (asked === undefined) {
    if (cells > LARGE_BOARD_PIXELS) return 1 / Math.ceil(cells / LARGE_BOARD_PIXELS);
    const shaped = Math.min(SHAPED_FROM_PIXELS + 2, Math.floor(LARGE_BOARD_PIXELS / cells));
    return Math.max(shaped, Math.min(LARGEST_USUAL_SCALE, Math.floor(USUAL_BOARD_PIXELS / cells)));
  }
  const most = Math.floor(MAX_BOARD_PIXELS / cells);
  if (Number.isInteger(asked) && asked >= 1 && asked <= most) return asked;
  const limit = `A picture's board has at most ${formatCount(MAX_BOARD_PIXELS)} pixels a side`;
  throw new ArenaError('limit', `${limit}, so this map takes a scale from 1 to ${most}, not ${asked}.`);
}

/** Paints any round of one replay: a heading, the teams, the board, and a key to the shapes. */
export class Painter {
  /** Painted over by each call of `paint`. */
  readonly raster: Raster;
  private readonly replay: ReplayReader;
  private readonly selection: Selection | undefined;
  private readonly board: BoardPainter;
  private readonly teams: Legend;
  private readonly kinds: Legend | undefined;
  private readonly boardTop: number;

  constructor(replay: ReplayReader, { scale, moment }: PictureOptions = {}) {
    const { stage } = replay;
    const sprites = new Sprites(stage);
    this.replay = replay;
    this.selection = moment?.selection;
    this.board = new BoardPainter(stage, sprites, scaleFor(stage, scale));
    const width = Math.max(LEAST_WIDTH, this.board.raster.width);
    this.teams = teamLegend(stage, sprites, width);
    this.kinds = this.board.side < SHAPED_FROM_PIXELS ? undefined : kindLegend(stage, sprites, width);
    this.boardTop = MARGIN + ROW_PIXELS + MARGIN + this.teams.height + 4;
    const height = this.boardTop + this.board.raster.height + MARGIN + (this.kinds?.height ?? 0);
    this.raster = new Raster(width + 2 * MARGIN, height);
  }

  /** The end of a round, or the board just after one of its turns, counted from 1. */
  paint(whole: Transition, turn?: number): Raster {
    const { raster, board, boardTop } = this;
    const transition = turn === undefined ? whole : turnAsTransition(board.stage, whole, turn);
    board.clear();
    board.drawPieces(transition.after);
    drawActions(board, transition);
    if (this.selection) drawSelection(board, transition, this.selection, whole);

    raster.pixels.fill(PAPER);
    this.drawHeading(whole, turn);
    this.teams.draw(raster, MARGIN, MARGIN + ROW_PIXELS + MARGIN, transition.after);
    const boardLeft = (raster.width - board.raster.width) >> 1;
    raster.outline(boardLeft - 1, boardTop - 1, board.raster.width + 2, board.raster.height + 2, 1, FAINT_INK);
    raster.paste(board.raster, boardLeft, boardTop);
    this.kinds?.draw(raster, MARGIN, boardTop + board.raster.height + MARGIN - 2, transition.after);
    return raster;
  }

  private drawHeading({ round }: Transition, turn: number | undefined): void {
    const { number, rewind } = round;
    const { raster } = this;
    const { stage, result, firstRound, lastRound } = this.replay;
    const width = raster.width - 2 * MARGIN;
    write(raster, `ROUND ${number}/${lastRound}`, MARGIN, MARGIN, 2, INK);
    const isEnd = number === result.rounds && !isClippedBeforeEnd(this.replay);
    const atEnd = isEnd ? endingText(stage, result) : rewind && `REWIND TO ${rewind.to}`;
    const news = turn === undefined ? atEnd : `TURN ${turn}/${turnsTaken(round)}`;
    if (news)
      write(raster, news, MARGIN + width - textWidth(news, 2), MARGIN, 2, rewind && turn === undefined ? MAGIC : INK);
    const played = (number - firstRound + 1) / (lastRound - firstRound + 1);
    raster.rect(MARGIN, MARGIN + ROW_PIXELS, width, 3, GRID);
    raster.rect(MARGIN, MARGIN + ROW_PIXELS, Math.round(width * played), 3, FAINT_INK);
  }
}

function endingText({ teams }: Stage, { outcome, winner }: MatchResult): string {
  if (outcome === 'win') return `${labelOf(teams.find(({ team }) => team === winner)?.name) ?? `TEAM ${winner}`} WINS`;
  return { draw: 'DRAW', limit: 'ROUND LIMIT', stopped: 'STOPPED' }[outcome];
}
