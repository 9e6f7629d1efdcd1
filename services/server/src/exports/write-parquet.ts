import type { ColumnType } from '@gatewatch/core/exports/columns';
import { DAY } from '@gatewatch/core/time/calendar';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { cellsOf, type Dataset } from './dataset';

type Element = ConstructorParameters<typeof ParquetWriter>[0]['schema'][number];

const TEXT = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;
const TYPES: Record<Exclude<ColumnType, 'list'>, Partial<Element>> = {
  text: TEXT,
  json: TEXT,
  time: { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' },
  date: { type: 'INT32', converted_type: 'DATE' },
  number: { type: 'DOUBLE' },
  integer: { type: 'INT32' },
  flag: { type: 'BOOLEAN' },
};
const ROWS_PER_GROUP = 20_000;

function elementsOf(name: string, type: ColumnType): Element[] {
  if (type !== 'list') return [{ name, repetition_type: 'OPTIONAL', ...TYPES[type] }];
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'OPTIONAL', ...TEXT },
  ];
}

const STORED: Partial<Record<ColumnType, (time: number) => unknown>> = {
  time: BigInt,
  date: (time) => time / DAY,
};

export async function* writeParquet({ columns, batches }: Dataset): AsyncGenerator<Uint8Array> {
  const typed = Object.entries(columns);
  const schema = [
    { name: 'root', num_children: typed.length },
    ...typed.flatMap((column) => elementsOf(...column)),
  ];
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({ writer, schema });
  const takeBytes = () => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };

  for await (const batch of batches) {
    for (let start = 0; start < batch.numRows; start += ROWS_PER_GROUP) {
      const group = batch.slice(start, start + ROWS_PER_GROUP);
      const columnData = typed.map(([name, type]) => {
        const [cells, stored] = [cellsOf(group, name, type), STORED[type]];
        return {
          name,
          data: stored ? cells.map((cell) => (cell === null ? null : stored(cell as number))) : cells,
        };
      });
      await parquet.write({ columnData, rowGroupSize: ROWS_PER_GROUP });
      yield takeBytes();
    }
  }
  await parquet.finish();
  yield takeBytes();
}
