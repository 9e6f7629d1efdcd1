import { sideBySide } from './side-by-side';

const written = (pieces) => pieces?.map(({ text, differs }) => (differs ? `[${text}]` : text)).join('');

test('lines that differ only in their values are paired, and the others are added or removed', () => {
  const rows = sideBySide(
    ['Refund 20 to Acme', 'Ask billing', 'It is final'],
    ['Refund 75 to Birch', 'It is final', 'Usually about 60'],
  );
  expect(rows.map(({ before, after }) => [written(before), written(after)])).toEqual([
    ['Refund [20] to [Acme]', 'Refund [75] to [Birch]'],
    ['Ask billing', undefined],
    ['It is final', 'It is final'],
    [undefined, 'Usually about 60'],
  ]);
});
