import * as z from 'zod/mini';
import { GROUP, NOTES, SCENARIO, SHAPE_NAMES } from './schema.ts';

/** The content of `scenario.schema.json`. It describes the tidy spelling, which editors should steer toward. */
export function scenarioJsonSchema(): object {
  const { $schema, ...schema } = z.toJSONSchema(SCENARIO, {
    target: 'draft-7',
    io: 'input',
    metadata: NOTES as never,
    override({ zodSchema, jsonSchema }) {
      delete jsonSchema.expected;
      if ((zodSchema as unknown) === GROUP) jsonSchema.oneOf = SHAPE_NAMES.map((shape) => ({ required: [shape] }));
    },
  });
  return { $schema, title: 'arena scenario', patternProperties: { '^(x-|\\.)': {} }, ...schema };
}
