import type { ImportMessage, ImportProgress, ImportReport } from './report';

/** Follows the answer to an import with `progress=true`, to its report or the words of its refusal. */
export async function followImport(
  body: { getReader(): { read(): Promise<{ done: boolean; value?: Uint8Array }> } },
  onProgress: (progress: ImportProgress) => void,
): Promise<{ report: ImportReport } | { problem: string }> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let rest = ''; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value)
      return { problem: 'The connection was lost. Import the file again: nothing is stored twice.' };
    const lines = (rest + decoder.decode(value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      const message = JSON.parse(line) as ImportMessage;
      if (!('progress' in message)) return message;
      onProgress(message.progress);
    }
  }
}
