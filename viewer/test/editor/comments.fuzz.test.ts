import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseText } from '../../../packages/scenario/parse-text.ts';
import { mirrored } from '../../editor/model/mirror.ts';
import { withoutTeam, withPiece, withTeam } from '../../editor/model/pieces.ts';
import { Preview } from '../../editor/model/preview.ts';
import { stroked, TOOL_NAMES } from '../../editor/model/strokes.ts';
import { resized } from '../../editor/model/terrain.ts';
import { BRUSH, changedText, scenarioOf } from './model.ts';

// Each comment names the thing that it is on, as in `@units/u2/hp`. A group or a spawner is known by its icon, and a team
// by its name, so the check relies on nothing that the editor keeps track of.

const SIDE = 8;
const cell = fc.tuple(fc.nat(SIDE - 1), fc.nat(SIDE - 1));
const place = fc.constantFrom('above', 'after', 'both', 'none');
const layout = fc.record({ isFlat: fc.boolean(), places: fc.array(place, { minLength: 7, maxLength: 7 }) });
const shape = fc.oneof(
  fc.record({ at: cell }),
  fc.record({ line: fc.record({ from: cell, to: cell }) }),
  fc.record({ circle: fc.record({ center: cell, radius: fc.nat(2) }) }),
);
const piece = (shapes) => fc.record({ shape: shapes, team: fc.nat(2), inherits: fc.boolean(), layout });
const plan = fc.record({
  units: fc.array(piece(shape), { minLength: 1, maxLength: 5 }),
  spawners: fc.array(piece(fc.record({ at: cell })), { maxLength: 3 }),
  map: layout,
  top: layout,
  hasRows: fc.boolean(),
  endsInComma: fc.boolean(),
  usesBlockComments: fc.boolean(),
});

/** A tree of `{ key, id, value }` or `{ key, id, children }`, which `linesOf` prints. */
function treeOf({ units, spawners, map, top, hasRows }, isJson) {
  const text = (value) =>
    isJson ? JSON.stringify(value) : JSON.stringify(value).replace(/"/g, '').replace(/[:,]/g, '$& ');
  const mapping = (id, fields, { isFlat, places }) => ({
    id,
    isFlat,
    place: places[0],
    children: Object.entries(fields).map(([key, value], index) => ({
      key,
      id: key === '<<' ? undefined : `${id}/${['at', 'line', 'circle'].includes(key) ? 'shape' : key}`,
      place: places[index + 1],
      value,
    })),
  });
  const list = (key, children, index) => ({ key, id: key, isList: true, place: top.places[index], children });
  const texts = (fields) => Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, text(value)]));
  const groups = units.map(({ shape: own, team, inherits, layout: look }, index) => {
    const fields = texts({ ...own, team: `T${team}`, icon: `u${index}` });
    const sharesFirst = !isJson && inherits && index > 0 && 'at' in own && 'at' in units[0].shape;
    const stats = sharesFirst ? { '<<': '*first' } : texts({ hp: 50, vision: 4 });
    const node = mapping(`units/u${index}`, { ...fields, ...stats }, look);
    return index === 0 && !isJson ? { ...node, isFlat: true, anchor: '&first ' } : node;
  });
  const makers = spawners.map(({ shape: own, team, inherits, layout: look }, index) => {
    let unit = text({ team: `T${team}`, hp: 70 });
    if (!isJson) unit = index === 0 ? `&made ${unit}` : inherits ? '*made' : unit;
    return mapping(`spawners/s${index}`, { ...texts({ ...own, icon: `s${index}`, count: 5 }), unit }, look);
  });
  const rows = hasRows ? { rows: JSON.stringify(Array(SIDE).fill('f'.padEnd(SIDE, '.'))) } : {};
  const teams = [0, 1, 2].map((team) => ({ id: `teams/T${team}`, place: top.places[team], value: text(`T${team}`) }));
  return [
    { key: 'map', ...mapping('map', { ...texts({ width: SIDE, height: SIDE }), ...rows }, map) },
    list('teams', teams, 3),
    list('units', groups, 4),
    ...(makers.length > 0 ? [list('spawners', makers, 5)] : []),
  ];
}

function textOf(chosen, isJson) {
  const comment = (id) => (isJson ? (chosen.usesBlockComments ? `/* @${id} */` : `// @${id}`) : `# @${id}`);
  const label = (key) => (key === undefined ? (isJson ? '' : '- ') : `${isJson ? `"${key}"` : key}: `);
  const linesOf = (node, isLast) => {
    const { key, id, place: where, children, isFlat, isList, anchor = '' } = node;
    const above = id && ['above', 'both'].includes(where) ? [comment(id)] : [];
    const after = id && ['after', 'both'].includes(where) ? ` ${comment(id)}` : '';
    const comma = isJson && (!isLast || chosen.endsInComma) ? ',' : '';
    if (!children || isFlat) {
      const value = node.value ?? `${anchor}{ ${children.map((child) => label(child.key) + child.value).join(', ')} }`;
      return [...above, label(key) + value + comma + after];
    }
    const sharesLine = !isJson && key === undefined;
    const inner = children
      .map((child, index) => (sharesLine && index === 0 ? { ...child, place: after ? 'after' : 'none' } : child))
      .flatMap((child, index) => linesOf(child, index === children.length - 1))
      .map((line) => `  ${line}`);
    if (sharesLine) return [...above, `- ${inner[0].trim()}`, ...inner.slice(1)];
    if (!isJson) return [...above, label(key).trim() + after, ...inner];
    return [...above, label(key) + (isList ? '[' : '{') + after, ...inner, (isList ? ']' : '}') + comma];
  };
  const lines = treeOf(chosen, isJson).flatMap((node, index, all) => linesOf(node, index === all.length - 1));
  return `${(isJson ? [comment('top'), '{', ...lines.map((line) => `  ${line}`), '}'] : [comment('top'), '', ...lines]).join('\n')}\n`;
}

const pieceId = fc.record({ list: fc.constantFrom('units', 'units', 'spawners'), index: fc.nat(4) });
const stat = fc.constantFrom(['hp', 100], ['hp', 7], ['vision', undefined], ['atk', 9], ['name', 'a: #b'], ['team', 1]);
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('draw'), fc.constantFrom(...TOOL_NAMES, 'erase', 'erase'), cell, cell) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('set'), pieceId, stat) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('remove'), pieceId) },
  fc.tuple(fc.constant('mirror'), fc.constantFrom(0, 1)),
  fc.tuple(fc.constantFrom('removeTeam', 'renameTeam', 'colorTeam'), fc.nat(2)),
  fc.tuple(fc.constant('resize'), fc.integer({ min: 5, max: 10 }), fc.integer({ min: 5, max: 10 })),
);

const EDITS = {
  draw(scenario, tool, ...path) {
    const onMap = path.map(([x, y]) => [x % scenario.map.width, y % scenario.map.height]);
    return stroked(new Preview(scenario), tool, onMap, BRUSH);
  },
  set(scenario, id, [key, value]) {
    const old = scenario[id.list][id.index];
    if (!old) return scenario;
    return withPiece(
      scenario,
      id,
      old.unit ? { ...old, unit: { ...old.unit, [key]: value } } : { ...old, [key]: value },
    );
  },
  remove: (scenario, id) => withPiece(scenario, id, undefined),
  mirror: mirrored,
  removeTeam: withoutTeam,
  renameTeam: (scenario, team) => withTeam(scenario, team, { name: `${scenario.teams[team]?.name ?? 'New'}x` }),
  colorTeam: (scenario, team) => withTeam(scenario, team, { color: '#123456' }),
  resize: (scenario, width, height) => ({ ...scenario, map: resized(scenario.map, width, height) }),
};

/** Copies, and the later parts of a group that was cut, are new things. */
function withCopiesRenamed(scenario) {
  const seen = new Set();
  const renamed = (item) =>
    !item.icon || (!seen.has(item.icon) && seen.add(item.icon)) ? item : { ...item, icon: 'new' };
  return { ...scenario, units: scenario.units.map(renamed), spawners: scenario.spawners.map(renamed) };
}

/** Each comment's id, with the line that it is on or above. After a closing bracket, that is the opening one's. */
function commentsIn(text) {
  const lines = text.split('\n');
  const codeLine = (from) =>
    /^\s*\]/.test(lines[from])
      ? lines.findLastIndex((line, index) => index < from && line.endsWith('[')) + 1
      : lines.findIndex((line, index) => index >= from && !/^\s*[#/]/.test(line)) + 1;
  return lines.flatMap((line, index) => [...line.matchAll(/@(\S+)/g)].map(([, id]) => [id, codeLine(index)]));
}

/** Where the comments that `first` had should be in `text`. Those on a thing that is gone should be gone too. */
function expectedComments(first, text) {
  const scenario = scenarioOf(text);
  const { locate } = parseText(text);
  return commentsIn(first).flatMap(([id, firstLine]) => {
    if (id === 'top') return [[id, firstLine]];
    const [section, name, key] = id.split('/');
    if (section === 'map' || !name) return [[id, locate(id.split('/'), true).line]];
    const index = scenario[section].findIndex((item) => (item.icon ?? item.name?.replace(/x+$/, '')) === name);
    if (index < 0) return [];
    const written =
      key === 'shape' ? ['at', 'line', 'circle', 'rect'].find((form) => form in scenario[section][index]) : key;
    return [[id, locate([section, index, ...(key ? [written] : [])], true).line]];
  });
}

test.each(['yaml', 'json'])('after any edits to %s, each comment is on the thing that it was on', (format) => {
  let moved = 0;
  fc.assert(
    fc.property(plan, fc.array(edit, { minLength: 1, maxLength: 4 }), (chosen, edits) => {
      const first = textOf(chosen, format === 'json');
      const text = edits.reduce(
        (now, [name, ...rest]) => changedText(now, (scenario) => withCopiesRenamed(EDITS[name](scenario, ...rest))),
        first,
      );
      expect(parseText(text).format).toBe(format);
      expect(commentsIn(text), `${first}\nbecame\n${text}`).toEqual(expectedComments(first, text));
      moved += Number(String(commentsIn(text)) !== String(commentsIn(first)));
    }),
  );
  expect(moved).toBeGreaterThan(20);
});
