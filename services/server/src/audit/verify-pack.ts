import { EntryChecker, nameOf } from '@gatewatch/core/audit/entry-checker';
import { Evidence } from '@gatewatch/core/audit/evidence';
import { parseEntry } from '@gatewatch/core/audit/log-entry';
import { manifestSchema, type Member, PACK_FILES } from '@gatewatch/core/audit/pack-manifest';
import { reportOf } from '@gatewatch/core/audit/report';
import { TreeChecker } from '@gatewatch/core/audit/tree-checker';
import { openCheckpoint, Unproven } from '@gatewatch/core/log/signed-note';
import { plural } from '@gatewatch/core/wording/figures';
import { PackFiles } from './pack-files';
import { type Kept, keptCheckpoint, type Verified } from './verification';

function refuse(message: string): never {
  throw new Unproven(message);
}

function parsing<Value>(damage: () => string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof Unproven ? error : new Unproven(damage());
  }
}

function* linesOf(chunks: Iterable<string>): Generator<string, undefined> {
  for (const chunk of chunks) yield* chunk.split('\n').slice(0, -1);
}

/** Requires a file to be, line for line, what the proven entries give. */
async function compare(files: PackFiles, name: string, chunks: Iterable<string>): Promise<void> {
  const expected = linesOf(chunks);
  let number = 1;
  const differs = (line = '(the end of the file)') =>
    refuse(`${name} was changed at line ${number}. The entries give: ${JSON.stringify(line.slice(0, 300))}`);
  for await (const lines of files.lines(name)) {
    for (const line of lines) {
      const { value } = expected.next();
      if (line !== value) differs(value);
      number++;
    }
  }
  const { value } = expected.next();
  if (value !== undefined) differs(value);
}

async function readMembers(files: PackFiles): Promise<Map<string, number>> {
  const members = new Map<string, number>();
  const damage = () => `${PACK_FILES.members} is damaged at line ${members.size + 1}.`;
  for await (const lines of files.lines(PACK_FILES.members)) {
    parsing(damage, () => lines.forEach((line) => members.set(...(JSON.parse(line) as Member))));
  }
  return members;
}

async function check(files: PackFiles, kept: Kept): Promise<Verified> {
  const ownKey = await files.text(PACK_FILES.key);
  const key = kept.key ?? ownKey;
  const note = await files.text(PACK_FILES.checkpoint);
  const checkpoint = openCheckpoint(note, key, "The pack's checkpoint");
  if (ownKey.trim() !== key.trim())
    refuse(`${PACK_FILES.key} was changed: it is not the key that signed the pack.`);
  const manifestText = await files.text(PACK_FILES.manifest);
  const manifest = parsing(
    () => `${PACK_FILES.manifest} is damaged, or is from another version of Gatewatch.`,
    () => manifestSchema.parse(JSON.parse(manifestText)),
  );

  const earlier = keptCheckpoint(kept, key);
  const tree = new TreeChecker(earlier);
  const entries = new EntryChecker();
  const evidence = new Evidence(manifest, await readMembers(files), refuse);
  const damage = () =>
    `${nameOf(tree.size)} is damaged: line ${tree.size + 1} of ${PACK_FILES.log} cannot be read.`;
  for await (const lines of files.lines(PACK_FILES.log)) {
    parsing(damage, () => {
      for (const line of lines) {
        const opened = entries.open(parseEntry(line));
        tree.add(opened);
        evidence.add(opened);
      }
    });
  }
  tree.reach(checkpoint);
  entries.finish();
  evidence.close();
  await compare(files, PACK_FILES.population, evidence.population.csv());
  await compare(files, PACK_FILES.report, [reportOf(evidence, note)]);

  const { gate, from, to, seed } = manifest;
  const covered: string[] = Object.values(PACK_FILES);
  const strangers = files.names.filter((name) => !covered.includes(name));
  const remarks = [
    `The report and the population follow from them: ${plural(evidence.population.rows.length, 'request')} of ${gate}, ${from} to ${to}.`,
    seed === null
      ? 'No sample was drawn.'
      : `The sample was drawn with the seed ${JSON.stringify(seed)}. Check that it is yours.`,
    evidence.sealed === 0 ? 'No request of the period was left out.' : '',
    strangers.length > 0 ? `Not part of the pack, and not checked: ${JSON.stringify(strangers)}.` : '',
  ];
  return {
    note,
    size: tree.size,
    keptSize: earlier?.size,
    erased: entries.erased,
    sealed: evidence.sealed,
    remarks,
  };
}

/** Checks a pack with nothing but its files and what the auditor kept. */
export async function verifyPack(location: string, kept: Kept): Promise<Verified> {
  const files = await PackFiles.open(location);
  return check(files, kept).finally(files.close);
}
