import { rgbOf, teamColor } from '../../packages/core/palette.ts';
import type { Stage } from '../../packages/core/stage.ts';
import type { Theme } from '../ui/preferences.ts';

const LIGHT = {
  /** The theme's `--backdrop`. */
  backdrop: '#f0f1f4',
  edge: '#c9cdd8',
  grid: '#eceef2',
  /** Both by terrain code. */
  ground: ['#ffffff', '#dcefd9', '#c9c6c2', '#d6eefa'],
  feature: ['#ffffff', '#74b07a', '#7d7873', '#3a9fd0'],
  ink: '#191d26',
  paper: '#ffffff',
  accent: '#4a45d1',
  harm: '#d6213a',
  heal: '#15a05a',
  boost: '#d18a00',
  rewind: '#8b3fe0',
  difference: '#e0189a',
  crystal: { atk: '#f0467e', vision: '#12b0c4' },
  /** Lies over what the selected unit cannot see. */
  fog: '#3a4a801a',
  /** Both from low to high. Lightness changes steadily along them, so they read the same with any colour vision. */
  deaths: ['#f3a6d4', '#de6bbd', '#b53aa6', '#7d1a8a', '#43075c'],
  scores: ['#fdf7e1', '#fdebc6', '#fcd9b4', '#f9c3b1', '#f0abba', '#dd96cb', '#bd87dc'],
};

export type BoardColors = typeof LIGHT;

export const BOARD_COLORS: Record<Theme, BoardColors> = {
  light: LIGHT,
  dark: {
    backdrop: '#0d1015',
    edge: '#363e4c',
    grid: '#272d38',
    ground: ['#1d222b', '#1e382a', '#3d3e45', '#183a54'],
    feature: ['#1d222b', '#47895b', '#82828c', '#58b8e8'],
    ink: '#f2f4f8',
    paper: '#11141a',
    accent: '#a3a6ff',
    harm: '#ff6675',
    heal: '#4fd68f',
    boost: '#ffc94d',
    rewind: '#c08cff',
    difference: '#ff5fc4',
    crystal: { atk: '#ff77a5', vision: '#4fdcec' },
    fog: '#00000052',
    deaths: ['#7a2f96', '#b23fae', '#e565b8', '#ff9fc6', '#ffe3ea'],
    scores: ['#282c4a', '#38315e', '#4d346d', '#683777', '#863b78', '#a34374', '#bd506b'],
  },
};

/** A colour as one element of a `Uint32Array` over `ImageData`. */
export function dotOf(color: string, opacity = 1): number {
  const [red, green, blue] = rgbOf(color);
  return (Math.round(opacity * 255) << 24) | (blue << 16) | (green << 8) | red;
}

/** Black or white, whichever reads better on `color`. */
export function inkOn(color: string): string {
  const [red, green, blue] = rgbOf(color);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 150 ? '#14161c' : '#ffffff';
}

/** Both by team number. */
export interface TeamColors {
  readonly css: readonly string[];
  readonly dots: Uint32Array;
}

const teamColorsByStage = new WeakMap<Stage, TeamColors>();

export function teamColorsOf(stage: Stage): TeamColors {
  let colors = teamColorsByStage.get(stage);
  if (!colors) {
    const css: string[] = [];
    for (const team of stage.teams) css[team.team] = teamColor(team);
    colors = { css, dots: Uint32Array.from(css, (color = '#000000') => dotOf(color)) };
    teamColorsByStage.set(stage, colors);
  }
  return colors;
}

/** `level` runs from 0 to 1. */
export function rampAt<Color>(ramp: readonly Color[], level: number): Color {
  return ramp[Math.round(level * (ramp.length - 1))];
}
