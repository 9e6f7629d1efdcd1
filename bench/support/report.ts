import { readFileSync } from 'node:fs';

export type Benchmark = (options: { full: boolean }) => Promise<void>;

/** Prints rows as a Markdown table. The first row's keys are its columns. */
export function report(title: string, rows: Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0] ?? {});
  const write = (value: string | number = '') =>
    Number.isNaN(value)
      ? '-'
      : typeof value === 'number'
        ? value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 })
        : value;
  const lines = [
    columns,
    columns.map(() => '---'),
    ...rows.map((row) => columns.map((column) => write(row[column]))),
  ];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times `runs` calls, one after another, after one that is not timed. */
export async function latency(runs: number, call: (run: number) => Promise<unknown>) {
  await call(runs);
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await millisecondsOf(() => call(run)));
  return { p50: percentile(times, 0.5), p95: percentile(times, 0.95) };
}

/** A process's resident memory now and at its peak, in MB. Linux only. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (field: string) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
  return { now: megabytes('VmRSS'), peak: megabytes('VmHWM') };
}
