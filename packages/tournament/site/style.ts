import { SHARED_STYLE } from '../../batch/page/style.ts';

export const SITE_STYLE = `${SHARED_STYLE}
:root { --loss: #b8501a; --good: #17703f; --up-tint: #5b9fe0; --down-tint: #f0955c; }
@media (prefers-color-scheme: dark) {
  :root { --loss: #f2a06b; --good: #5fd394; --up-tint: #2f6fae; --down-tint: #a9521f; }
}
main { max-width: 1120px; padding-top: 28px; }
main:lang(zh) { font-family: system-ui, 'PingFang SC', 'Noto Sans CJK SC', 'Microsoft YaHei', sans-serif; }
header { display: flex; justify-content: space-between; align-items: start; gap: 16px; padding: 0 4px 4px; }
header > div { min-width: 0; }
header p > span { display: inline-block; }
footer { padding: 0 4px; font-size: 13px; }
section p { font-size: 13px; }
h3 { margin: 20px 0 12px; font-size: 15px; overflow-wrap: anywhere; }
small { color: var(--soft); font-size: 13px; font-weight: 400; }
ul { margin: 0; padding: 0; list-style: none; }
summary { cursor: pointer; }
kbd, samp, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
kbd { padding: 1px 6px; border-radius: 5px; background: color-mix(in srgb, var(--ink) 7%, transparent); overflow-wrap: anywhere; }
footer kbd { white-space: nowrap; }
.hint { margin: -10px 0 12px; }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 6px; font-size: 14px; }
.back { margin-bottom: 6px; text-decoration: none; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.phone, .pair:empty, html:not(.scripted) .language { display: none; }
.pair > * { min-width: 0; }
.language, .button { flex: none; padding: 6px 14px; border: 1px solid var(--line); border-radius: 99px; background: var(--card); color: var(--accent); font: inherit; font-size: 14px; font-weight: 600; white-space: nowrap; text-decoration: none; cursor: pointer; }
.button::before { content: ''; display: inline-block; width: 8px; height: 10px; margin-right: 7px; background: currentColor; clip-path: polygon(0 0, 100% 50%, 0 100%); }
.language:hover, .button:hover { border-color: var(--accent); }
.warning { margin-top: 10px; padding: 6px 12px; border-radius: 8px; color: var(--ink); background: color-mix(in srgb, var(--down-tint) 24%, transparent); }
section .fine { color: var(--good); font-size: 15px; }

tbody th { color: var(--ink); font-size: 14px; }
tbody th a { color: inherit; font-weight: 600; text-decoration-color: color-mix(in srgb, var(--accent) 45%, transparent); text-underline-offset: 3px; }
tbody th a:hover { color: var(--accent); }
.standings { margin-bottom: 14px; }
.standings :is(td, th) { position: relative; padding: 0 12px 0 0; }
.standings thead th { padding-bottom: 4px; }
.standings tbody th { border-top: 1px solid var(--line); white-space: normal; overflow-wrap: anywhere; }
.standings tbody th a { padding: 4px 0; font-size: 15px; }
.standings tbody tr:hover { background: color-mix(in srgb, var(--ink) 3%, transparent); }
.standings em { color: var(--loss); font-style: normal; white-space: nowrap; }
.standings a + small { margin-left: 6px; }
.standings .right { width: 62px; }
.standings .interval { width: 52%; padding: 0 32px; }
.standings tbody tr { height: 40px; }
.standings .track { position: absolute; inset: 0 32px; height: auto; }
.standings .track .range { height: 12px; border-radius: 6px; background: color-mix(in srgb, var(--color) 35%, var(--card)); }
.standings .track .estimate { width: 8px; height: 8px; margin-left: -4px; border: 0; }
.open-low .range { mask: linear-gradient(90deg, transparent, #000 48px); }
.open-high .range { mask: linear-gradient(270deg, transparent, #000 48px); }
.standings .track .zero { opacity: .5; }
.standings .axis { height: 19px; }
.standings .rank { width: 58px; }
.rank b { display: block; width: 26px; border-radius: 13px; color: var(--soft); font-size: 13px; line-height: 26px; text-align: center; }
.rank :is(.rank-1, .rank-2, .rank-3) { color: #1c2025; background: #f5cf58; }
.rank .rank-2 { background: #d3d8df; }
.rank .rank-3 { background: #e8b88e; }
.tie { display: inline-block; width: 17px; border: 1px solid var(--line); border-radius: 9px; background: var(--card); color: var(--soft); font-size: 13px; line-height: 15px; text-align: center; text-decoration: none; }
.rank .tie { position: absolute; z-index: 1; left: 28px; bottom: -9px; cursor: help; }

.tinted { border-collapse: separate; border-spacing: 2px; font-size: 13px; }
.tinted :is(td, th) { padding: 0; border: 0; text-align: center; }
.tinted td[style] { border-radius: 4px; background: color-mix(in srgb, var(--up-tint) var(--up, 0%), color-mix(in srgb, var(--down-tint) var(--down, 0%), var(--page))); }
.tinted tr > :first-child { position: sticky; z-index: 1; left: 0; padding-right: 10px; background: var(--card); box-shadow: -2px 0 0 2px var(--card); text-align: left; }
.tinted tbody th a, .tinted thead bdi { display: block; max-width: min(160px, 28vw); overflow: hidden; text-overflow: ellipsis; }
.tinted thead bdi { margin: 0 auto 4px; }
.tinted .self { background: radial-gradient(circle, var(--line) 3px, transparent 4px); }
.cross tr > :first-child { width: 1%; }
.cross td a { display: block; min-width: 26px; border-radius: 4px; color: inherit; font-size: 12px; line-height: 26px; text-decoration: none; }
.cross td a:hover { outline: 2px solid var(--ink); }
.cross thead th { vertical-align: bottom; }
.cross thead bdi { max-height: 96px; writing-mode: vertical-rl; text-align: end; }
.cross small { display: none; color: inherit; font-size: 12px; }
@media (min-width: 761px) {
  .roomy { table-layout: fixed; }
  .roomy tr > :first-child { width: 172px; }
  .roomy thead bdi { writing-mode: initial; text-align: center; }
  .roomy td a { padding: 4px 0; font-size: 14px; font-weight: 600; line-height: 17px; }
  .roomy small { display: block; }
}
.by-map tr > :first-child { width: 1%; }
.by-map td[style] { padding: 4px 10px; white-space: nowrap; }
.by-map small { margin-left: 4px; color: inherit; font-size: 12px; }
.maps { gap: 16px 48px; }
.maps h3 { margin-top: 0; }
.maps .plot > span { overflow-wrap: anywhere; }

.figures { display: grid; grid-template-columns: 1.3fr 1.7fr repeat(4, 1fr); gap: 14px 12px; margin: 0; }
.figures dt { color: var(--soft); font-size: 13px; }
.figures dd { margin: 0; font-size: 28px; font-weight: 650; line-height: 1.2; letter-spacing: -.01em; }
.figures small { display: block; letter-spacing: 0; }
.problems li { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; padding: 12px 0; border-top: 1px solid var(--line); }
.problems li:last-child { padding-bottom: 0; }
.problems li > div { flex: 1 1 150px; min-width: 0; overflow-wrap: anywhere; }
.problems div small, .card small { display: block; }
.problems b, .card b { font-weight: 600; }
.grave .button { border-color: var(--accent); background: var(--accent); color: var(--card); }
samp, pre { width: 100%; margin: 0; border-radius: 8px; background: var(--page); }
samp { display: block; padding: 8px 12px; border-left: 3px solid var(--loss); white-space: pre-wrap; overflow-wrap: anywhere; }
pre { display: grid; padding: 8px 0; overflow-x: auto; }
pre > * { padding-right: 12px; color: inherit; }
pre > ::before { counter-increment: line; content: counter(line); display: inline-block; width: 44px; margin-right: 14px; color: var(--soft); text-align: right; }
pre mark { background: color-mix(in srgb, var(--down-tint) 28%, transparent); }
details > pre { margin: 8px 0; }
.meter { height: 12px; margin: 8px 0; border-radius: 6px; background: var(--page); overflow: hidden; }
.meter i { display: block; min-width: 3px; height: 100%; background: var(--accent); }

#replays .pair { gap: 8px 40px; }
.card { display: flex; align-items: center; gap: 12px; padding: 10px 0; border-top: 1px solid var(--line); }
.card > div { flex: 1; min-width: 0; overflow-wrap: anywhere; }
.moment, #replays summary { font-size: 13px; }
#replays summary { padding: 6px 0; color: var(--soft); }
.win { --color: var(--up-tint); }
.loss { --color: var(--down-tint); }
.draw, .stopped { --color: #9aa1ab; }
b:is(.win, .loss, .draw, .stopped) { flex: none; min-width: 48px; padding: 2px 6px; border-radius: 6px; background: color-mix(in srgb, var(--color) 35%, transparent); font-size: 12px; text-align: center; }
.opponent { border-top: 1px solid var(--line); font-size: 14px; }
.opponent summary { display: grid; grid-template-columns: 22px minmax(0, 1fr) minmax(0, 2fr) 76px 8px; align-items: center; gap: 12px; padding: 8px 2px; list-style: none; overflow-wrap: anywhere; }
.opponent summary::-webkit-details-marker { display: none; }
.opponent summary::after { content: ''; width: 7px; height: 7px; border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
.opponent[open] summary::after { rotate: 45deg; }
.opponent summary:hover { background: color-mix(in srgb, var(--ink) 3%, transparent); }
.opponent summary bdi { justify-self: start; }
.opponent summary b { font-weight: 600; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.opponent ul { padding: 0 0 10px 36px; scroll-margin-top: 90px; }
.opponent li { display: flex; align-items: center; gap: 12px; min-height: 30px; font-size: 13px; }
.opponent li span { flex: 1; color: var(--soft); overflow-wrap: anywhere; }
.opponent li kbd { flex: none; font-size: 12px; user-select: all; }
.score { display: flex; gap: 2px; height: 10px; border-radius: 5px; overflow: hidden; }
.score i { background: var(--color); }

@media (max-width: 1000px) {
  .standings .interval { width: 44%; }
  .standings .right { width: 1%; }
}
@media (max-width: 760px) {
  main { padding-top: 16px; gap: 12px; }
  h1 { font-size: 26px; }
  .phone { display: inline; }
  .desk { display: none; }
  /* Each interval gets a line of its own, under the name. */
  .standings, .standings :is(thead, tbody) { display: block; }
  .standings tr { display: grid; grid-template-columns: 44px minmax(0, 1fr) auto; align-items: center; }
  .standings tbody tr { height: auto; padding: 2px 0 8px; border-top: 1px solid var(--line); }
  .standings tr > :is(td, th, .rank, .right, .interval) { width: auto; padding: 0; border: 0; }
  .standings tr > .rank { display: grid; grid-row: span 2; align-self: stretch; align-items: center; }
  .standings tr > .interval { grid-column: 2 / -1; height: 16px; }
  .standings thead .interval { margin: 4px 0 6px; }
  .standings .track { inset: 0; }
  .standings .axis > :first-child { translate: 0; }
  .standings .axis > :last-child { translate: -100%; }
  .standings a + small { font-size: 12px; }
  .rank .tie { left: 4px; bottom: -17px; }
  .by-map small { display: block; margin: 0; }
  .figures { grid-template-columns: repeat(4, 1fr); }
  .figures > :nth-child(-n + 2) { grid-column: span 2; }
  .figures dd { font-size: 24px; }
  .opponent summary { grid-template-columns: 20px minmax(0, 3fr) minmax(0, 2fr) 60px 8px; gap: 8px; padding: 10px 2px; }
  .opponent ul { padding-left: 0; }
  .opponent li { gap: 8px; padding: 3px 0; }
}
`;
