// Each of these runs in the page, so it can use nothing from outside its own body.
import type { ArenaApp } from '../../viewer/app/arena-app.ts';
import type { ArenaCodeEditor } from '../../viewer/editor/arena-code-editor.ts';

/** Marks the end of the first frame in which a canvas is painted. Runs before the page's own script. */
export function markFirstPicture(): void {
  const { prototype } = CanvasRenderingContext2D;
  const original = Object.getOwnPropertyDescriptor(prototype, 'putImageData')!;
  prototype.putImageData = function (this: CanvasRenderingContext2D, image: ImageData, x: number, y: number) {
    Object.defineProperty(prototype, 'putImageData', original);
    this.putImageData(image, x, y);
    setTimeout(() => performance.mark('first-picture'));
  };
}

/** From each seek's call to the end of the frame that draws it, and the longest that a timer waited meanwhile. */
export async function timeSeeks(rounds: number[]): Promise<{ seeksMs: number[]; longestWaitMs: number }> {
  const playback = document.querySelector<ArenaApp>('arena-app')!.playback!;
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let [lastMs, longestWaitMs] = [performance.now(), 0];
  const pulse = setInterval(() => {
    longestWaitMs = Math.max(longestWaitMs, performance.now() - lastMs);
    lastMs = performance.now();
  }, 4);
  const seeksMs = [];
  for (const round of rounds) {
    const startMs = performance.now();
    await playback.seek(round);
    await drawn();
    seeksMs.push(performance.now() - startMs);
  }
  clearInterval(pulse);
  return { seeksMs, longestWaitMs };
}

/** What a viewer without an index would do: decode every round from 0, drawing none. */
export async function timeDecodingFromStart(rounds: number[]): Promise<number[]> {
  const { replay } = document.querySelector<ArenaApp>('arena-app')!.playback!;
  const timesMs = [];
  for (const to of rounds) {
    const [cursor, startMs] = [replay.cursor(), performance.now()];
    for (let round = 0; round <= to; round++) await cursor.seek(round);
    timesMs.push(performance.now() - startMs);
  }
  return timesMs;
}

/** Plays from the start at 30 rounds a second, if there is a replay, and counts what is shown in that time. */
export async function measurePlayback(seconds: number): Promise<{ frames: number; rounds: number }> {
  const playback = document.querySelector<ArenaApp>('arena-app')?.playback;
  await playback?.seek(0);
  playback?.setSpeed(30);
  playback?.play();
  const startMs = performance.now();
  let frames = 0;
  for (; performance.now() - startMs < seconds * 1000; frames++) await new Promise(requestAnimationFrame);
  playback?.pause();
  return { frames: frames / seconds, rounds: (playback?.round ?? 0) / seconds };
}

/** From each edit of the starter to the end of the frame that shows its answer, in the last round that unit 0 lives through. */
export async function timeEdits(editor: Element, count: number): Promise<{ round: number; editsMs: number[] }> {
  const { view } = editor as ArenaCodeEditor;
  const app = document.querySelector<ArenaApp>('arena-app')!;
  const playback = app.playback!;
  await playback.seek(playback.lastRound);
  while (playback.frame.units.id[0] !== 0) await playback.step(-1);
  const shown = () =>
    ['arena-workspace', 'arena-inspector', 'arena-answer', 'arena-decision'].reduce<Element | null | undefined>(
      (host, name) => host?.shadowRoot?.querySelector(name),
      app,
    )?.shadowRoot?.textContent;
  const editsMs = [];
  for (let edit = 0; edit < count; edit++) {
    // A typist's pause, in which the rest of the match is asked about.
    await new Promise((resolve) => setTimeout(resolve, 300));
    const [note, from] = [`edit ${edit}.`, view.state.doc.toString().indexOf('const enemy')];
    const startMs = performance.now();
    view.dispatch({
      changes: { from: view.state.doc.lineAt(from).from, to: from, insert: `view.trace.note('${note}');` },
    });
    do await new Promise(requestAnimationFrame);
    while (!shown()?.includes(note));
    await new Promise((resolve) => setTimeout(resolve));
    editsMs.push(performance.now() - startMs);
  }
  return { round: playback.round, editsMs };
}

export function bytesFetched(): number {
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const [{ startTime }] = performance.getEntriesByName('first-picture');
  return entries
    .filter((entry) => entry.name.endsWith('.rpl') && entry.startTime <= startTime)
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0);
}
