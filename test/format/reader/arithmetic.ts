export const DX = [1, 1, 0, -1, -1, -1, 0, 1, 0];
export const DY = [0, 1, 1, 1, 0, -1, -1, -1, 0];

export function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(`Damaged: ${what}.`);
}

export function mix(v: number): number {
  v = Math.imul(v ^ (v >>> 16), 0x85ebca6b);
  v = Math.imul(v ^ (v >>> 13), 0xc2b2ae35);
  return v ^ (v >>> 16);
}

export function draw(key: number, stream: number, id: number): number {
  return mix((mix(id ^ key) + key + Math.imul(stream + 1, 0x9e3779b9)) | 0);
}

export function toward(dx: number, dy: number, moves: number): number {
  if (moves === 4) {
    if (Math.abs(dx) >= Math.abs(dy)) dy = 0;
    else dx = 0;
  }
  return DX.findIndex((x, direction) => x === Math.sign(dx) && DY[direction] === Math.sign(dy));
}
