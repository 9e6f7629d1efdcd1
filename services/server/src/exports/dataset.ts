import type { Cell, Columns, ColumnType, ExportRow } from '@gatewatch/core/exports/columns';
import {
  Bool,
  type Data,
  type DataType,
  DateDay,
  Field,
  Float64,
  Int32,
  List,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  TimestampMillisecond,
  Utf8,
  type Vector,
  vectorFromArray,
} from 'apache-arrow';

/** What is exported. Every format is written from Arrow batches, so all hold the same rows. */
export interface Dataset {
  columns: Columns;
  batches: AsyncIterable<RecordBatch> | Iterable<RecordBatch>;
}

const ARROW_TYPES: Record<ColumnType, DataType> = {
  text: new Utf8(),
  json: new Utf8(),
  list: new List(new Field('item', new Utf8(), true)),
  time: new TimestampMillisecond('UTC'),
  date: new DateDay(),
  number: new Float64(),
  integer: new Int32(),
  flag: new Bool(),
};

export const schemaOf = (columns: Columns): Schema =>
  new Schema(Object.entries(columns).map(([name, type]) => new Field(name, ARROW_TYPES[type], true)));

export function batchOf(
  columns: Columns,
  length: number,
  dataOf: (name: string, type: DataType) => Data,
): RecordBatch {
  const schema = schemaOf(columns);
  const children = schema.fields.map(({ name, type }) => dataOf(name, type as DataType));
  return new RecordBatch(
    schema,
    makeData({ type: new Struct(schema.fields), length, nullCount: 0, children }),
  );
}

export function* batchesOfRows(columns: Columns, rows: ExportRow[], size = 5000): Generator<RecordBatch> {
  for (let start = 0; start < rows.length; start += size) {
    const some = rows.slice(start, start + size);
    const cells = (name: string) => some.map((row) => row[name]);
    yield batchOf(columns, some.length, (name, type) => vectorFromArray(cells(name), type).data[0] as Data);
  }
}

export function cellsOf(batch: RecordBatch, name: string, type: ColumnType): Cell[] {
  const values = [...(batch.getChild(name) as Vector)] as unknown[];
  return (type === 'list' ? values.map((list) => [...(list as Vector<Utf8>)]) : values) as Cell[];
}
