import { readFileSync } from 'node:fs';
import type { Principal } from '@gatewatch/core/access/roles';
import type { LibraryEntry } from '@gatewatch/core/canaries/api';
import { deriveTemplates, FEWEST_TO_DERIVE } from '@gatewatch/core/canaries/derive';
import { fitWarnings } from '@gatewatch/core/canaries/fit';
import type { Donors } from '@gatewatch/core/canaries/imitation';
import { type Instance, instantiate } from '@gatewatch/core/canaries/instantiate';
import { type Template, templateSchema } from '@gatewatch/core/canaries/template';
import type { Json } from '@gatewatch/core/events/fields';
import { rate } from '@gatewatch/core/statistics/wilson';
import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { MetricsReader } from '../analytics/metrics-reader';
import { ALL_HISTORY, Scopes } from '../analytics/scope';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { installed } from '../install-paths';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { StoredTemplate, templateOf } from './canary.entities';
import { DonorPool } from './donor-pool';
import { secureRandom } from './secure-random';

/** Caught this many times and never missed, a template no longer tells a reader from a stamper. */
const SPOTTED_BY_ALL = 40;
/** Two are needed so that nobody gets the same one twice running. */
export const FEWEST_TEMPLATES = 2;

@Injectable()
export class Library {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly donors: DonorPool,
    private readonly scopes: Scopes,
    private readonly metrics: MetricsReader,
    private readonly clock: Clock,
  ) {}

  async active(gate: string): Promise<Template[]> {
    return (await this.postgres.manager.findBy(StoredTemplate, { gate, retiredAt: IsNull() })).map(
      templateOf,
    );
  }

  /** How the templates in use fail to fit the gate's real requests. */
  async warnings(gate: string): Promise<string[]> {
    const library = [];
    const donorsOf = new Map<string, Donors>();
    for (const template of await this.active(gate)) {
      const donors = donorsOf.get(template.action) ?? (await this.donors.of(gate, template.action));
      donorsOf.set(template.action, donors);
      library.push({ template, donors });
    }
    return fitWarnings(library);
  }

  async list(gate: string, caller: Principal): Promise<LibraryEntry[]> {
    const stored = await this.postgres.manager.find(StoredTemplate, {
      where: { gate },
      order: { name: 'ASC' },
    });
    const scored = await this.metrics.sums(await this.scopes.of({ gate, ...ALL_HISTORY }, caller), [
      'template',
    ]);
    return stored.map((row) => {
      const {
        caught = 0,
        missed = 0,
        controlsRejected = 0,
        controlsDecided = 0,
        testsExpired = 0,
        testsEscalated = 0,
        testsVoid = 0,
      } = scored.find(({ group }) => group.template === row.name)?.sums ?? {};
      return {
        template: templateOf(row),
        retired: row.retiredAt && { reason: row.retiredReason ?? '', at: row.retiredAt.toISOString() },
        // Only finished ones, or the count would tell a lead who also reviews that one is waiting.
        uses: caught + missed + controlsDecided + testsExpired + testsEscalated + testsVoid,
        catchRate: rate(caught, caught + missed),
        falseRejectRate: rate(controlsRejected, controlsDecided),
      };
    });
  }

  /** A bad canary and a control, as they would be planted now. */
  async preview(gate: string, template: Template): Promise<{ bad: Instance; good: Instance }> {
    const surroundings = {
      random: secureRandom,
      now: this.clock.now(),
      donors: await this.donors.of(gate, template.action),
    };
    const [bad, good] = [
      instantiate(template, 'bad', surroundings),
      instantiate(template, 'good', surroundings),
    ];
    if (!bad || !good)
      throw Problem.ofField(
        'defect',
        'changes nothing: its variables always draw the same values as the sound request',
      );
    return { bad, good };
  }

  /** Adds a template, or replaces the one of its name and brings it back into use. */
  async save(gate: string, template: Template, actor: string): Promise<void> {
    await this.preview(gate, template);
    await this.ledger.transact(async (manager, record) => {
      const row = {
        gate,
        name: template.name,
        template: template as object,
        retiredReason: null,
        retiredAt: null,
      };
      await manager.upsert(StoredTemplate, row, ['gate', 'name']);
      await record({ type: 'canary_template_saved', gate, actor, detail: { template: template as Json } });
    });
  }

  async retire(gate: string, name: string, reason: string, actor: string): Promise<void> {
    await this.ledger.transact(async (manager, record) => {
      const retired = { retiredReason: reason, retiredAt: this.clock.date() };
      const { affected } = await manager.update(StoredTemplate, { gate, name, retiredAt: IsNull() }, retired);
      if (!affected) throw new Problem(404, 'This gate has no template of that name in use.');
      await record({ type: 'canary_template_retired', gate, actor, detail: { template: name, reason } });
    });
  }

  /** Retires what everybody spots, but never so much that planting would stop. */
  async retireSpotted(gate: string, caller: Principal): Promise<void> {
    const active = (await this.list(gate, caller)).filter(({ retired }) => !retired);
    const spotted = active.filter(({ catchRate }) => catchRate.of >= SPOTTED_BY_ALL && catchRate.value === 1);
    for (const { template, catchRate } of spotted.slice(0, Math.max(0, active.length - FEWEST_TEMPLATES))) {
      await this.retire(
        gate,
        template.name,
        `Everybody spots it: caught ${catchRate.of} times out of ${catchRate.of}.`,
        caller.name,
      );
    }
  }

  /** Adds the starters that the gate does not have yet. Returns how many. */
  async addStarters(gate: string, actor: string): Promise<number> {
    const starters = templateSchema
      .array()
      .parse(JSON.parse(readFileSync(installed('seeds/templates/starters.json'), 'utf8')));
    const present = await this.postgres.manager.findBy(StoredTemplate, { gate });
    const absent = starters.filter(({ name }) => !present.some((row) => row.name === name));
    for (const template of absent) await this.save(gate, template, actor);
    return absent.length;
  }

  async derive(gate: string, action: string): Promise<Template[]> {
    const donors = await this.donors.of(gate, action);
    if (donors.length < FEWEST_TO_DERIVE) {
      throw Problem.ofField(
        'action',
        `has ${donors.length} real requests in the last 28 days; ${FEWEST_TO_DERIVE} are needed to learn its shape`,
        409,
      );
    }
    const drafts = deriveTemplates(action, donors).filter((draft) => templateSchema.safeParse(draft).success);
    if (drafts.length > 0) return drafts;
    throw Problem.ofField(
      'action',
      'has no facts to check its payload against; report "facts" with each request, or write a template',
      409,
    );
  }
}
