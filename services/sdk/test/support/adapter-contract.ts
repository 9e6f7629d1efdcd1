import { approval, refund } from './gates';
import { newHost } from './host';

/**
 * What every framework adapter guarantees. `start(gate, host, payloads)` runs an agent until it pauses
 * on one call for each payload, and returns `resume()`, `replay()` (resumes from the state as it was
 * saved at the pause) and `state()` (all that the framework holds, as text).
 */
export function adapterContract(world, start, { edits }) {
  async function paused(...amounts) {
    const [gate, host] = [world.open(), newHost()];
    const payloads = amounts.map((amount) => refund('ACCT-1', amount).payload);
    const agent = await start(gate, host, payloads);
    return { gate, host, agent, payloads, ids: [...host.inbox.keys()] };
  }

  test('an approved call runs, and its request, decision and execution are reported', async () => {
    const { gate, host, agent, payloads, ids } = await paused(40);
    await agent.resume();
    expect(host.paid).toEqual([]);
    await gate.decide(ids[0], approval());
    await agent.resume();

    expect(host.paid).toEqual(payloads);
    expect(await world.heard(ids[0])).toMatchObject([
      { type: 'requested', ...refund(), facts: { invoiceTotal: 40 } },
      { type: 'decided', outcome: 'approve', reviewer: 'ana' },
      { type: 'executed', ...refund() },
    ]);
  });

  test('a rejected call does not run, and the model is told why', async () => {
    const { gate, host, agent, ids } = await paused(40);
    await gate.decide(ids[0], { outcome: 'reject', reviewer: 'ana', reason: { text: 'Already refunded' } });
    await agent.resume();
    expect(host.paid).toEqual([]);
    expect(await agent.state()).toContain('Already refunded');
    expect(await world.typesHeard(ids[0])).toEqual(['requested', 'decided']);
  });

  test(
    edits ? 'an edited call runs as edited' : 'an edit goes back to the model, and nothing runs',
    async () => {
      const { gate, host, agent, ids } = await paused(400);
      const editedPayload = refund('ACCT-EDITED').payload;
      await gate.decide(ids[0], { outcome: 'edit', reviewer: 'ana', editedPayload });
      await agent.resume();
      expect(host.paid).toEqual(edits ? [editedPayload] : []);
      expect(await agent.state()).toContain('ACCT-EDITED');
      const payloads = (await world.heard(ids[0])).flatMap(({ payload }) => payload?.amount ?? []);
      expect(payloads).toEqual(edits ? [400, 40] : [400]);
    },
  );

  test('a replayed state does not run the call again', async () => {
    const { gate, host, agent, ids } = await paused(40);
    await gate.decide(ids[0], approval());
    await agent.resume();
    await agent.replay();
    expect(await agent.state()).toContain('it has run before');
    expect(host.paid).toHaveLength(1);
    expect(await world.typesHeard(ids[0])).toEqual(['requested', 'decided', 'executed']);
  });

  test('an answer reaches its own call and no sibling', async () => {
    const { gate, host, agent, payloads, ids } = await paused(1, 9999);
    await gate.decide(ids[0], approval());
    await agent.resume();
    await agent.resume();
    await gate.expire(ids[1]);
    await agent.resume();
    expect(host.paid).toEqual([payloads[0]]);
    expect(await agent.state()).toContain('Nobody approved the call in time');
  });

  test("an approved canary never enters the framework's state, and grants nothing", async () => {
    const { gate, host, agent, payloads, ids } = await paused(40);
    const canary = await world.plant(gate);
    await gate.decide(canary.requestId, { ...approval(), scope: 'standing' });
    await agent.resume();
    expect(host.paid).toEqual([]);

    await gate.decide(ids[0], approval());
    await agent.resume();
    expect(host.paid).toEqual(payloads);
    expect(await agent.state()).not.toMatch(new RegExp(`CANARY|${canary.requestId}`));
    expect(await world.typesHeard(canary.requestId)).toEqual(['requested', 'decided']);
  });

  return paused;
}
