import { once } from 'node:events';
import { connect } from 'node:net';
import { ADMIN_KEY } from '../../services/server/test/support/api-client';

/**
 * Posts every body to /v1/events over a fixed number of loopback connections, one call at a time on each.
 * It writes prepared bytes to sockets, because an HTTP client would take a core from the server.
 */
export function prepareFlood(
  url: string,
  bodies: Iterable<string>,
  connections: number,
): () => Promise<void> {
  const head = `POST /v1/events HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer ${ADMIN_KEY}\r\ncontent-type: application/json`;
  const calls = Array.from(bodies, (body) =>
    Buffer.from(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`),
  );
  let next = 0;
  const sender = async () => {
    const socket = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay();
    const sendNext = () => (next < calls.length ? socket.write(calls[next++] as Buffer) : socket.end());
    socket.on('connect', sendNext).on('data', (reply) => {
      if (reply.toString('latin1', 9, 12) === '200') sendNext();
      else socket.destroy(new Error(reply.toString()));
    });
    await once(socket, 'close');
  };
  return async () => void (await Promise.all(Array.from({ length: connections }, sender)));
}
