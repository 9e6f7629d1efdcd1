import { followImport } from '@gatewatch/core/imports/answer';
import type { ImportProgress, ImportReport } from '@gatewatch/core/imports/report';

/** What the user has said about a file. A key is an option, or an option and its subject: "date", "map gate". */
export type Answers = Record<string, string | undefined>;

export function partsOf(key: string): [option: string, subject?: string] {
  const space = key.indexOf(' ');
  return space === -1 ? [key] : [key.slice(0, space), key.slice(space + 1)];
}

interface Sending {
  dryRun: boolean;
  onProgress(progress: ImportProgress): void;
  signal?: AbortSignal;
}

/** The server keeps no file between calls, so each check and the import itself send it again. */
export async function sendFile(
  file: File,
  answers: Answers,
  { dryRun, onProgress, signal }: Sending,
): Promise<ImportReport> {
  const query = new URLSearchParams({ name: file.name, dryRun: String(dryRun), progress: 'true' });
  for (const [key, value] of Object.entries(answers)) {
    const [option, subject] = partsOf(key);
    if (value !== undefined) query.append(option, subject === undefined ? value : `${subject}=${value}`);
  }
  const response = await fetch(`/v1/imports?${query}`, { method: 'POST', body: file, signal }).catch(() => {
    throw new Error(
      'The file could not be sent. If it has changed, choose it again; otherwise check that the server is running.',
    );
  });
  if (!response.ok || !response.body) {
    const problem = (await response.json().catch(() => ({}))) as { detail?: string };
    throw new Error(problem.detail ?? `The server answered ${response.status}.`);
  }
  const answer = await followImport(response.body, onProgress);
  if ('problem' in answer) throw new Error(answer.problem);
  return answer.report;
}
