import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scenarioJsonSchema } from '../schema.ts';
import { SAVES } from '../saves.ts';
import { load } from './support.ts';

const isValid = new Ajv({ strict: false }).compile(scenarioJsonSchema());

test('scenario.schema.json is current (`npx vitest run json-schema -u` writes it again)', async () => {
  await expect(`${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../scenario.schema.json',
  );
});

test('it passes the saves, as written and as resolved', () => {
  for (const { text } of SAVES)
    expect(isValid(parse(text, { merge: true })), JSON.stringify(isValid.errors)).toBe(true);
  expect(isValid(load(SAVES[0].text))).toBe(true);
});

test.each([[{ hp: 1 }], [{ at: [0] }], [{ at: [0, 0], hp: 0 }], [{ at: [0, 0], atck: 1 }]])(
  'it marks the group %j',
  (group) => {
    expect(isValid({ map: { width: 1, height: 1 }, units: [group] })).toBe(false);
  },
);
