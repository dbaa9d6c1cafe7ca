import type { Cell } from '../../packages/core/grid.ts';

/** Points are in CSS pixels from the element's top left corner. */
export interface GestureHandlers {
  pan(xPx: number, yPx: number): void;
  zoom(factor: number, atPx: Cell): void;
  tap(atPx: Cell, isTouch: boolean): void;
  hover(atPx: Cell | undefined): void;
}

/** A press that strays less than this is a tap. */
const TAP_SLACK_PX = 5;
const WHEEL_LINE_PX = 32;
const WHEEL_PX_PER_DOUBLING = 300;
/** A touchpad's pinch arrives as small wheel steps with Ctrl held. */
const PINCH_GAIN = 3;

/** Turns mouse, pen, touch and wheel input into a map's gestures. */
export function listenForGestures(element: HTMLElement, on: GestureHandlers): void {
  const pressed = new Map<number, Cell>();
  let dragging = false;

  element.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    dragging = pressed.size > 0;
    pressed.set(event.pointerId, pointOf(event));
  });

  element.addEventListener('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return on.hover(to);
    dragging ||= distance(from, to) > TAP_SLACK_PX;
    if (!dragging) return;
    on.hover(undefined);
    pressed.set(event.pointerId, to);
    on.pan((to[0] - from[0]) / pressed.size, (to[1] - from[1]) / pressed.size);
    const other = [...pressed.values()].find((point) => point !== to);
    if (other) on.zoom(distance(to, other) / distance(from, other), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  });

  element.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && !dragging) on.tap(pointOf(event), event.pointerType === 'touch');
  });
  element.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId));
  element.addEventListener('pointerleave', () => on.hover(undefined));

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    on.zoom(2 ** ((-px * (event.ctrlKey ? PINCH_GAIN : 1)) / WHEEL_PX_PER_DOUBLING), pointOf(event));
  };
  element.addEventListener('wheel', onWheel, { passive: false });
}

function pointOf({ offsetX, offsetY }: MouseEvent): Cell {
  return [offsetX, offsetY];
}

/** Never 0, since it is divided by. */
function distance(a: Cell, b: Cell): number {
  return Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1]));
}
