import { Command } from 'commander';
import { CommandError } from '../command-error';
import { addBackupCommand } from './backup.command';
import { addDemoCommand } from './demo.command';
import { addExportCommand } from './export.command';
import { addImportCommand } from './import.command';
import { addKeysCommand } from './keys.command';
import { addRebuildCommand } from './rebuild.command';
import { addRestoreCommand } from './restore.command';
import { addServeCommand } from './serve.command';
import { addVerifyCommand } from './verify.command';

const program = new Command('gatewatch').description('Shows whether a human approval gate still works.');

const COMMANDS = [
  addServeCommand,
  addDemoCommand,
  addImportCommand,
  addExportCommand,
  addVerifyCommand,
  addKeysCommand,
  addRebuildCommand,
  addBackupCommand,
  addRestoreCommand,
];

for (const add of COMMANDS) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError)) throw error;
  console.error(`gatewatch: ${error.message}`);
  process.exitCode = 1;
}
