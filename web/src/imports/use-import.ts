import type { ImportProgress, ImportReport } from '@gatewatch/core/imports/report';
import { useRef, useState } from 'react';
import { change } from '../api/use-api';
import { type Answers, sendFile } from './send-file';

interface State {
  file?: File;
  answers: Answers;
  report?: ImportReport;
  failure?: string;
  /** Set while the server is at work. */
  progress?: ImportProgress;
  storing?: boolean;
}

export interface Import extends State {
  choose(file: File | undefined): void;
  /** Changes some answers and checks the file again. Undefined withdraws one. */
  answer(changes: Answers): void;
  store(): void;
}

export function useImport(): Import {
  const [state, setState] = useState<State>({ answers: {} });
  const latest = useRef<AbortController>(undefined);

  function send(next: State, dryRun: boolean): void {
    latest.current?.abort();
    const { signal } = (latest.current = new AbortController());
    const update = (changes: Partial<State>) => signal.aborted || setState((now) => ({ ...now, ...changes }));
    const { file, answers } = next;
    setState({
      ...next,
      failure: undefined,
      storing: !dryRun,
      progress: file && { stage: 'checking', rows: 0 },
    });
    if (!file) return;
    const onProgress = (progress: ImportProgress) => update({ progress });
    void sendFile(file, answers, { dryRun, onProgress, signal })
      .then(async (report) => {
        if (report.stored)
          await change('GET', `/v1/gates?minPosition=${report.stored.position}`).catch(() => undefined);
        update({ report });
      })
      .catch((error: Error) => update({ failure: error.message }))
      .finally(() => update({ progress: undefined, storing: false }));
  }

  return {
    ...state,
    choose: (file) => send({ file, answers: {} }, true),
    answer: (changes) => send({ ...state, answers: { ...state.answers, ...changes } }, true),
    store: () => send(state, false),
  };
}
