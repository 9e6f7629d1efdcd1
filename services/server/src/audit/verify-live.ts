import { EntryChecker } from '@gatewatch/core/audit/entry-checker';
import type { EntryPage } from '@gatewatch/core/audit/log-entry';
import { TreeChecker } from '@gatewatch/core/audit/tree-checker';
import { openCheckpoint } from '@gatewatch/core/log/signed-note';
import type { Api } from '../cli/api';
import { type Kept, keptCheckpoint, type Verified } from './verification';

/** An erasure that runs meanwhile is accounted for past the checkpoint, so the check follows the log this often. */
const MOST_ROUNDS = 5;

/** Each page is asked for while the one before is being checked. */
async function* pages(api: Api, from: number, size: number): AsyncGenerator<EntryPage> {
  const ask = (start: number | null) => {
    if (start === null || start >= size) return undefined;
    const page = api.call<EntryPage>('GET', `/v1/log/entries?start=${start}&count=${size - start}`);
    // Nobody waits for it if the page before it fails the check.
    page.catch(() => undefined);
    return page;
  };
  for (let coming = ask(from); coming;) {
    const page: EntryPage = await coming;
    coming = ask(page.next);
    yield page;
  }
}

/** Reads the whole log from a server, and takes nothing that the server says on trust. */
export async function verifyLive(api: Api, kept: Kept): Promise<Verified> {
  const text = async (path: string) => (await api.fetch(path)).text();
  const key = kept.key ?? (await text('/v1/log/key'));
  const earlier = keptCheckpoint(kept, key);
  const tree = new TreeChecker(earlier);
  const entries = new EntryChecker();
  let note: string;
  let sealed = 0;
  let round = 0;
  do {
    note = await text('/v1/log/checkpoint');
    const checkpoint = openCheckpoint(note, key, "The server's checkpoint");
    for await (const page of pages(api, tree.size, checkpoint.size)) {
      for (const entry of [...page.entries, ...page.sealed].sort((a, b) => a.index - b.index)) {
        const opened = entries.open(entry);
        tree.add(opened);
        if (!opened.entry) sealed++;
      }
    }
    tree.reach(checkpoint);
  } while (entries.waiting && ++round < MOST_ROUNDS);
  entries.finish();
  return { note, size: tree.size, keptSize: earlier?.size, erased: entries.erased, sealed, remarks: [] };
}
