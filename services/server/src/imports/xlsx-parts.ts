import { promisify } from 'node:util';
import { Parser } from 'htmlparser2';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { UnusableFile } from './unusable-file';

export interface Visitor {
  open?(tag: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export const damaged = (cause: string) =>
  new UnusableFile(`The file is not a readable xlsx workbook (${cause}). Save it again as xlsx or CSV.`);

const withoutPrefix = (tag: string) => tag.slice(tag.indexOf(':') + 1);

/** The XML files inside a workbook's zip. */
export class XlsxParts {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static open(path: string): Promise<XlsxParts> {
    return new Promise((resolve, reject) =>
      yauzl.open(path, { autoClose: false }, (error, zip) => {
        if (error) return reject(damaged(error.message));
        const entries = new Map<string, Entry>();
        zip.on('entry', (entry: Entry) => entries.set(entry.fileName, entry));
        zip.on('end', () => resolve(new XlsxParts(zip, entries)));
        zip.on('error', (failure: Error) => {
          zip.close();
          reject(damaged(failure.message));
        });
      }),
    );
  }

  /** Walks a part, and yields what `take` gives after each chunk. A part that is absent is empty. */
  async *steps<Taken>(
    name: string,
    limit: number,
    visitor: Visitor,
    take: () => Taken,
  ): AsyncGenerator<Taken> {
    const entry = this.entries.get(name);
    if (!entry) return;
    if (entry.uncompressedSize > limit) {
      throw new UnusableFile(
        `The workbook's ${name} unpacks to over ${limit / 2 ** 20} MiB. Save the sheet as CSV.`,
        413,
      );
    }
    const parser = new Parser(
      {
        onopentag: (tag, attributes) => visitor.open?.(withoutPrefix(tag), attributes),
        ontext: (text) => visitor.text?.(text),
        onclosetag: (tag) => visitor.close?.(withoutPrefix(tag)),
      },
      { xmlMode: true },
    );
    try {
      const stream = await promisify<Entry, NodeJS.ReadableStream>(this.zip.openReadStream.bind(this.zip))(
        entry,
      );
      for await (const chunk of stream.setEncoding('utf8')) {
        parser.write(chunk as string);
        yield take();
      }
    } catch (error) {
      throw error instanceof UnusableFile ? error : damaged((error as Error).message);
    }
  }

  async visit(name: string, limit: number, visitor: Visitor): Promise<void> {
    const steps = this.steps(name, limit, visitor, () => undefined);
    while (!(await steps.next()).done);
  }

  close(): void {
    this.zip.close();
  }
}
