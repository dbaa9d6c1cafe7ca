export const asList = (lines) => `${[...new Set(lines)].sort((a, b) => (a < b ? -1 : 1)).join('\n')}\n`;

/** Maps whose keys are a match's own words, and no fields. */
const OPEN_MAPS = /\.(terms|values|params|memory|scenario|idle|failed)$/;

/** Every path in a JSON value, with the type that it leads to. */
export function fieldsOf(value, path) {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null) return [`${path}: null`];
  if (typeof value !== 'object' || OPEN_MAPS.test(path)) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}

/** Every key that a JSON Schema names, with its default and its choices. */
export function keysOf(schema, path = '') {
  const facts = ['default', 'enum', 'const'].filter((fact) => fact in schema);
  return [
    ...facts.map((fact) => `${path} ${fact} ${JSON.stringify(schema[fact])}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
      `${path}.${key}`,
      ...keysOf(inner, `${path}.${key}`),
    ]),
    ...[schema.items ?? []].flat().flatMap((inner) => keysOf(inner, `${path}[]`)),
    ...(schema.additionalProperties ? keysOf(schema.additionalProperties, `${path}.*`) : []),
    ...(schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []).flatMap((inner) => keysOf(inner, path)),
    ...Object.entries(schema.definitions ?? {}).flatMap(([name, inner]) => keysOf(inner, `#${name}`)),
  ];
}
