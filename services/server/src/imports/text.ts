import { createReadStream } from 'node:fs';
import { UnusableFile } from './unusable-file';

/** A file's text, in chunks. */
export async function* textOf(path: string, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (bytes?: Buffer) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new UnusableFile(
        `The file is not ${encoding} text. Save it as CSV UTF-8 or xlsx, or name its encoding, such as windows-1252 or utf-16le.`,
      );
    }
  };
  for await (const bytes of createReadStream(path)) yield decode(bytes as Buffer);
  yield decode();
}
