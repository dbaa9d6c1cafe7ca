import type { Action, Point, View } from 'arena-replay';

/** The first step of the way to the goal. It waits if it is there already, or cannot get there. */
export function stepTowards(view: View, goal: Point, within: number, why: string): Action {
  const to = view.pathTo(goal, { within })?.cells[0];
  return to ? { type: 'move', to, why } : { type: 'idle', why };
}
