import type { FileHandle } from 'node:fs/promises';
import type { Item } from '@gatewatch/core/imports/row-reader';

/** Checked batches, kept on disk until the whole file has passed. What is stored is exactly what was checked. */
export class Spool {
  private sizes: number[] = [];
  private end = 0;

  constructor(private readonly file: FileHandle) {}

  clear(): void {
    [this.sizes, this.end] = [[], 0];
  }

  async add(batch: Item[]): Promise<void> {
    const bytes = Buffer.from(JSON.stringify(batch));
    const { bytesWritten } = await this.file.write(bytes, 0, bytes.length, this.end);
    if (bytesWritten < bytes.length) throw new Error('The temporary folder is full');
    this.sizes.push(bytes.length);
    this.end += bytes.length;
  }

  async *batches(): AsyncGenerator<Item[]> {
    let start = 0;
    for (const size of this.sizes) {
      const { buffer } = await this.file.read(Buffer.alloc(size), 0, size, start);
      start += size;
      yield JSON.parse(buffer.toString()) as Item[];
    }
  }
}
