import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { appendFile, readdir, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';

const SEGMENT_EVENTS = 1000;
const SEGMENT_CHARACTERS = 2 ** 20;

interface Segment {
  file: string;
  descriptor: number;
  events: number;
  characters: number;
}

export interface Batch {
  lines: string[];
  remove(): Promise<void>;
}

/** Another process sharing the folder got there first. */
function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/**
 * Events on disk until Gatewatch has them, one JSON line each. Processes can share a folder without a
 * lock: a sender seals a segment by renaming it before it reads, and a writer that finds its segment
 * sealed writes the line again. That can repeat an event, which Gatewatch ignores, and never loses one.
 */
export class Spool {
  private segment: Segment | undefined;
  readonly refusedFile: string;

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.refusedFile = path.join(folder, 'refused.ndjson');
  }

  /** Once this returns, the line outlives the process. It is not synced, so a power cut can take it. */
  append(line: string): void {
    for (let kept = false; !kept;) {
      const segment = (this.segment ??= this.openSegment());
      try {
        appendFileSync(segment.descriptor, `${line}\n`);
        kept = existsSync(segment.file);
      } finally {
        segment.characters += line.length;
        if (!kept || ++segment.events >= SEGMENT_EVENTS || segment.characters >= SEGMENT_CHARACTERS)
          this.closeSegment();
      }
    }
  }

  /** Everything that is waiting, oldest first, with one segment in memory at a time. */
  async *batches(): AsyncGenerator<Batch> {
    const names = (await readdir(this.folder).catch(ignoreMissing)) ?? [];
    for (const name of names.filter((name) => /\.(open|sealed)$/.test(name)).sort()) {
      const file = path.join(this.folder, name);
      const sealed = file.replace(/open$/, 'sealed');
      if (file === this.segment?.file) this.closeSegment();
      if (file !== sealed) await rename(file, sealed).catch(ignoreMissing);
      const text = await readFile(sealed, 'utf8').catch(ignoreMissing);
      if (text === undefined) continue;
      // Whatever follows the last line break is a write that did not finish.
      yield { lines: text.split('\n').slice(0, -1), remove: () => rm(sealed, { force: true }) };
    }
  }

  setAside(line: string): Promise<void> {
    return appendFile(this.refusedFile, `${line}\n`, { mode: 0o600 });
  }

  closeSegment(): void {
    const { segment } = this;
    this.segment = undefined;
    if (segment) closeSync(segment.descriptor);
  }

  private openSegment(): Segment {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const file = path.join(this.folder, `${Date.now()}-${randomUUID()}.open`);
    return { file, descriptor: openSync(file, 'ax', 0o600), events: 0, characters: 0 };
  }
}
