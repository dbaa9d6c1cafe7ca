/** What a batch's page and a tournament's site share. */
export const SHARED_STYLE = `
:root { color-scheme: light dark; --page: #f5f4f0; --card: #fff; --ink: #1c2025; --soft: #5b6470; --line: #e2e1dc; --accent: #2f6fae; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --card: #1e2228; --ink: #e8eaed; --soft: #a0a8b3; --line: #333943; --accent: #6fb0ee; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1040px; margin: auto; padding: 40px 20px; display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); }
h1 { margin: 0; font-size: 32px; line-height: 1.2; letter-spacing: -.02em; overflow-wrap: anywhere; }
h2 { margin: 0 0 12px; font-size: 17px; }
p { margin: 6px 0 0; color: var(--soft); overflow-wrap: anywhere; }
section { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 20px 24px; min-width: 0; }
.finding { border-left: 5px solid var(--accent); }
.finding strong { display: block; font-size: 20px; line-height: 1.3; }
.finding p + strong { margin-top: 16px; }
.pair { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); }
.scroll { overflow-x: auto; margin-top: 12px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th { color: var(--soft); font-weight: 500; font-size: 13px; text-align: left; }
th, td { padding: 7px 16px 7px 0; }
td { border-top: 1px solid var(--line); }
th, td:first-child, .right { white-space: nowrap; }
.right { text-align: right; }
.dot { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; background: var(--color); }
code { display: block; font: 13px/1.4 ui-monospace, monospace; padding: 5px 9px; border-radius: 6px; background: var(--page); user-select: all; overflow-wrap: anywhere; }
.watch { list-style: none; margin: 12px 0 0; padding: 0; font-size: 14px; }
.watch li { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 4px 8px; padding: 8px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.watch code { grid-column: 2; }
code span { display: inline-block; }
.plot { display: grid; grid-template-columns: fit-content(40%) 1fr max-content; gap: 0 18px; align-items: center; font-size: 14px; }
.plot b { font-variant-numeric: tabular-nums; text-align: right; }
.track, .axis { position: relative; height: 34px; }
.track { background: linear-gradient(90deg, var(--line) 1px, transparent 0) 0 0 / 25% 100%; border-right: 1px solid var(--line); }
.track i { position: absolute; top: 50%; translate: 0 -50%; }
.track .bar { height: 18px; background: var(--color); opacity: .28; }
.track .range { height: 4px; border-radius: 2px; background: var(--color); }
.track .estimate { width: 13px; height: 13px; margin-left: -6.5px; border-radius: 50%; background: var(--color); border: 2px solid var(--card); }
.track .zero { left: 50%; height: 100%; border-left: 1px solid var(--soft); }
.axis { height: 22px; }
.axis span { position: absolute; translate: -50%; color: var(--soft); font-size: 12px; }
.stack { display: flex; gap: 1px; height: 24px; margin: 5px 0; font-size: 12px; line-height: 24px; text-align: center; }
.stack span { overflow: hidden; min-width: 0; background: color-mix(in srgb, var(--color) var(--share), transparent); }
.heat { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 3px 16px; align-items: center; font-size: 14px; overflow-wrap: anywhere; }
.heat b { font-weight: 500; }
.heat div { display: grid; grid-template-columns: repeat(auto-fit, minmax(104px, 1fr)); gap: 3px; }
.heat span { padding: 6px 4px; border-radius: 4px; text-align: center; font-weight: 600; background: color-mix(in srgb, var(--color) var(--share), var(--page)); }
.heat small { display: block; font-size: 12px; font-weight: 400; }
section > svg { display: block; width: calc(100% - 44px); margin: 16px 0 30px 44px; overflow: visible; }
.narrow { display: none; }
a { display: inline-block; color: var(--accent); }
.replays { display: grid; grid-template-columns: repeat(auto-fill, minmax(210px, 1fr)); gap: 0 16px; list-style: none; margin: 12px 0 0; padding: 0; font-size: 14px; }
.replays li { padding: 6px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.replays span { display: block; color: var(--soft); font-size: 13px; }
p + code { margin-top: 8px; }
svg text { fill: var(--soft); font-size: 12px; }
svg line { stroke: var(--line); }
svg rect { fill: var(--accent); }
.legend > span { margin-right: 16px; }
@media (max-width: 900px) {
  .narrow { display: initial; }
  .wide { display: none; }
}
@media (max-width: 760px) {
  main { padding: 20px 10px; }
  section { padding: 16px; }
  .axis span:nth-child(even) { display: none; }
}
`;

export const STYLE = `${SHARED_STYLE}
/* Each row of a table becomes a card of labelled figures, so that nothing is cut off. */
@media (max-width: 760px) {
  table, tbody { display: block; }
  thead { display: none; }
  tr { display: flex; flex-wrap: wrap; gap: 6px 18px; padding: 10px 0; border-top: 1px solid var(--line); }
  td, td.right { padding: 0; border: 0; text-align: left; }
  td::before { content: attr(data-title); display: block; color: var(--soft); font-size: 12px; }
  td:empty, td:first-child::before { display: none; }
  td:first-child { width: 100%; font-weight: 600; white-space: normal; overflow-wrap: anywhere; }
  .heat { display: block; }
  .heat b { display: block; margin: 10px 0 4px; }
  .watch code { grid-column: 1 / -1; }
}
`;
