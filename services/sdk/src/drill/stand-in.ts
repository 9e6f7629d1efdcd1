import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ApprovalRequest, Claim } from '../shapes';

export interface HeardEvent {
  id: string;
  type: string;
  requestId?: string;
}

/** A JSON object, an array of them, or NDJSON. */
function parseEvents(body: string): HeardEvent[] {
  try {
    return [JSON.parse(body)].flat();
  } catch {
    return body.split('\n').flatMap((line) => (line.trim() ? JSON.parse(line) : []));
  }
}

/** As much of Gatewatch as a gate talks to, on loopback. It hands over the canaries that it is given. */
export class StandIn {
  readonly due: ApprovalRequest[] = [];
  readonly events = new Map<string, HeardEvent>();
  private readonly handedOver = new WeakSet<ApprovalRequest>();
  /** While set, every connection is dropped unanswered. */
  down = false;

  private readonly server = createServer((request, response) => {
    if (this.down) return void request.socket.destroy();
    response.setHeader('content-type', 'application/json');
    this.answer(request).then(
      (reply) => response.end(JSON.stringify(reply)),
      (error: Error) => response.writeHead(400).end(JSON.stringify({ detail: error.message })),
    );
  });

  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async answer(request: IncomingMessage): Promise<object> {
    const body = await text(request);
    if (request.url?.endsWith('/canaries/claim'))
      return { canaries: this.handOver(JSON.parse(body || '{}')) };
    if (request.url !== '/v1/events') return { feedback: null };
    const events = parseEvents(body);
    for (const event of events) this.events.set(event.id, event);
    return { accepted: events.length, duplicates: 0, position: this.events.size };
  }

  private handOver({ requestIds, limit = requestIds?.length ?? 1 }: Claim): ApprovalRequest[] {
    return this.due.splice(0, limit).map((canary, index) => {
      // A second delivery keeps the id of the first.
      if (!this.handedOver.has(canary)) canary.requestId = requestIds?.[index] ?? canary.requestId;
      this.handedOver.add(canary);
      return canary;
    });
  }
}
