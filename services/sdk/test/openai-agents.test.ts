import { openaiApprovals } from '@gatewatch/sdk/openai-agents';
import { Agent, Runner, RunState, setTracingDisabled } from '@openai/agents-core';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents-core/testing';
import { z } from 'zod';
import { wire } from './snippets/openai-agents';
import { adapterContract } from './support/adapter-contract';
import { approval, refund, useGates } from './support/gates';
import { newHost } from './support/host';

setTracingDisabled(true);
const runner = new Runner({ tracingDisabled: true });
const world = useGates();

const callsOf = (payloads) =>
  payloads.map((payload) => functionCall('issue_refund', payload, { callId: `call_${payload.amount}` }));
const done = () => [assistantMessage('Done')];

async function start(gate, host, payloads, later = []) {
  const model = new ScriptedModel([callsOf(payloads), ...later, done(), done()]);
  const { agent, advance, resume } = wire(gate, host, model, runner);
  const saved = await advance('Refund me');
  let state = saved;
  return {
    load: () => RunState.fromString(agent, saved),
    advance,
    resume: async () => (state = await resume(state)),
    replay: async () => (state = await resume(saved)),
    state: () => state,
  };
}

const paused = adapterContract(world, start, { edits: false });

test('an approval that goes around the gate runs nothing', async () => {
  const { host, agent } = await paused(40);
  const state = await agent.load();
  state.approve(state.getInterruptions()[0]);
  expect(await agent.advance(state)).toContain('it was not approved');
  expect(host.paid).toEqual([]);
});

test("what an always-approve lets through is reported as the grant's doing", async () => {
  const [gate, host] = [world.open(), newHost()];
  const [one, sibling, rejected, later] = [1, 500, 700, 9999].map(
    (amount) => refund('ACCT-1', amount).payload,
  );
  const agent = await start(gate, host, [one, sibling, rejected], [callsOf([later])]);
  await gate.decide('call_1', { ...approval(), scope: 'standing' });
  await gate.decide('call_700', { outcome: 'reject', reviewer: 'ana' });
  await agent.resume();

  expect(host.paid.map(({ amount }) => amount).sort()).toEqual([1, 500, 9999]);
  for (const id of ['call_500', 'call_9999'])
    expect(await world.heard(id)).toMatchObject([
      { type: 'requested' },
      { by: 'grant' },
      { type: 'executed' },
    ]);
});

test('a call whose arguments are not JSON holds up no sibling', async () => {
  const host = newHost();
  const broken = functionCall('issue_refund', '{"amount":', { callId: 'broken' });
  const model = new ScriptedModel([[broken, ...callsOf([refund().payload])]]);
  await wire(world.open(), host, model, runner).advance('Refund me');
  expect([...host.inbox.keys()]).toEqual(['call_40']);
});

test('a call that needs no approval is reported as unattended', async () => {
  const [gate, host] = [world.open(), newHost()];
  const approvals = openaiApprovals(gate);
  const issueRefund = approvals.tool({
    name: 'issue_refund',
    description: '',
    parameters: z.object({ amount: z.number() }),
    needsApproval: async (_, { amount }) => amount > 50,
    execute: host.bank.refund,
  });
  const model = new ScriptedModel([callsOf([{ amount: 5 }, { amount: 500 }])]);
  const { state } = await runner.run(
    new Agent({ name: 'Support', model, tools: [issueRefund] }),
    'Refund me',
  );

  expect(host.paid).toEqual([{ amount: 5 }]);
  expect(await world.heard('call_5')).toMatchObject([{ route: 'auto' }, { type: 'executed' }]);
  expect(await approvals.pending(state)).toMatchObject([{ requestId: 'call_500' }]);
});
