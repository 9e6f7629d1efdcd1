import { randomBytes, randomUUID } from 'node:crypto';
import type { KeySummary } from '@gatewatch/core/access/keys';
import type { Principal } from '@gatewatch/core/access/roles';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { DAY } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type EntityManager, In, IsNull, MoreThan } from 'typeorm';
import { Clock } from '../clock';
import { Config } from '../config';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { Credential } from './credential.entity';

type Kind = Credential['kind'];

export const ADMIN: Principal = { name: 'admin', role: 'admin', gates: null };
/** Whom scheduled jobs act as. */
export const GATEWATCH: Principal = { ...ADMIN, name: 'gatewatch' };
export const LIFETIME = { key: undefined, member: undefined, link: DAY, session: 7 * DAY } as const;

/** How long another replica may go on honouring a revoked secret. */
const REMEMBER_MS = 2000;

const newSecret = (kind: Kind): string => `gw_${kind}_${randomBytes(24).toString('base64url')}`;
const principalOf = ({ name, role, gates }: Principal): Principal => ({ name, role, gates });

/** Keys, sign-in links and sessions. Secrets are random, so a plain hash is enough to protect them. */
@Injectable()
export class Credentials {
  /** Keys that live only in this process, by hash. */
  private readonly processKeys = new Map<string, Principal>();
  private readonly recent = new LRUCache<string, Credential>({
    max: 10_000,
    ttl: REMEMBER_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (hash) => (await this.postgres.manager.findOneBy(Credential, { hash })) ?? undefined,
  });

  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly clock: Clock,
    private readonly address: PublicAddress,
    config: Config,
  ) {
    const { GATEWATCH_ADMIN_KEY } = config.env;
    if (GATEWATCH_ADMIN_KEY) this.processKeys.set(sha256Hex(GATEWATCH_ADMIN_KEY), ADMIN);
  }

  /** An admin key that ends with this process, for commands run on the same data folder. */
  createProcessKey(): string {
    const secret = newSecret('key');
    this.processKeys.set(sha256Hex(secret), { ...ADMIN, name: 'command line' });
    return secret;
  }

  async identify(kind: 'key' | 'session', secret: string): Promise<Principal | undefined> {
    const hash = sha256Hex(secret);
    const processKey = kind === 'key' ? this.processKeys.get(hash) : undefined;
    if (processKey) return processKey;
    const credential = await this.recent.fetch(hash);
    return credential?.kind === kind && this.isLive(credential) ? principalOf(credential) : undefined;
  }

  anyExist(kind?: Kind): Promise<boolean> {
    return this.postgres.manager.exists(Credential, kind ? { where: { kind } } : {});
  }

  createKey(holder: Principal, actor: string): Promise<KeySummary & { key: string }> {
    return this.ledger.transact(async (manager, record) => {
      const { credential, secret } = await this.issue(manager, 'key', holder);
      await record({ type: 'key_created', actor, detail: { id: credential.id, ...principalOf(holder) } });
      return { ...this.summaryOf(credential), key: secret };
    });
  }

  addMember({ email, ...holder }: Principal & { email: string }, actor: string): Promise<KeySummary> {
    return this.ledger.transact(async (manager, record) => {
      if (await manager.existsBy(Credential, { email, revokedAt: IsNull() })) {
        throw Problem.ofField('email', 'is a member already; revoke that access to change it', 409);
      }
      const { credential } = await this.issue(manager, 'member', holder, { email });
      await record({ type: 'member_added', actor, detail: { id: credential.id, ...principalOf(holder) } });
      return this.summaryOf(credential);
    });
  }

  /** Every way in that an admin can close: keys, members, and the links and sessions that rest on neither. */
  async listKeys(): Promise<KeySummary[]> {
    const openedByNoKey = { kind: In(['link', 'session']), keyId: IsNull() };
    const keys = await this.postgres.manager.find(Credential, {
      where: [
        { kind: In(['key', 'member']) },
        { ...openedByNoKey, revokedAt: IsNull(), expiresAt: MoreThan(this.clock.date()) },
      ],
      order: { createdAt: 'ASC' },
    });
    return keys.map((key) => this.summaryOf(key));
  }

  async revokeKey(id: string, actor: string): Promise<void> {
    await this.ledger.transact(async (manager, record) => {
      const revoked = { revokedAt: this.clock.date() };
      const { affected } = await manager.update(Credential, { id, revokedAt: IsNull() }, revoked);
      if (!affected) throw new Problem(404, 'No live key has this id. List the keys to find it.');
      await manager.update(Credential, { keyId: id }, revoked);
      await record({ type: 'key_revoked', actor, detail: { id } });
    });
    this.recent.clear();
  }

  /** The secret rides in the fragment, which neither a link preview nor a proxy's log ever sees. */
  createLink(holder: Principal, actor: string): Promise<string> {
    return this.ledger.transact(async (manager, record) => {
      const { secret } = await this.issue(manager, 'link', holder);
      await record({ type: 'sign_in_link_created', actor, detail: { ...principalOf(holder) } });
      return this.address.link(`/sign-in/#${secret}`);
    });
  }

  /** Trades a key, or a link once, for a session's secret. */
  async openSessionWith(secret: string): Promise<string | undefined> {
    const { manager } = this.postgres;
    const hash = sha256Hex(secret);
    const processKey = this.processKeys.get(hash);
    if (processKey) return this.openSessionFor(processKey);

    const shown = await manager.findOneBy(Credential, { hash });
    if (!shown || !['key', 'link'].includes(shown.kind) || !this.isLive(shown)) return undefined;
    if (shown.kind === 'link' && !(await this.revoke(hash))) return undefined;
    return this.openSessionFor(shown, shown.kind === 'key' ? shown.id : null);
  }

  /** For someone whose address the identity provider has vouched for. */
  async openSessionAs(email: string): Promise<string | undefined> {
    const member = await this.postgres.manager.findOneBy(Credential, {
      email: email.toLowerCase(),
      revokedAt: IsNull(),
    });
    return member ? this.openSessionFor(member, member.id) : undefined;
  }

  private async openSessionFor(holder: Principal, keyId: string | null = null): Promise<string> {
    return (await this.issue(this.postgres.manager, 'session', holder, { keyId })).secret;
  }

  async closeSession(secret: string): Promise<void> {
    await this.revoke(sha256Hex(secret));
  }

  private async revoke(hash: string): Promise<boolean> {
    const live = { hash, revokedAt: IsNull() };
    const { affected } = await this.postgres.manager.update(Credential, live, {
      revokedAt: this.clock.date(),
    });
    this.recent.delete(hash);
    return affected === 1;
  }

  private async issue(
    manager: EntityManager,
    kind: Kind,
    holder: Principal,
    { keyId = null, email = null }: Partial<Credential> = {},
  ) {
    const secret = newSecret(kind);
    const lifetime = LIFETIME[kind];
    const credential: Credential = {
      id: randomUUID(),
      kind,
      hash: sha256Hex(secret),
      ...principalOf(holder),
      email,
      keyId,
      createdAt: this.clock.date(),
      expiresAt: lifetime ? new Date(this.clock.now() + lifetime) : null,
      revokedAt: null,
    };
    await manager.insert(Credential, credential);
    return { credential, secret };
  }

  private isLive({ revokedAt, expiresAt }: Credential): boolean {
    return revokedAt === null && (expiresAt === null || expiresAt.getTime() > this.clock.now());
  }

  private summaryOf(key: Credential): KeySummary {
    const { id, kind, email, createdAt, revokedAt } = key;
    return {
      id,
      kind,
      email,
      ...principalOf(key),
      createdAt: createdAt.toISOString(),
      revokedAt: revokedAt?.toISOString() ?? null,
    };
  }
}
