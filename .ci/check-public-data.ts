// tsx .ci/check-public-data.ts FOLDER    (or GATEWATCH_PUBLIC_DATA=FOLDER)
// Imports two public studies with the built command, and compares the API's figures with theirs.
// In both, people accepted or rejected an AI's answer whose truth was known. No data is kept here.
//
// six-cards.csv: Taesiri, Nguyen and Nguyen, NeurIPS 2022, github.com/anguyen8/visual-correspondence-XAI (MIT)
// timed-experts.csv: Nguyen, Kim and Nguyen, NeurIPS 2021, github.com/anguyen8/effectiveness-attribution-maps (MIT)
import assert from 'node:assert/strict';
import path from 'node:path';
import type { MetricsRow } from '../services/core/src/metrics/metrics-row';
import { outOf } from '../services/core/src/wording/figures';
import { gatewatch, serve } from '../services/server/test/support/command';
import { freshStores } from '../services/server/test/support/stores';

const IMPORTS = {
  'six-cards.csv': ['--set', 'action=classify', '--date', '2022-05-01'],
  'timed-experts.csv': ['--set', 'action=classify', '--set', 'gate=experts'],
};

/** By gate and card: bad answers caught, good answers rejected, and the median and p90 seconds on the card. */
const EXPECTED = {
  'CUB CHM-Corr': ['473 of 885', '124 of 885', null, null],
  'CUB CHM-NN': ['349 of 900', '66 of 900', null, null],
  'CUB EMD-Corr': ['438 of 870', '131 of 870', null, null],
  'CUB EMD-NN': ['313 of 885', '63 of 885', null, null],
  'CUB ResNet-50': ['371 of 900', '92 of 900', null, null],
  'CUB kNN': ['294 of 885', '33 of 885', null, null],
  'ImageNet CHM-Corr': ['527 of 882', '48 of 888', null, null],
  'ImageNet CHM-NN': ['522 of 889', '37 of 911', null, null],
  'ImageNet EMD-Corr': ['563 of 879', '58 of 891', null, null],
  'ImageNet EMD-NN': ['511 of 847', '45 of 863', null, null],
  'ImageNet ResNet-50': ['643 of 906', '69 of 894', null, null],
  'ImageNet kNN': ['490 of 871', '48 of 899', null, null],
  'experts 3-NN': ['79 of 118', '3 of 62', '5.98', '16.88'],
  'experts GradCAM': ['57 of 98', '7 of 52', '3.18', '9.78'],
};

const folder = process.argv[2] ?? process.env.GATEWATCH_PUBLIC_DATA;
if (!folder) {
  console.error(`Name the folder that holds ${Object.keys(IMPORTS).join(' and ')}.`);
  process.exit(1);
}

const stores = await freshStores();
const server = await serve(stores.env);
try {
  for (const expected of [/^Imported/m, /^Nothing new/m]) {
    for (const [file, flags] of Object.entries(IMPORTS)) {
      const { code, stdout, stderr } = await gatewatch(
        ['import', path.resolve(folder, file), ...flags],
        stores.env,
      );
      assert.equal(code, 0, stderr);
      assert.match(stdout, expected);
    }
  }
  const rows: MetricsRow[] = await server.metrics({
    from: '2021-01-01',
    to: '2022-12-31',
    by: 'gate,cardVersion',
  });
  const found = rows.map(({ group, catchRate, falseRejectRate, readSeconds: { p50, p90 } }) => [
    `${group.gate} ${group.cardVersion}`,
    [outOf(catchRate), outOf(falseRejectRate), p50?.toFixed(2) ?? null, p90?.toFixed(2) ?? null],
  ]);
  assert.deepEqual(Object.fromEntries(found), EXPECTED);
  console.log(
    `Both studies give their figures for all ${rows.length} cards, and importing them again adds nothing.`,
  );
} finally {
  await server.stop();
  await stores.remove();
}
