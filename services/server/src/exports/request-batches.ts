import { REQUEST_COLUMNS } from '@gatewatch/core/exports/columns';
import { type Data, makeData, type RecordBatch, RecordBatchReader, Utf8, type Vector } from 'apache-arrow';
import { gatesReporting, type Scope } from '../analytics/scope';
import { exceptionsIn } from '../records/exception-counts';
import type { People } from '../rollup/people';
import type { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { batchOf } from './dataset';
import type { ExportPlan, Page } from './request-pages';

/** Built by hand, as Arrow's builder would take longer than the rest of the export. */
function namesColumn(keys: Uint32Array, names: Map<number, string>): Data {
  const encoded = new Map([...names].map(([key, name]) => [key, Buffer.from(name)]));
  const data = new Uint8Array(keys.reduce((sum, key) => sum + (encoded.get(key)?.length ?? 0), 0));
  const valueOffsets = new Int32Array(keys.length + 1);
  const nullBitmap = new Uint8Array(Math.ceil(keys.length / 8));
  let end = 0;
  keys.forEach((key, row) => {
    const name = encoded.get(key);
    if (name) {
      data.set(name, end);
      (nullBitmap[row >> 3] as number) |= 1 << (row & 7);
    }
    valueOffsets[row + 1] = end += name?.length ?? 0;
  });
  return makeData({ type: new Utf8(), length: keys.length, valueOffsets, nullBitmap, data });
}

/** ClickHouse writes the Arrow itself. Only reviewers' names, which it never holds, are filled in here. */
export async function* requestBatches(
  scope: Scope,
  { pages, unreported }: ExportPlan,
  clickHouse: ClickHouse,
  people: People,
  inOrder: boolean,
): AsyncGenerator<RecordBatch> {
  const exceptions = exceptionsIn(scope);
  const gatesReportingUndo = gatesReporting(scope, 'undone');
  const read = async (page: Page): Promise<Uint8Array[]> => {
    const query = sql('exports/requests', {
      where: scope.where,
      exceptions: exceptions.expression,
      order: inOrder ? 'ORDER BY at, gate, requestId, slot' : '',
    });
    const { reader } = await clickHouse.connect();
    const parameters = {
      ...scope.parameters,
      ...exceptions.parameters,
      gatesReportingUndo,
      unreported,
      ...page,
    };
    const { stream } = await reader.exec({ query, query_params: parameters });
    return stream.toArray();
  };

  let ahead: Promise<Uint8Array[]> | undefined;
  for (const [index, page] of pages.entries()) {
    const chunks = await (ahead ?? read(page));
    // The next page is read while this one is sent. If it fails, that is raised when it is awaited.
    const next = pages[index + 1];
    ahead = next && read(next);
    ahead?.catch(() => undefined);
    for (const batch of RecordBatchReader.from(chunks)) {
      if (batch.numRows === 0) continue;
      const column = (name: string) => batch.getChild(name) as Vector;
      const keys = column('reviewer').toArray() as Uint32Array;
      const names = await people.namesOf([...new Set(keys)]);
      yield batchOf(REQUEST_COLUMNS, batch.numRows, (name) =>
        name === 'reviewer' ? namesColumn(keys, names) : (column(name).data[0] as Data),
      );
    }
  }
}
