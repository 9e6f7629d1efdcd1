import { AsyncByteQueue, RecordBatchFileWriter } from 'apache-arrow';
import { type Dataset, schemaOf } from './dataset';

/** Holds what the writer has written until it is taken, so that a slow reader holds back the next batch. */
class Outbox extends AsyncByteQueue {
  readonly chunks: Uint8Array[] = [];

  override write(chunk: unknown): void {
    this.chunks.push(chunk as Uint8Array);
  }
}

/** The IPC file format, whose footer shows a reader that it has the whole export. */
export async function* writeArrow({ columns, batches }: Dataset): AsyncGenerator<Uint8Array> {
  const outbox = new Outbox();
  const writer = new RecordBatchFileWriter().reset(outbox, schemaOf(columns));
  for await (const batch of batches) {
    writer.write(batch);
    yield* outbox.chunks.splice(0);
  }
  writer.finish();
  yield* outbox.chunks;
}
