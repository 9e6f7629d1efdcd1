// A backup is gzipped lines of JSON: a header, each table's name followed by its rows, and a hash of all that.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline, type Writable } from 'node:stream';
import { pipeline as pipe } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { CommandError } from '../command-error';

export const FORMAT = 'gatewatch backup 1';

export interface Header {
  format: typeof FORMAT;
  migrations: string[];
  /** The size of the log. */
  entries: number;
  sequences: { name: string; value: string }[];
  /** The public half of the key that the log names, once it has signed anything. */
  verifierKey?: string;
  /** Absent when whoever took the backup did not hold that key. */
  signerKey?: string;
}

export interface TableStart {
  table: string;
  columns: string[];
}

/** A row is an array of its values, each in Postgres's own text form. */
export const isRow = (line: string): boolean => line.startsWith('[');

const trailerOf = (sha256: string): string => JSON.stringify({ sha256 });

/** `chunks` are whole lines. */
export function writeBackup(chunks: AsyncIterable<string>, target: Writable): Promise<void> {
  async function* sealed() {
    const hash = createHash('sha256');
    for await (const lines of chunks) {
      // JSON allows these two as they are, and the line reader of newer Node versions splits at them.
      const chunk = lines.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
      hash.update(chunk);
      yield chunk;
    }
    yield `${trailerOf(hash.digest('hex'))}\n`;
  }
  return pipe(sealed, createGzip({ level: constants.Z_BEST_SPEED }), target);
}

/** The lines before the hash. Throws, at the latest after the last of them, unless the file is whole. */
export async function* readBackup(file: string): AsyncGenerator<string> {
  const damaged = new CommandError(`${file} is damaged, cut short or not a Gatewatch backup.`);
  const input = pipeline(createReadStream(file), createGunzip(), () => undefined);
  const hash = createHash('sha256');
  let last: string | undefined;
  try {
    for await (const line of createInterface({ input })) {
      if (last !== undefined) {
        hash.update(`${last}\n`);
        yield last;
      } else if (!line.startsWith(`{"format":"${FORMAT}"`)) throw damaged;
      last = line;
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new CommandError(`Cannot read ${file} (${code}).`) : damaged;
  } finally {
    input.destroy();
  }
  if (last !== trailerOf(hash.digest('hex'))) throw damaged;
}

/** Reads the whole file, and gives its header only if nothing is wrong with it. */
export async function checkBackup(file: string): Promise<Header> {
  let first: string | undefined;
  for await (const line of readBackup(file)) first ??= line;
  return JSON.parse(first as string) as Header;
}
