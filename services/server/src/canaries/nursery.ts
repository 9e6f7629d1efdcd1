import { randomUUID } from 'node:crypto';
import { takesCanaries } from '@gatewatch/core/canaries/fit';
import { imitateId } from '@gatewatch/core/canaries/imitation';
import { instantiate } from '@gatewatch/core/canaries/instantiate';
import type { Template } from '@gatewatch/core/canaries/template';
import { HOUR } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Clock } from '../clock';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import type { Plant } from './canary.entities';
import { DonorPool } from './donor-pool';
import { secureRandom } from './secure-random';

/** Unclaimed for this long, a canary is given up as undelivered. */
const CLAIM_WINDOW = 4 * HOUR;

export interface Order {
  gate: string;
  kind: 'bad' | 'good';
  followUp: boolean;
  person: number | null;
  /** The action to match, if a template allows. */
  action?: string;
  plantedOn: string;
  delay: number;
}

export async function lastTemplates(
  manager: EntityManager,
  gate: string,
  people: number[],
): Promise<Map<number, string>> {
  const rows = await manager.query<{ person: number; template: string }[]>(sql('canaries/last-templates'), [
    gate,
    people,
  ]);
  return new Map(rows.map(({ person, template }) => [person, template]));
}

/** Makes a canary ready ahead of its time, so that a claim has only to hand it over. */
@Injectable()
export class Nursery {
  constructor(
    private readonly postgres: Postgres,
    private readonly donors: DonorPool,
    private readonly clock: Clock,
  ) {}

  /** Undefined when no template fits what the gate really sends to people. */
  async prepare(order: Order, templates: Template[]): Promise<Plant | undefined> {
    const { gate, kind, followUp, person, plantedOn, delay } = order;
    const now = this.clock.now();
    for (const template of await this.inOrderOfPreference(order, templates)) {
      const donors = await this.donors.of(gate, template.action);
      if (!takesCanaries(donors)) continue;
      const instance = instantiate(template, kind, { random: secureRandom, now, donors });
      if (!instance) continue;
      const { id: requestId, passes } = imitateId(
        secureRandom,
        donors.map((donor) => donor.requestId),
      );
      return {
        ...{ id: randomUUID(), gate, requestId, followUp, person, plantedOn },
        state: 'waiting',
        template: template.name,
        instance: { ...instance, idPasses: passes },
        dueAt: new Date(now + delay),
        closesAt: new Date(now + delay + CLAIM_WINDOW),
        deliveredAt: null,
        tripped: false,
      };
    }
    return undefined;
  }

  /** Never the person's last. In a shared queue anyone may get it, so the others' last ones come late. */
  private async inOrderOfPreference(
    { gate, person, action }: Order,
    templates: Template[],
  ): Promise<Template[]> {
    const recent = await this.postgres.query<{ person: number }>(
      'SELECT DISTINCT person FROM canaries WHERE gate = $1 AND planted_on > $2::date - 28 AND person IS NOT NULL',
      [gate, this.clock.date()],
    );
    const people = [...recent.map((row) => row.person), ...(person === null ? [] : [person])];
    const last = await lastTemplates(this.postgres.manager, gate, people);
    const anyonesLast = new Set(last.values());
    return templates
      .filter(({ name }) => person === null || last.get(person) !== name)
      .map((template) => ({
        template,
        rank:
          2 * Number(template.action !== action) + Number(anyonesLast.has(template.name)) + secureRandom(),
      }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ template }) => template);
  }
}
