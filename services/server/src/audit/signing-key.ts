import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Signer } from '@gatewatch/core/log/signed-note';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { CommandError } from '../command-error';
import { Config } from '../config';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { operationsOf } from './log-rows';

const ADOPTED = 'log_key_adopted';
const FILE = 'signing.key';
const FORM = 'must be a key of the form PRIVATE+KEY+name+id+data, as in the file signing.key';

async function recordedKey(manager: EntityManager): Promise<string | undefined> {
  return (await operationsOf(manager, [ADOPTED])).at(-1)?.detail.key as string | undefined;
}

/** The key that signs checkpoints. It is never in a database; the log names its public half, and no other signs. */
@Injectable()
export class SigningKey {
  private readonly given: Signer | undefined;
  /** The key that last matched the log's. */
  private signer: Signer | undefined;

  constructor(
    private readonly config: Config,
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
  ) {
    const given = config.env.GATEWATCH_SIGNING_KEY;
    if (given && !(this.given = Signer.parse(given))) throw new CommandError(`GATEWATCH_SIGNING_KEY ${FORM}`);
  }

  async get(): Promise<Signer> {
    const recorded = (await recordedKey(this.postgres.manager)) ?? (await this.adopt('gatewatch', false));
    const signer = this.signer?.verifierKey === recorded ? this.signer : this.held();
    if (signer?.verifierKey === recorded) return (this.signer = signer);
    throw new Problem(
      409,
      `This log is signed by ${recorded.split('+', 2).join('+')}, and this server does not hold that key. ` +
        `Restore ${FILE} to the data folder or set GATEWATCH_SIGNING_KEY. If the key is lost, POST /v1/log/key.`,
    );
  }

  /** Makes this server's key, new if it has none, the log's. Returns the verifier key that is then in force. */
  adopt(actor: string, replacing: boolean): Promise<string> {
    return this.ledger.transact(async (manager, record) => {
      const replaces = await recordedKey(manager);
      if (replaces && !replacing) return replaces;
      const signer = replacing ? this.held() : (this.signer ?? this.held());
      const key = (signer ?? this.create()).verifierKey;
      if (key === replaces) {
        // Whoever is replacing a leaked key must not be told that it worked.
        const mend = this.given
          ? 'start the server with another GATEWATCH_SIGNING_KEY or none'
          : `move ${FILE} out of the data folder`;
        throw new Problem(409, `The key was not replaced, as this server still holds it. First ${mend}.`);
      }
      await record({ type: ADOPTED, actor, detail: { key, replaces } });
      return key;
    });
  }

  /** Read afresh, so that a file which is moved or put back needs no restart. */
  private held(): Signer | undefined {
    const file = this.config.inDataFolder(FILE);
    if (this.given || !existsSync(file)) return this.given;
    const signer = Signer.parse(readFileSync(file, 'utf8'));
    if (!signer)
      throw new Problem(
        409,
        `${FILE} in the data folder is damaged. Restore it from a backup, or move it away if there is none.`,
      );
    return signer;
  }

  private create(): Signer {
    const signer = new Signer(`gatewatch/${randomBytes(8).toString('hex')}`, randomBytes(32));
    mkdirSync(this.config.env.GATEWATCH_DATA_DIR, { recursive: true, mode: 0o700 });
    writeFileSync(this.config.inDataFolder(FILE), `${signer.signerKey}\n`, {
      mode: 0o600,
      flag: 'wx',
      flush: true,
    });
    return signer;
  }
}
