export const MARKUP = '</script><img src=x onerror=alert(1)>';
export const ESCAPES = '\u001b[2J\u009b31m\u202e';

/** A scenario with an attack on a page, a spreadsheet, Markdown or a terminal in each of its texts. */
export const HOSTILE = {
  name: `\`\`\`${MARKUP}`,
  map: { width: 6, height: 3 },
  teams: [{ name: '=1+1' }, { name: `"a,b";@x${ESCAPES}` }],
  units: [
    { at: [0, 0], team: 0, name: MARKUP },
    { at: [3, 0], team: 1, name: `\`\`\`${ESCAPES}`, icon: '<b>', hp: 30 },
  ],
};

export const STEERS_A_TERMINAL = /[^\P{Cc}\n]|\u202e/u;
