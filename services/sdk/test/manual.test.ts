import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const read = (file) => readFileSync(path.join(__dirname, file), 'utf8');
const withoutLayout = (code) => code.replace(/\s+/g, '').replace(/,(?=[)\]}])/g, '');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, code]) => withoutLayout(code));

const examplesIn = (page) => found(read(page), /```(?:ts|sh)\n(.*?)```/gs);
const tested = readdirSync(path.join(__dirname, 'snippets'))
  .map((file) => found(read(`snippets/${file}`), /<manual>(.*?)(?:\/\/|#) <\/manual>/gs).join(''))
  .filter(Boolean);

test("the manual's examples are the snippets that the tests run", () => {
  expect(examplesIn('../../../docs/connecting.md').sort()).toEqual(tested.sort());
  expect(tested).toContain(examplesIn('../README.md').join(''));
});
