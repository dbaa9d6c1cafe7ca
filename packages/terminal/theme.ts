import { rgbOf, teamColor } from '../core/palette.ts';
import type { Stage } from '../core/stage.ts';
import type { Style } from './screen/style.ts';

/** The boards paint their own background and the text colours are mid-tones, so both suit a light or a dark terminal. */
export const COLORS = {
  ground: '#1c1f26',
  groundInView: '#30353f',
  accent: '#4a9fd8',
  harm: '#e5534b',
  caution: '#c69026',
  good: '#46a758',
  rock: '#7d838c',
  light: '#ffffff',
  dark: '#101216',
};

export const FAINT: Style = { dim: true };
export const STRONG: Style = { bold: true };
export const KEY: Style = { bold: true, color: COLORS.accent };

export function colorOfTeam({ teams }: Stage, team: number): string {
  return teamColor((teams[team]?.team === team ? teams[team] : teams.find((it) => it.team === team)) ?? { team });
}

/** `color` over the ground, with `strength` from 0 to 1. */
export function faded(color: string, strength: number): string {
  const ground = rgbOf(COLORS.ground);
  const mixed = rgbOf(color).map((level, channel) => Math.round(level * strength + ground[channel] * (1 - strength)));
  return `#${Buffer.from(mixed).toString('hex')}`;
}

/** Text that can be read on `background`. */
export function tileStyle(background: string): Style {
  const [red, green, blue] = rgbOf(background);
  return { background, color: 0.3 * red + 0.59 * green + 0.11 * blue > 145 ? COLORS.dark : COLORS.light };
}
