import { mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PackFiles } from '../../src/audit/pack-files';
import { ADMIN_KEY } from './api-client';

/** Downloads a gate's evidence pack into a new folder under `parent`, and unpacks it there too. */
export async function downloadPack(url, parent, gate, query, key = ADMIN_KEY) {
  const response = await fetch(`${url}/v1/gates/${gate}/evidence?${new URLSearchParams(query)}`, {
    headers: { authorization: `Bearer ${key}` },
  });
  if (!response.ok) throw new Error(await response.text());
  const folder = mkdtempSync(path.join(parent, 'pack-'));
  const zip = `${folder}.zip`;
  writeFileSync(zip, Buffer.from(await response.arrayBuffer()));
  const archive = await PackFiles.open(zip);
  const files: Record<string, string> = {};
  for (const name of archive.names)
    writeFileSync(path.join(folder, name), (files[name] = await archive.text(name)));
  archive.close();
  return { zip, folder, files };
}
