import { LIMITS } from '@gatewatch/core/events/limits';
import { type Connection, Declined } from '../connection';
import { GatewatchError } from '../gatewatch-error';

const TIMEOUT_MS = 30_000;

type SetAside = (line: string, why: string) => Promise<void>;

/** Whether the events are at fault. A wrong key or address is not their fault, so they are kept. */
const blamesEvents = (error: unknown): error is Declined =>
  error instanceof Declined &&
  (error.status === 413 || ([400, 409].includes(error.status) && error.problem.detail !== undefined));

/** Resolves once each line is either stored by Gatewatch or set aside as one that it will never take. */
export async function deliver(connection: Connection, lines: string[], setAside: SetAside): Promise<void> {
  if (lines.length === 0) return;
  try {
    const body = lines.join('\n');
    // A server may hang up on a body that is too large, which would pass for an outage and be retried for ever.
    if (Buffer.byteLength(body) > LIMITS.bytesPerCall)
      throw new Declined(413, { detail: 'it is over 16 MiB' }, 0);
    const receipt = await connection.call<{ accepted?: number }>(
      '/v1/events',
      TIMEOUT_MS,
      body,
      'application/x-ndjson',
    );
    if (receipt.accepted === undefined)
      throw new GatewatchError('unavailable', 'The reply to a batch of events did not come from Gatewatch.');
  } catch (error) {
    if (!blamesEvents(error)) throw error;
    for (const part of await withoutFaults(lines, error, setAside)) await deliver(connection, part, setAside);
  }
}

/** What to send next. A call is all or nothing, so one that names no event is halved until it does. */
async function withoutFaults(lines: string[], refusal: Declined, setAside: SetAside): Promise<string[][]> {
  const faults = new Map<number, string>();
  for (const { index = -1, field, message } of refusal.problem.errors ?? []) {
    if (index in lines && !faults.has(index)) faults.set(index, `${field} ${message}`.trim());
  }
  if (faults.size === 0 && lines.length === 1) faults.set(0, refusal.problem.detail ?? 'it is too large');
  if (faults.size === 0) return [lines.slice(0, lines.length >> 1), lines.slice(lines.length >> 1)];
  for (const [index, why] of faults) await setAside(lines[index] as string, why);
  return [lines.filter((_, index) => !faults.has(index))];
}
