import { html, nothing, type TemplateResult } from 'lit';
import { TERRAIN_NAMES, type Cell } from '../../../packages/core/grid.ts';
import { printable } from '../../../packages/core/text.ts';
import { cellText } from '../../../packages/words/voice.ts';
import type { Playback } from '../../playback/playback.ts';
import { link, voiceOf } from '../parts.ts';
import { figureGrid, heading, section, statFigures, unitChips } from './blocks.ts';
import { text } from './strings.ts';

const TERRAIN_GLYPHS = { plain: '·', forest: '♣', mountain: '▲', spring: '+' };

export function cellLink(playback: Playback, at: Cell): TemplateResult {
  return link(cellText(at), () => playback.select({ kind: 'cell', at }));
}

export function spawnerCard(playback: Playback, id: number): TemplateResult {
  const { stage, frame, transition } = playback;
  if (id >= stage.spawners.length) return html`<p class="empty">${text().unknownSpawner(id)}</p>`;
  const voice = voiceOf(transition);
  const { at, team, icon, delay, count, kind } = stage.spawners[id];
  const { name, icon: unitIcon, strategy, stats } = stage.kinds[kind];
  const made = frame.spawners.made[id];
  const period = delay + 1;
  const nextRound = (Math.floor(transition.round.number / period) + 1) * period;
  const births = transition.round.opening.filter((change) => change.type === 'spawn');
  const newborn = births.flatMap(({ spawner }, order) => (spawner === id ? [transition.before.nextId + order] : []));
  const labels = text().spawner;
  const subtitle = html`${voice.team(team)} · ${cellLink(playback, at)}`;
  const template = printable(`${name ?? unitIcon} · ${stage.strategies[strategy].name}`);
  return html`${heading(playback, { glyph: icon, title: voice.spawner(id), subtitle, team })}
    <section>
      ${frame.spawners.active[id] ? nothing : html`<p class="fate"><b>${text().spent}</b></p>`}
      ${figureGrid([
        [labels.made, made],
        [labels.limit, count < 0 ? Infinity : count],
        [labels.period, period],
        [labels.next, made === count ? '–' : nextRound],
      ])}
    </section>
    ${section('makes', text().makes, figureGrid([[voice.say('stat.hp'), stats.hp], ...statFigures(voice, stats)]), html`<span class="ellipsis">${template}</span>`)}
    ${newborn.length > 0 ? section('newborn', text().newborn, unitChips(playback, newborn)) : nothing}`;
}

export function cellCard(playback: Playback, at: Cell): TemplateResult {
  const { stage, frame, transition } = playback;
  const [x, y] = at;
  if (x >= stage.width || y >= stage.height) return html`<p class="empty">${text().offMap(cellText(at))}</p>`;
  const voice = voiceOf(transition);
  const terrain = TERRAIN_NAMES[stage.terrain[y * stage.width + x]];
  const { units, crystals, spawners } = frame;
  const isHere = (thing: { at: Cell }) => thing.at[0] === x && thing.at[1] === y;
  const unit = units.id
    .subarray(0, units.count)
    .find((_, slot) => units.x[slot] === x && units.y[slot] === y && units.hp[slot] > 0);
  const spawner = stage.spawners.findIndex((placed, id) => isHere(placed) && spawners.active[id]);
  const crystal = crystals.find(isHere);
  const contents = [
    unit !== undefined && unitChips(playback, [unit]),
    spawner >= 0 &&
      html`<p>${link(voice.spawner(spawner), () => playback.select({ kind: 'spawner', id: spawner }))}</p>`,
    crystal && html`<p>${text().crystal(voice.say(`stat.${crystal.stat}`))}</p>`,
  ].filter(Boolean);
  const title = `${text().cell} ${cellText(at)}`;
  return html`${heading(playback, { glyph: TERRAIN_GLYPHS[terrain], title, subtitle: voice.say(`terrain.${terrain}`) })}
    <section><p>${text().terrain[terrain]}</p></section>
    ${section('here', text().here, contents.length > 0 ? contents : html`<p class="muted">${text().emptyCell}</p>`)}`;
}
