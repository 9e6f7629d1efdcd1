import { canonicalJson } from './hashing';

test('canonical JSON orders keys by UTF-16 code unit and writes numbers and escapes one way', () => {
  const value = {
    '€': 1,
    '\r': 2,
    '\ufb33': 3,
    '1': 4,
    '10': 5,
    '2': 6,
    '😀': 7,
    n: [1e21, 4.5, 2e-3, -0],
    s: '\u000f"/',
  };
  expect(canonicalJson(value)).toBe(
    '{"\\r":2,"1":4,"10":5,"2":6,"n":[1e+21,4.5,0.002,0],"s":"\\u000f\\"/","€":1,"😀":7,"\ufb33":3}',
  );
});
