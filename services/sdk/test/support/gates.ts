import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Gate } from '@gatewatch/sdk';
import { StandIn } from '../../src/drill/stand-in';

export const refund = (recipient = 'ACCT-1', amount = 40) => ({
  action: 'issue_refund',
  payload: { invoice: 'INV-1', amount, recipient },
});

export const approval = (reviewer = 'ana') => ({ outcome: 'approve', reviewer }) as const;

/** A stand-in for Gatewatch and a scratch folder for each test. Every gate that is opened is closed after it. */
export function useGates() {
  let opened: Gate[];
  const world = {
    standIn: undefined as unknown as StandIn,
    url: '',
    stateDir: '',
    errors: [] as Error[],
    open(options = {}) {
      const { url, stateDir, errors } = world;
      const gate = new Gate({
        gate: 'refunds',
        url,
        key: 'k',
        stateDir,
        onError: (error) => errors.push(error),
        ...options,
      });
      opened.push(gate);
      return gate;
    },
    /** Has `gate` claim a canary. */
    async plant(gate, fields = {}) {
      world.standIn.due.push({ requestId: randomUUID(), ...refund('CANARY'), ...fields });
      return (await gate.claim())[0];
    },
    /** What Gatewatch has been told about one request. */
    async heard(requestId) {
      for (const gate of opened) await gate.flush();
      return [...world.standIn.events.values()].filter((event) => event.requestId === requestId);
    },
    typesHeard: async (requestId) => (await world.heard(requestId)).map(({ type }) => type),
  };
  beforeEach(async () => {
    opened = [];
    world.errors = [];
    world.standIn = new StandIn();
    world.url = await world.standIn.listen();
    world.stateDir = mkdtempSync(path.join(tmpdir(), 'gatewatch-sdk-'));
  });
  afterEach(async () => {
    for (const gate of opened) await gate.close();
    await world.standIn.close();
    rmSync(world.stateDir, { recursive: true, force: true });
  });
  return world;
}
