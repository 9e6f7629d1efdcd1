import { type Connection, Declined } from '../connection';
import { GatewatchError } from '../gatewatch-error';
import { deliver } from './deliver';
import type { Spool } from './spool';

const BATCHING_MS = 200;
const LONGEST_RETRY_MS = 30_000;
const MOST_HELD_CHARACTERS = 2 ** 25;

/** Takes events at once and sends them in the background, until Gatewatch has each one. */
export class Outbox {
  /** Events that the disk would not take. */
  private held: string[] = [];
  private heldCharacters = 0;
  private timer: NodeJS.Timeout | undefined;
  private sending = Promise.resolve(true);
  private queued: Promise<boolean> | undefined;
  private failures = 0;
  private closed = false;

  constructor(
    private readonly spool: Spool,
    private readonly connection: Connection,
    private readonly onError: (error: GatewatchError) => void,
  ) {
    // An earlier process may have left events behind.
    this.sendIn(BATCHING_MS);
  }

  add(line: string): void {
    try {
      this.spool.append(line);
    } catch (cause) {
      this.hold(line, cause as Error);
    }
    if (this.closed) this.spool.closeSegment();
    else if (!this.timer) this.sendIn(BATCHING_MS);
  }

  /** Whether everything added so far has been dealt with, waiting no longer than `timeoutMs`. */
  flush(timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const limit = setTimeout(resolve, timeoutMs, false);
      void this.send().then((sent) => {
        clearTimeout(limit);
        resolve(sent);
      });
    });
  }

  close(timeoutMs: number): Promise<boolean> {
    this.closed = true;
    clearTimeout(this.timer);
    this.spool.closeSegment();
    return this.flush(timeoutMs);
  }

  private hold(line: string, cause: Error): void {
    const fits = this.heldCharacters + line.length <= MOST_HELD_CHARACTERS;
    if (!fits || this.held.length === 0) {
      const fate = fits ? 'Events are held in memory.' : 'Memory is full too, so an event was dropped.';
      const message = `The spool cannot be written: ${cause.message}. ${fate}`;
      this.onError(new GatewatchError('spool_failed', message, { cause, event: line }));
    }
    if (!fits) return;
    this.held.push(line);
    this.heldCharacters += line.length;
  }

  private sendIn(delayMs: number): void {
    clearTimeout(this.timer);
    if (this.closed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      void this.send();
    }, delayMs);
    // A script waits for its first attempt, but an outage keeps no process alive.
    if (this.failures > 0) this.timer.unref();
  }

  /** One pass runs at a time. Callers who arrive during it share the next. */
  private send(): Promise<boolean> {
    return (this.queued ??= this.sending.then(() => {
      this.queued = undefined;
      return (this.sending = this.sendAll());
    }));
  }

  private async sendAll(): Promise<boolean> {
    try {
      while (this.held.length > 0) {
        const lines = this.held.slice(0, 500);
        await deliver(this.connection, lines, this.setAside);
        for (const line of this.held.splice(0, lines.length)) this.heldCharacters -= line.length;
      }
      for await (const { lines, remove } of this.spool.batches()) {
        await deliver(this.connection, lines, this.setAside);
        await remove();
      }
      this.failures = 0;
      return true;
    } catch (error) {
      this.retryAfter(error as Error);
      return false;
    }
  }

  private retryAfter(cause: Error): void {
    const backoffMs = Math.min(LONGEST_RETRY_MS, BATCHING_MS * 2 ** ++this.failures);
    const askedMs = cause instanceof Declined ? Math.min(cause.retryAfterMs, 10 * LONGEST_RETRY_MS) : 0;
    this.sendIn(Math.max(askedMs, backoffMs * (0.5 + Math.random() / 2)));
    const code = cause instanceof GatewatchError ? cause.code : 'spool_failed';
    this.onError(new GatewatchError(code, `${cause.message} (Events are kept and sent later.)`, { cause }));
  }

  private readonly setAside = async (event: string, why: string): Promise<void> => {
    const fate = await this.spool.setAside(event).then(
      () => `It is kept in ${this.spool.refusedFile}.`,
      (error: Error) => `It could not be kept: ${error.message}.`,
    );
    this.onError(
      new GatewatchError('event_refused', `Gatewatch refused an event: ${why}. ${fate}`, { event }),
    );
  };
}
