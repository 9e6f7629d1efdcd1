import { readFileSync } from 'node:fs';
import { readFields, readVariables, writeFields, writeVariables } from './template-text';

test("every starter's variables come back from the editor as they went in", () => {
  for (const { variables } of JSON.parse(readFileSync('seeds/templates/starters.json', 'utf8'))) {
    expect(readVariables(writeVariables(variables))).toEqual(variables);
  }
});

test('nested fields, and text that looks like something else, come back as they went in', () => {
  const fields = {
    lines: [{ amount: '{{amount}}', zip: '1234' }],
    ok: true,
    note: ' a = b\nc',
    none: null,
    empty: [],
  };
  expect(readFields(writeFields(fields))).toEqual(fields);
  expect(() => readFields('amount 5')).toThrow('needs the form');
});
