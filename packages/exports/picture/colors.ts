export const INK = 0x1f2630;
export const PAPER = 0xffffff;
export const FAINT_INK = 0x6b7480;
export const GRID = 0xe6e3da;
export const MAGIC = 0x7c3aed;

/** By terrain code. */
export const GROUND = [0xf6f4ee, 0xd3e6c6, 0xc4c0b8, 0xcdebf5];
export const LANDMARK = [0xf6f4ee, 0x8fbc82, 0x8a857d, 0x62b8d9];

export const CRYSTAL = { atk: 0xe0338f, vision: 0x12b5b0 };
export const HP = { lost: 0x4a4f57, high: 0x4cc95f, middle: 0xf2c230, low: 0xff4d42 };
