import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { opendir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { PermitStore } from './permit-store';

const DAY_MS = 86_400_000;
const KEPT_MS = 90 * DAY_MS;
/** A lasting record is made read-only, which is how a sweep knows to leave it. */
const LASTING_MODE = 0o400;
const PASSING_MODE = 0o600;

/** A file for each key. Safe for any number of processes that see the same folder. */
export class FolderStore implements PermitStore {
  private nextSweep = Date.now() + 60_000;

  constructor(private readonly folder: string) {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  add(key: string, value: string, lasting: boolean): boolean {
    // A sweep that fails is tried again the next day.
    if (Date.now() > this.nextSweep) this.sweep().catch(() => {});
    const draft = path.join(this.folder, `draft-${randomUUID()}`);
    fs.writeFileSync(draft, value, { mode: lasting ? LASTING_MODE : PASSING_MODE, flush: lasting });
    try {
      // A link appears whole or not at all, and fails if the name is taken.
      fs.linkSync(draft, path.join(this.folder, key));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    } finally {
      fs.unlinkSync(draft);
    }
    if (lasting) this.syncFolder();
    return true;
  }

  get(key: string): string | undefined {
    const file = path.join(this.folder, key);
    return fs.statSync(file, { throwIfNoEntry: false }) && fs.readFileSync(file, 'utf8');
  }

  /** Removes old requests and verdicts. That can only ever stop something from running. */
  async sweep(): Promise<void> {
    this.nextSweep = Date.now() + DAY_MS;
    for await (const { name } of await opendir(this.folder)) {
      const file = path.join(this.folder, name);
      const found = await stat(file).catch(() => undefined);
      if (found && found.mode & 0o200 && found.mtimeMs < Date.now() - KEPT_MS)
        await rm(file, { force: true });
    }
  }

  private syncFolder(): void {
    // Windows cannot sync a folder.
    if (process.platform === 'win32') return;
    const descriptor = fs.openSync(this.folder, 'r');
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
