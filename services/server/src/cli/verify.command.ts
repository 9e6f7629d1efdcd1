import { readFile, writeFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Unproven } from '@gatewatch/core/log/signed-note';
import type { Command } from 'commander';
import { describeVerified, type Kept } from '../audit/verification';
import { verifyLive } from '../audit/verify-live';
import { verifyPack } from '../audit/verify-pack';
import { CommandError } from '../command-error';
import { withApi } from './with-api';

const IS_KEY = /^\S+\+[0-9a-f]{8}\+\S{44}$/;

const refusing = (what: string) => (error: NodeJS.ErrnoException) => {
  throw new CommandError(`Cannot ${what} (${error.code}).`);
};

const read = (file: string | undefined) =>
  file === undefined ? undefined : readFile(file, 'utf8').catch(refusing(`read ${file}`));

const readKey = (given: string | undefined) => (IS_KEY.test(given ?? '') ? given : read(given));

export function addVerifyCommand(program: Command): void {
  program
    .command('verify [pack]')
    .description('check an evidence pack offline, or without one the live log')
    .option('--key <file>', 'the verifier key that you kept, or the key itself')
    .option('--checkpoint <file>', 'a checkpoint that you kept')
    .option('--checkpoint-key <file>', 'the key that signed it, if the log has changed keys since')
    .option('--save <file>', 'once verified, keep the newer checkpoint here')
    .action(async (pack: string | undefined, options: Kept & { save?: string }) => {
      // By default the heap may grow to four times what a large pack keeps alive.
      setFlagsFromString('--heap-growing-percent=25');
      const kept = {
        key: await readKey(options.key),
        checkpoint: await read(options.checkpoint),
        checkpointKey: await readKey(options.checkpointKey),
      };
      try {
        const verified = await (pack ? verifyPack(pack, kept) : withApi((api) => verifyLive(api, kept)));
        console.log(describeVerified(verified, kept));
        if (options.save)
          await writeFile(options.save, verified.note).catch(refusing(`write ${options.save}`));
      } catch (error) {
        throw error instanceof Unproven ? new CommandError(`not verified. ${error.message}`) : error;
      }
    });
}
