import { Preview } from '../../editor/model/preview.ts';
import { edited, load, snapshotOfText } from '../../editor/model/snapshot.ts';

export const scenarioOf = (text) => load(snapshotOfText(text)).scenario;
export const previewOf = (text) => new Preview(scenarioOf(text));

const [{ delay, count, unit }] = scenarioOf('map: { width: 1, height: 1 }\nspawners: [{ at: [0, 0] }]').spawners;
export const BRUSH = { delay, count, unit };

/** A row of text for each of the map's: a team's number for a unit, its letter for a spawner, or else the terrain. */
export function pictureOf(scenario) {
  const { stage, layout } = new Preview(scenario);
  const marks = [...stage.terrain].map((code) => '.f#+'[code]);
  layout.units.team.forEach((team, id) => (marks[layout.units.y[id] * stage.width + layout.units.x[id]] = team));
  for (const { at, team } of stage.spawners) marks[at[1] * stage.width + at[0]] = 'ABCD'[team];
  return marks.join('').match(new RegExp(`.{${stage.width}}`, 'g'));
}

/** The text after a change to its scenario, made as the editor makes it. */
export function changedText(text, change) {
  const before = scenarioOf(text);
  return edited(snapshotOfText(text), before, change(before)).text;
}
