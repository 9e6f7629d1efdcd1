import path from 'node:path';
import { describeFault, faultsOf, plainMessages } from '@gatewatch/core/events/faults';
import { commaList } from '@gatewatch/core/metrics/query';
import { timeZoneSchema } from '@gatewatch/core/settings/gate-settings';
import { z } from 'zod';
import { CommandError } from './command-error';

export const PROCESS_ROLES = ['ingest', 'api', 'scheduler'] as const;

export type ProcessRole = (typeof PROCESS_ROLES)[number];

const PORT_RANGE = 'must be a whole number from 0 to 65535';
const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });

const environmentSchema = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: z.coerce.number(PORT_RANGE).int(PORT_RANGE).min(0, PORT_RANGE).max(65535, PORT_RANGE).default(4700),
    ROLES: commaList(z.enum(PROCESS_ROLES)).default([...PROCESS_ROLES]),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL')
      .optional(),
    CLICKHOUSE_URL: webUrl.optional(),
    GATEWATCH_DATA_DIR: z
      .string()
      .default('.gatewatch')
      .transform((folder) => path.resolve(folder)),
    GATEWATCH_ADMIN_KEY: z
      .string()
      .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
      .optional(),
    GATEWATCH_PUBLIC_URL: webUrl.transform((url) => new URL(url).origin).optional(),
    GATEWATCH_TRUST_PROXY: z.stringbool('must be true or false').default(false),
    GATEWATCH_OIDC_ISSUER: webUrl
      .regex(/^(https:|http:\/\/(localhost|127\.0\.0\.1)[:/])/, 'must be an https:// URL')
      .optional(),
    GATEWATCH_OIDC_CLIENT_ID: z.string().optional(),
    GATEWATCH_OIDC_CLIENT_SECRET: z.string().optional(),
    GATEWATCH_SIGNING_KEY: z.string().optional(),
    GATEWATCH_TIME_ZONE: timeZoneSchema.default('UTC'),
    LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('warn'),
  })
  .refine((env) => !env.GATEWATCH_OIDC_ISSUER || env.GATEWATCH_OIDC_CLIENT_ID, {
    path: ['GATEWATCH_OIDC_CLIENT_ID'],
    error: 'is required with GATEWATCH_OIDC_ISSUER',
  })
  .refine(({ ROLES }) => ROLES.length > 0, { path: ['ROLES'], error: 'must name at least one role' })
  .refine((env) => env.CLICKHOUSE_URL || env.ROLES.includes('scheduler') || !env.ROLES.includes('api'), {
    path: ['ROLES'],
    error: 'must include scheduler beside api while ClickHouse is embedded; or set CLICKHOUSE_URL',
  });

export type Environment = Record<string, string | undefined>;

/** The process's settings, under the names of their environment variables. */
export class Config {
  readonly env: z.infer<typeof environmentSchema>;

  constructor(environment: Environment) {
    const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
    const parsed = environmentSchema.safeParse(given, { error: plainMessages });
    if (!parsed.success) {
      const faults = faultsOf(parsed.error.issues).map((fault) => ({
        ...fault,
        field: fault.field.replace(/\.\d+$/, ''),
      }));
      throw new CommandError(faults.map(describeFault).join('; '));
    }
    this.env = parsed.data;
  }

  runs(role: ProcessRole): boolean {
    return this.env.ROLES.includes(role);
  }

  inDataFolder(name: string): string {
    return path.join(this.env.GATEWATCH_DATA_DIR, name);
  }

  /** An embedded store lives in the data folder, which then belongs to one process. */
  get embedsAStore(): boolean {
    return !this.env.DATABASE_URL || !this.env.CLICKHOUSE_URL;
  }
}
