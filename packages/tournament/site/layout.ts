// The frame of every page of results, and the small pieces that they share.
import { createHash } from 'node:crypto';
import { Markup, markup } from '../../batch/page/markup.ts';
import { STRONGEST_TINT } from '../../batch/page/plots.ts';
import { formatCount } from '../../core/text.ts';
import type { MapResults, Score, TournamentResults } from '../results.ts';
import { SITE_STYLE } from './style.ts';
import { WORDS, type Words } from './words.ts';

/** Marks the pages that a later run may delete. */
export const GENERATOR = '<meta name="generator" content="arena tournament">';

/** Swaps the page with the one in its template. The choice is stored where the viewer looks for it. */
const LANGUAGE_SCRIPT = `
function swap() {
  const [shown, { content }] = [document.querySelector('main'), document.querySelector('template')];
  const other = content.firstElementChild;
  shown.replaceWith(other);
  content.append(shown);
  document.documentElement.lang = other.lang;
  document.title = other.dataset.title;
}
let language = navigator.language;
try { language = localStorage.getItem('arena.language') ?? language; } catch {}
if (language.startsWith('zh')) swap();
document.documentElement.className = 'scripted';
addEventListener('click', ({ target }) => {
  if (!target.matches('.language')) return;
  swap();
  document.querySelector('.language').focus();
  try { localStorage.setItem('arena.language', target.lang.slice(0, 2)); } catch {}
});
`;

const SCRIPT_HASH = createHash('sha256').update(LANGUAGE_SCRIPT).digest('base64');

export interface Page {
  readonly title: string;
  readonly heading: Markup;
  readonly body: Markup;
}

/** One file with both languages. It loads nothing, and without scripts it is in English. */
export function bilingualPage(write: (words: Words) => Page): string {
  const [english, chinese] = [write(WORDS.en), write(WORDS.zh)];
  const main = ({ title, heading, body }: Page, language: string, button: Markup) =>
    markup`<main lang="${language}" data-title="${title}"><header><div>${heading}</div>${button}</header>\n${body}</main>`;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
${new Markup(GENERATOR)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${SCRIPT_HASH}'">
<title>${english.title}</title>
<style>${new Markup(SITE_STYLE)}</style>
${main(english, 'en', markup`<button class="language" lang="zh-Hans">中文</button>`)}
<template>${main(chinese, 'zh-Hans', markup`<button class="language" lang="en">English</button>`)}</template>
<script>${new Markup(LANGUAGE_SCRIPT)}</script>
</html>
`.text;
}

/** The same in every run, and safe on every file system and host, whatever the name's script and letter case. */
export function entrantFile(name: string): string {
  const letters =
    name
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/g) ?? [];
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 10);
  return `${[letters.join('-').slice(0, 40), hash].filter(Boolean).join('-')}.html`;
}

/** The anchor, on an entrant's page, of its matches against the entrant in that row of the standings. */
export function opponentAnchor(row: number): string {
  return `against-${row + 1}`;
}

/** A name from right to left must not turn the text around it. */
export function nameOf(name: string): Markup {
  return markup`<bdi>${name}</bdi>`;
}

export function mapName(words: Words, { kind, name }: MapResults): string {
  return kind === 'generated' ? words.generatedMaps : name;
}

export function seatName(words: Words, { team, name }: { readonly team: number; readonly name?: string }): string {
  return name === undefined || name === WORDS.en.team(team) ? words.team(team) : name;
}

type Piece = Markup | string | false | undefined;

export function joined(pieces: readonly Piece[], separator = ' · '): Markup {
  return markup`${pieces.filter(Boolean).map((piece, index) => [index > 0 && separator, piece])}`;
}

/** The line under a page's title. It breaks only between facts. */
export function factLine(facts: readonly Piece[]): Markup {
  return paragraph(joined(facts.map((fact) => fact && markup`<span>${fact}</span>`)));
}

export function section(id: string, title: string, ...body: (Piece | readonly Piece[])[]): Markup {
  return markup`<section id="${id}"><h2>${title}</h2>${body}</section>\n`;
}

export function paragraph(text: Markup | string): Markup {
  return markup`<p>${text}</p>`;
}

/** A bot's own words, with their line breaks. */
export function messageBlock(message: string): Markup {
  return markup`<samp>${linesOf(message).map((line) => markup`${line}\n`)}</samp>`;
}

export function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .replaceAll('\t', '    ')
    .split(/\r\n?|\n/);
}

export function ratingText(rating: number): string {
  const whole = Math.round(rating);
  return (whole > 0 ? '+' : whole < 0 ? '−' : '') + formatCount(Math.abs(whole));
}

export function scoreText({ wins, draws, losses }: Score): string {
  return [wins, draws, losses].map(formatCount).join('–');
}

/** The percentage of the points, and the style of a cell that shows it. Undefined without a result. */
export function tintOf({ wins, draws, losses }: Score): { percent: number; style: string } | undefined {
  if (wins + draws + losses === 0) return undefined;
  const share = (wins + draws / 2) / (wins + draws + losses);
  const tint = Math.round(Math.abs(2 * share - 1) * STRONGEST_TINT);
  // Only a perfect score reads as 100, and only no point as 0.
  const percent = share % 1 === 0 ? share * 100 : Math.min(99, Math.max(1, Math.round(share * 100)));
  return { percent, style: `--${share < 0.5 ? 'down' : 'up'}:${tint}%` };
}

/** `root` leads from the page to the site's folder. */
export function footer(words: Words, { matchList }: TournamentResults, root: string): Markup {
  const kept = matchList.filter(({ replay }) => replay).length;
  const files = ['standings.csv', 'matches.csv', 'results.json'].map(
    (file) => markup`<a href="${root}${file}" download>${file}</a>`,
  );
  return markup`<footer>${paragraph(joined([words.files, ...files]))}
<p>${words.kept(kept, matchList.length)}${kept < matchList.length && markup` ${words.otherReplay} <kbd>--replay ID</kbd>`}</p></footer>`;
}
