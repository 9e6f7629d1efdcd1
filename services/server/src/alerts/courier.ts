import { type AlertBody, slackMessage } from '@gatewatch/core/alerts/alert';
import { HOUR, MINUTE, SECOND } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import { LessThanOrEqual } from 'typeorm';
import { Clock } from '../clock';
import { Postgres } from '../stores/postgres';
import { Delivery } from './alert.entities';

const PAUSES = [5 * SECOND, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 10 * HOUR];
const TIMEOUT_MS = 10 * SECOND;
const AT_ONCE = 20;

/** Returns what went wrong, or null. The reply's body is never read or kept. */
async function post({ id, body, destination }: Delivery): Promise<string | null> {
  const payload = JSON.stringify(destination.format === 'slack' ? slackMessage(body as AlertBody) : body);
  const sentAt = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
    'webhook-signature': new Webhook(destination.secret).sign(id, sentAt, payload),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(destination.url, {
      method: 'POST',
      headers,
      body: payload,
      redirect: 'manual',
      signal,
    });
    await response.body?.cancel();
    if (response.ok) return null;
    return response.status < 400
      ? `It answered ${response.status}, and redirects are not followed.`
      : `It answered ${response.status}.`;
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return name === 'TimeoutError'
      ? 'It did not answer within 10 s.'
      : `It could not be reached (${cause?.code ?? name}).`;
  }
}

/** Delivers at least once. A repeat after a crash carries the same `webhook-id`. */
@Injectable()
export class Courier {
  constructor(
    private readonly postgres: Postgres,
    private readonly clock: Clock,
  ) {}

  async deliverDue(): Promise<void> {
    const { manager } = this.postgres;
    const where = { status: 'pending' as const, nextAttemptAt: LessThanOrEqual(this.clock.date()) };
    const due = await manager.find(Delivery, { where, order: { nextAttemptAt: 'ASC' }, take: AT_ONCE });
    await Promise.all(
      due.map(async (delivery) => {
        const lastError = await post(delivery);
        const pause = lastError === null ? undefined : PAUSES[delivery.attempts];
        await manager.update(Delivery, delivery.id, {
          status: lastError === null ? 'delivered' : pause ? 'pending' : 'failed',
          attempts: delivery.attempts + 1,
          nextAttemptAt: pause ? new Date(this.clock.now() + pause) : null,
          lastError,
        });
      }),
    );
  }
}
