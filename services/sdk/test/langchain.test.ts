import { langchainApprovals } from '@gatewatch/sdk/langchain';
import { Annotation, Command, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { createAgent, FakeToolCallingModel, tool } from 'langchain';
import { z } from 'zod';
import { wire } from './snippets/langchain';
import { wire as wireGraph } from './snippets/langgraph';
import { adapterContract } from './support/adapter-contract';
import { refund, useGates } from './support/gates';
import { newHost } from './support/host';

const world = useGates();
const thread = { configurable: { thread_id: 'first' } };

function parts(host, payloads) {
  const schema = z.object({ invoice: z.string(), amount: z.number(), recipient: z.string() });
  const calls = payloads.map((args, n) => ({ id: `${n}`, name: 'issue_refund', args }));
  return {
    model: new FakeToolCallingModel({ toolCalls: [calls, [], [], []] }),
    tools: [tool(host.bank.refund, { name: 'issue_refund', schema })],
    checkpointer: new MemorySaver(),
  };
}

const paused = adapterContract(
  world,
  async (gate, host, payloads) => {
    const made = parts(host, payloads);
    const { agent, advance } = wire(gate, host, made);
    await advance('first', 'Refund me');
    const { storage, writes } = made.checkpointer;
    const saved = structuredClone({ storage, writes });
    return {
      advance,
      invoke: (input) => agent.invoke(input, thread),
      resume: () => advance('first'),
      replay: () => Object.assign(made.checkpointer, saved) && advance('first'),
      state: async () => JSON.stringify(await agent.graph.getState(thread)),
    };
  },
  { edits: true },
);

test('a resume that goes around the gate runs nothing', async () => {
  const { host, agent } = await paused(1, 9999);
  await agent.invoke(new Command({ resume: { type: 'approve' } }));
  expect(host.paid).toEqual([]);
  expect(await agent.state()).toContain('it was not approved');
});

test('the same call id in another thread is another request', async () => {
  const { host, agent } = await paused(40);
  await agent.advance('second', 'Refund me');
  expect(host.inbox.size).toBe(2);
});

test('a call that `when` lets through is reported as unattended', async () => {
  const [gate, host] = [world.open(), newHost()];
  const when = ({ toolCall }) => toolCall.args.amount > 50;
  const approvals = langchainApprovals(gate, {
    interruptOn: { issue_refund: { allowedDecisions: ['approve'], when } },
  });
  const [small, large] = [refund('ACCT-1', 5).payload, refund('ACCT-1', 500).payload];
  const agent = createAgent({ ...parts(host, [small, large]), middleware: approvals.middleware });
  await agent.invoke({ messages: 'Refund me' }, thread);

  expect(host.paid).toEqual([small]);
  await gate.flush();
  expect([...world.standIn.events.values()]).toMatchObject([
    { route: 'auto', payload: small },
    { type: 'executed' },
  ]);
  expect(await approvals.pending(agent.graph, thread)).toMatchObject([{ payload: large }]);
});

test.each([
  [{ outcome: 'approve' }, [40]],
  [{ outcome: 'edit', editedPayload: refund('ACCT-1', 30).payload }, [30]],
  [{ outcome: 'reject' }, []],
])('a LangGraph node of your own follows %j', async (answer, amounts) => {
  const [gate, host] = [world.open(), newHost()];
  const { approvals, refundNode } = wireGraph(gate, host);
  const graph = new StateGraph(Annotation.Root({ id: Annotation, refund: Annotation, paid: Annotation }))
    .addNode('pay', refundNode)
    .addEdge(START, 'pay')
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ id: '1', refund: refund().payload }, thread);
  const [{ requestId }] = await approvals.pending(graph, thread);
  await gate.decide(requestId, { ...answer, reviewer: 'ana' });
  await graph.invoke(await approvals.resume(graph, thread), thread);
  expect(host.paid.map(({ amount }) => amount)).toEqual(amounts);
});
