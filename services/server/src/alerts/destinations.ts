import { randomBytes, randomUUID } from 'node:crypto';
import type {
  AlertBody,
  DeliverySummary,
  DestinationSummary,
  NewDestination,
} from '@gatewatch/core/alerts/alert';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { Delivery, Destination } from './alert.entities';
import { Outbox } from './outbox';

const summaryOf = ({ url, secret: _secret, ...destination }: Destination): DestinationSummary => ({
  ...destination,
  host: new URL(url).host,
});

const unknown = () => new Problem(404, 'No destination has this id.');

@Injectable()
export class Destinations {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async list(): Promise<DestinationSummary[]> {
    return (await this.postgres.manager.find(Destination, { order: { name: 'ASC' } })).map(summaryOf);
  }

  /** The signing secret is returned here and never again. */
  add(wanted: NewDestination, actor: string): Promise<DestinationSummary & { secret: string }> {
    const destination = {
      ...wanted,
      id: randomUUID(),
      secret: `whsec_${randomBytes(32).toString('base64')}`,
    };
    return this.ledger.transact(async (manager, record) => {
      await manager.insert(Destination, destination);
      await record({ type: 'alert_destination_added', actor, detail: { ...summaryOf(destination) } });
      return { ...summaryOf(destination), secret: destination.secret };
    });
  }

  remove(id: string, actor: string): Promise<void> {
    return this.ledger.transact(async (manager, record) => {
      if (!(await manager.delete(Destination, id)).affected) throw unknown();
      await record({ type: 'alert_destination_removed', actor, detail: { id } });
    });
  }

  async sendTest(id: string): Promise<void> {
    const { manager } = this.postgres;
    if (!(await manager.existsBy(Destination, { id }))) throw unknown();
    const text = 'This is a test. Alerts from Gatewatch will arrive here.';
    await this.outbox.add(
      manager,
      { key: randomUUID(), type: 'test', gate: null, text, page: { path: '/alerts/' } },
      id,
    );
  }

  async deliveries(): Promise<DeliverySummary[]> {
    const latest = await this.postgres.manager.find(Delivery, { order: { createdAt: 'DESC' }, take: 200 });
    return latest.map(({ id, destination, body, status, attempts, createdAt, nextAttemptAt, lastError }) => {
      const { type, data } = body as AlertBody;
      const times = {
        createdAt: createdAt.toISOString(),
        nextAttemptAt: nextAttemptAt?.toISOString() ?? null,
      };
      return {
        id,
        destination: destination.name,
        type,
        gate: data.gate,
        text: data.text,
        status,
        attempts,
        ...times,
        lastError,
      };
    });
  }

  async retry(id: string): Promise<void> {
    const again = { status: 'pending' as const, nextAttemptAt: this.clock.date() };
    if (!(await this.postgres.manager.update(Delivery, id, again)).affected)
      throw new Problem(404, 'No delivery has this id.');
  }
}
