import { DX, DY, toward } from './arithmetic.ts';

/** Gives the function `readOpening()` of a chunk. */
export function openingsOf({ stage, decoder, contexts, extra }) {
  const placed = [0, 0, 0, 0];
  const stride = [0, 0, 0, 0];
  let repeated = 0;
  let last = -1;

  function readPlaced() {
    repeated = decoder.bit(contexts.of('repeats').of(repeated));
    for (let field = 0; field < 4; field++) {
      if (!repeated) stride[field] = decoder.signed(contexts.of('strides').of(field));
      placed[field] += stride[field];
    }
    const [kind, team, x, y] = placed;
    return { type: 'spawn', kind, team, at: [x, y] };
  }

  function readSpawned() {
    last = last + 1 + decoder.signed(contexts.of('spawnerSteps').of(last < 0 ? 0 : 1));
    const { kind, team, at } = stage.spawners[last];
    const [x, y] = at;
    const side = toward(stage.width - 1 - 2 * x, stage.height - 1 - 2 * y, 8);
    const direction = decoder.tree(contexts.of('sides').of(side), 3);
    return { type: 'spawn', kind, team, at: [x + DX[direction], y + DY[direction]], spawner: last };
  }

  return () => {
    const changes = [];
    last = -1;
    for (let tag = 0; ;) {
      tag = decoder.tree(contexts.of('tags').of(tag), 2);
      if (tag === 0) return changes;
      changes.push(tag === 1 ? readPlaced() : tag === 2 ? readSpawned() : extra());
    }
  };
}
