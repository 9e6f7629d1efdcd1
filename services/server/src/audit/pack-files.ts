import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createInflateRaw } from 'node:zlib';
import { Unproven } from '@gatewatch/core/log/signed-note';
import yauzl from 'yauzl';

type Opener = () => Promise<Readable>;

const DEFLATED = 8;

/** Inflates in large pieces, so that another core works ahead of the check. yauzl's own are 16 KiB. */
async function openInZip(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Readable> {
  if (entry.compressionMethod !== DEFLATED) return zip.openReadStreamPromise(entry);
  const deflated = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  // A failure of either stream reaches the reader of the second.
  return pipeline(deflated, createInflateRaw({ chunkSize: 2 ** 18 }), () => undefined);
}

/** The files of a pack, in its zip archive or unpacked in a folder. */
export class PackFiles {
  private constructor(
    private readonly openers: Map<string, Opener>,
    readonly close: () => void,
  ) {}

  static async open(location: string): Promise<PackFiles> {
    const openers = new Map<string, Opener>();
    try {
      if ((await stat(location)).isDirectory()) {
        for (const name of await readdir(location))
          openers.set(name, async () => createReadStream(path.join(location, name)));
        return new PackFiles(openers, () => undefined);
      }
      const zip = await yauzl.openPromise(location, { autoClose: false });
      for await (const entry of zip.eachEntry()) {
        // A viewer might show one copy while the other is checked.
        if (openers.has(entry.fileName)) throw new Error(`it holds ${entry.fileName} twice`);
        openers.set(entry.fileName, () => openInZip(zip, entry));
      }
      return new PackFiles(openers, () => zip.close());
    } catch (error) {
      throw new Unproven(`${location} cannot be opened as a pack: ${(error as Error).message}`);
    }
  }

  get names(): string[] {
    return [...this.openers.keys()];
  }

  /** A file's lines, some at a time. The last holds what follows the final newline, if anything does. */
  async *lines(name: string): AsyncGenerator<string[]> {
    const open = this.openers.get(name);
    if (!open) throw new Unproven(`The pack has no ${name}.`);
    let rest = '';
    let read = 0;
    try {
      for await (const chunk of (await open()).setEncoding('utf8') as AsyncIterable<string>) {
        const lines = chunk.split('\n');
        lines[0] = rest + lines[0];
        rest = lines.pop() as string;
        read += lines.length;
        yield lines;
      }
    } catch (error) {
      throw new Unproven(`${name} is damaged after line ${read}: ${(error as Error).message}`);
    }
    if (rest) yield [rest];
  }

  async text(name: string): Promise<string> {
    let text = '';
    for await (const lines of this.lines(name)) text += lines.map((line) => `${line}\n`).join('');
    return text;
  }
}
