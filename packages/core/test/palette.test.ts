import { expect, test } from 'vitest';
import { rgbOf, teamColor } from '../palette.ts';

/** What a linear colour looks like without one kind of cone. */
const SIGHTS = {
  typical: ([red, green, blue]) => [red, green, blue],
  protanopia: ([red, green, blue]) => [0.112 * red + 0.888 * green, 0.112 * red + 0.888 * green, blue],
  deuteranopia: ([red, green, blue]) => [0.293 * red + 0.707 * green, 0.293 * red + 0.707 * green, blue],
};

function distance(sight, ...colors) {
  const [a, b] = colors.map((color) =>
    sight(rgbOf(color).map((level) => (level / 255) ** 2.2)).map((light) => 255 * light ** (1 / 2.2)),
  );
  return Math.hypot(...a.map((level, channel) => level - b[channel]));
}

test.each(Object.entries(SIGHTS))("the first seven teams' colours stand apart in %s sight", (_, sight) => {
  const colors = Array.from({ length: 7 }, (__, team) => teamColor({ team }));
  const distances = colors.flatMap((one, index) => colors.slice(0, index).map((other) => distance(sight, one, other)));
  expect(Math.min(...distances)).toBeGreaterThan(30);
});

test('that measure fails a red beside a green', () => {
  expect(distance(SIGHTS.deuteranopia, '#cc3333', '#339933')).toBeLessThan(30);
});
