import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import path from 'node:path';
import { describeFault, faultsOf, plainMessages } from '@gatewatch/core/events/faults';
import { followImport } from '@gatewatch/core/imports/answer';
import { type ImportOptions, importOptionsSchema, OUTCOME_CHOICES } from '@gatewatch/core/imports/options';
import { describeStored, type ImportReport, isReady } from '@gatewatch/core/imports/report';
import { plural } from '@gatewatch/core/wording/figures';
import { SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import { CommandError } from '../command-error';
import { Problem } from '../http/problem';
import { obstaclesText, summaryText } from '../imports/report-text';
import type { Api } from './api';
import { withApi } from './with-api';

type Flags = Record<string, string | string[]>;

class ZoneNeeded extends Error {}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function optionsOf(flags: Flags): ImportOptions {
  const parsed = importOptionsSchema.safeParse(flags, { error: plainMessages });
  if (parsed.success) return parsed.data;
  const asFlag = (field: string) => `--${field.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const faults = faultsOf(parsed.error.issues).map((fault) => ({ ...fault, field: asFlag(fault.field) }));
  throw new CommandError(faults.map(describeFault).join('; '));
}

async function sizeOf(file: string): Promise<number> {
  const stats = await access(file, constants.R_OK).then(
    () => stat(file),
    ({ code }: NodeJS.ErrnoException) => {
      throw new CommandError(
        code === 'ENOENT' ? `There is no file ${file}.` : `Cannot read ${file} (${code}).`,
      );
    },
  );
  if (!stats.isFile()) throw new CommandError(`${file} is not a regular file.`);
  return stats.size;
}

/** Undefined when the file's times need a gate's zone, which only the server knows. */
async function checkHere(file: string, options: ImportOptions): Promise<ImportReport | undefined> {
  const { checkFile } = await import('../imports/check-file');
  const zoneOf = () => {
    throw new ZoneNeeded();
  };
  try {
    return await checkFile(file, options, { zoneOf });
  } catch (error) {
    if (error instanceof ZoneNeeded) return undefined;
    throw error instanceof Problem ? new CommandError(error.message) : error;
  }
}

async function send(api: Api, file: string, size: number, flags: Flags): Promise<ImportReport> {
  const query = new URLSearchParams({ progress: 'true', name: path.basename(file) });
  for (const [name, values] of Object.entries(flags))
    for (const value of [values].flat()) query.append(name, value);
  const response = await api.fetch(`/v1/imports?${query}`, {
    method: 'POST',
    headers: { 'content-length': String(size) },
    body: createReadStream(file),
    duplex: 'half',
  });

  const bar = new SingleBar({
    clearOnComplete: true,
    linewrap: true,
    format: (_, { value, total, progress }, { stage }: { stage?: string }) =>
      stage === 'storing'
        ? `Storing [${'='.repeat(progress * 30).padEnd(30)}] ${plural(value, 'row')} of ${total.toLocaleString('en')}`
        : `Checking: ${plural(value, 'row')}`,
  });
  bar.start(Infinity, 0);
  const answer = await followImport(
    response.body as ReadableStream<Uint8Array>,
    ({ stage, rows, of = Infinity }) => {
      bar.setTotal(of);
      bar.update(rows, { stage });
    },
  ).finally(() => bar.stop());
  if ('problem' in answer) throw new CommandError(answer.problem);
  if (answer.report.stored) await api.call('GET', `/v1/gates?minPosition=${answer.report.stored.position}`);
  return answer.report;
}

async function importFile(file: string, { dryRun, json, ...flags }: Flags): Promise<void> {
  const options = optionsOf(flags);
  const size = await sizeOf(file);
  const report =
    (dryRun && (await checkHere(file, options))) ||
    (await withApi((api) => send(api, file, size, { ...flags, dryRun: String(Boolean(dryRun)) }), {
      mayInstall: true,
    }));

  console.log(json ? JSON.stringify(report, null, 2) : summaryText(report));
  if (!isReady(report)) throw new CommandError(obstaclesText(report));
  if (json) return;
  const { rows, stored } = report;
  console.log(
    stored
      ? describeStored(rows, stored)
      : `Dry run: ${plural(rows, 'row')} can be imported. Nothing was stored.`,
  );
}

export function addImportCommand(program: Command): void {
  program
    .command('import <file>')
    .description('import decisions or events from CSV, TSV, xlsx, JSON or NDJSON')
    .option('--map <field=column>', 'read a field from this column (repeatable)', collect)
    .option('--set <field=value>', 'give a field one value in every row (repeatable)', collect)
    .option(
      '--outcome <word=outcome>',
      `say what a word means: ${OUTCOME_CHOICES.join(', ')} (repeatable)`,
      collect,
    )
    .option('--date <date>', 'the day of decisions that have no time, as YYYY-MM-DD')
    .option('--time-zone <zone>', "the zone of times without an offset (default: the gate's)")
    .option('--date-order <order>', 'day-first or month-first, for dates such as 01/02/2026')
    .option('--decimal <mark>', 'point or comma, for numbers such as 1.234')
    .option('--sheet <name>', 'the sheet of a workbook to read')
    .option('--encoding <name>', 'the encoding of a text file (default: utf-8)')
    .option('--dry-run', 'check the whole file and store nothing')
    .option('--json', 'print the report as JSON')
    .action(importFile);
}
