import type { StageTeam } from './stage.ts';

/** Okabe and Ito's set, which people with the common kinds of colour blindness can tell apart, with grey for black. */
const FIRST_COLORS = ['#d55e00', '#0072b2', '#009e73', '#e69f00', '#cc79a7', '#56b4e9', '#f0e442', '#8c8c8c'];
const GOLDEN_ANGLE_DEGREES = 137.508;
const LIGHTNESSES = [0.38, 0.68, 0.52];

/** A team's colour as `#rrggbb`, the same in the viewer, the terminal and exported pictures. */
export function teamColor({ team, color }: StageTeam): string {
  if (color !== undefined) return color;
  if (team < FIRST_COLORS.length) return FIRST_COLORS[team];
  return hexOfHsl((team * GOLDEN_ANGLE_DEGREES) % 360, 0.62, LIGHTNESSES[team % LIGHTNESSES.length]);
}

export function rgbOf(color: string): [red: number, green: number, blue: number] {
  const packed = Number.parseInt(color.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

function hexOfHsl(hue: number, saturation: number, lightness: number): string {
  const spread = saturation * Math.min(lightness, 1 - lightness);
  const channels = [0, 8, 4].map((offset) => {
    const sector = (offset + hue / 30) % 12;
    const level = lightness - spread * Math.max(-1, Math.min(sector - 3, 9 - sector, 1));
    return Math.round(level * 255);
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
