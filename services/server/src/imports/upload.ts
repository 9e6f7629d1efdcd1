import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { IMPORT_LIMITS } from '@gatewatch/core/imports/options';
import { Problem } from '../http/problem';
import { Spool } from './spool';

export interface Upload {
  path: string;
  sha256: string;
  spool: Spool;
}

export const tooLarge = () =>
  new Problem(413, `The file is over ${IMPORT_LIMITS.bytes / 2 ** 30} GiB. Split it.`);

/** Keeps a body in a private temporary file for as long as `work` takes. */
export async function withUpload<Result>(
  body: Readable,
  work: (upload: Upload) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'gatewatch-import-'));
  try {
    const file = path.join(folder, 'upload');
    const hash = createHash('sha256');
    async function* measured() {
      let bytes = 0;
      for await (const chunk of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        if ((bytes += chunk.length) > IMPORT_LIMITS.bytes) throw tooLarge();
        hash.update(chunk);
        yield chunk;
      }
    }
    await pipeline(measured, createWriteStream(file)).catch((error: unknown) => {
      // The rest is discarded, so that a client that is still sending gets to read the refusal.
      body.resume();
      throw body.errored ? new Problem(400, 'The upload was cut short. Nothing was stored.') : error;
    });
    const checked = await open(path.join(folder, 'checked'), 'w+');
    return await work({ path: file, sha256: hash.digest('hex'), spool: new Spool(checked) }).finally(() =>
      checked.close(),
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
