import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EXPORT_QUERIES, type ExportKind, type Format, FORMAT_NAMES } from '@gatewatch/core/exports/query';
import { type Command, Option } from 'commander';
import type { z } from 'zod';
import { CommandError } from '../command-error';
import { withApi } from './with-api';

const DESCRIPTIONS: Record<ExportKind, string> = {
  requests: 'a row for each reviewer of each request',
  metrics: 'every rate and spread, by the dimensions in --by',
  evals: 'edits with their before and after, and rejections with their reasons; never tests',
};

/** The file appears only once it is whole, so a failure leaves an earlier one as it was. */
async function save(body: AsyncIterable<Uint8Array>, file: string): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(body, createWriteStream(partial));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

/** An extension of another format is refused, or a CSV would be saved as a workbook that nothing can open. */
function formatOf(file = ''): Format | undefined {
  const extension = path.extname(file).slice(1).toLowerCase();
  const format = extension === 'jsonl' ? 'ndjson' : FORMAT_NAMES.find((name) => name === extension);
  if (format || !extension) return format;
  throw new CommandError(
    `Cannot export as .${extension}. End the name with, or set --format to, one of: ${FORMAT_NAMES.join(', ')}.`,
  );
}

async function exportTo(kind: ExportKind, { output, ...query }: Record<string, string>): Promise<void> {
  const format = query.format ?? formatOf(output);
  if (!output && process.stdout.isTTY && (format === 'arrow' || format === 'parquet')) {
    throw new CommandError(`${format} is not text. Name a file with --output.`);
  }
  await withApi(async (api) => {
    const response = await api.fetch(
      `/v1/exports/${kind}?${new URLSearchParams({ ...query, ...(format && { format }) })}`,
    );
    const body = response.body as AsyncIterable<Uint8Array>;
    try {
      await (output ? save(body, output) : pipeline(body, process.stdout, { end: false }));
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE') return;
      throw new CommandError(
        syscall
          ? `Cannot write ${output ?? 'the export'} (${code}).`
          : "The export was cut short. See the server's log.",
      );
    }
    const [, from, to] =
      /([\d-]{10})-to-([\d-]{10})\.\w+"$/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    console.error(
      `Exported ${kind} from ${from} to ${to}.${query.from ? '' : ' Use --from for earlier dates.'}`,
    );
  });
}

export function addExportCommand(program: Command): void {
  const parent = program.command('export').description('export as CSV, Parquet, Arrow or NDJSON');
  for (const kind of Object.keys(EXPORT_QUERIES) as ExportKind[]) {
    const command = parent
      .command(kind)
      .description(DESCRIPTIONS[kind])
      .option('-o, --output <file>', 'write here, in the format of its extension (default: standard output)')
      .addOption(new Option('--format <format>').choices(FORMAT_NAMES));
    const { format, ...filters } = EXPORT_QUERIES[kind].shape;
    for (const [name, { description }] of Object.entries<z.ZodType>(filters)) {
      command.option(`--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} <value>`, description);
    }
    command.action((flags: Record<string, string>) => exportTo(kind, flags));
  }
}
