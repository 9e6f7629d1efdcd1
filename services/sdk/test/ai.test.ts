import { aiApprovals } from '@gatewatch/sdk/ai';
import { generateText, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { z } from 'zod';
import { wire } from './snippets/ai';
import { adapterContract } from './support/adapter-contract';
import { approval, useGates } from './support/gates';

// Under jest, Node's clone has another realm's prototype, which the framework takes for an altered input.
globalThis.structuredClone = (value) => value && JSON.parse(JSON.stringify(value));

const world = useGates();
const inputSchema = z.object({ invoice: z.string(), amount: z.number(), recipient: z.string() }).partial();

function modelCalling(payloads) {
  const calls = payloads.map((payload) => ({
    type: 'tool-call',
    toolCallId: `call_${payload.amount}`,
    toolName: 'issue_refund',
    input: JSON.stringify(payload),
  }));
  return new MockLanguageModelV3({
    doGenerate: async ({ prompt }) => ({
      content: prompt.length === 1 ? calls : [{ type: 'text', text: 'Done' }],
      finishReason: { unified: prompt.length === 1 ? 'tool-calls' : 'stop' },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    }),
  });
}

const paused = adapterContract(
  world,
  async (gate, host, payloads) => {
    const wired = wire(gate, host, modelCalling(payloads), tool({ inputSchema, execute: host.bank.refund }));
    const saved = await wired.advance([{ role: 'user', content: 'Refund me' }]);
    let messages = saved;
    return {
      wired,
      saved,
      resume: async () => (messages = await wired.resume(messages)),
      replay: async () => (messages = await wired.resume(saved)),
      state: () => JSON.stringify(messages),
    };
  },
  { edits: false },
);

function approvedInChat(history) {
  const { approvalId } = history.at(-1).content.find(({ type }) => type === 'tool-approval-request');
  return [
    ...history,
    { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] },
  ];
}

test("arguments altered in the client's history do not run", async () => {
  const { gate, host, agent, ids } = await paused(40);
  await gate.decide(ids[0], approval());
  const altered = JSON.parse(JSON.stringify(agent.saved).replaceAll('"amount":40', '"amount":9999'));
  expect(JSON.stringify(await agent.wired.resume(altered))).toContain('not the ones that were approved');
  expect(host.paid).toEqual([]);
  expect(world.errors).toMatchObject([{ code: 'payload_mismatch' }]);
});

test('an approval in the history runs only once it is recorded, and a resent history is no new decision', async () => {
  const { host, agent, ids, payloads } = await paused(40);
  const history = approvedInChat(agent.saved);
  await agent.wired.advance(history);
  expect(host.paid).toEqual([]);

  for (let sent = 0; sent < 2; sent++) {
    await agent.wired.approvals.record(history, { reviewer: 'ana' });
    await agent.wired.advance(history);
  }
  expect(host.paid).toEqual(payloads);
  expect(await world.typesHeard(ids[0])).toEqual(['requested', 'decided', 'executed']);
});

test('a call that needs no approval is reported as unattended, and may stream its output', async () => {
  const approvals = aiApprovals(world.open());
  async function* execute() {
    yield 'sending';
    yield 'sent';
  }
  const tools = approvals.guard({
    issue_refund: tool({ inputSchema, needsApproval: ({ amount }) => amount > 50, execute }),
  });
  const result = await generateText({
    model: modelCalling([{ amount: 5 }, { amount: 500 }]),
    tools,
    prompt: 'Refund me',
  });

  expect(result.toolResults).toMatchObject([{ toolCallId: 'call_5', output: 'sent' }]);
  expect(await world.heard('call_5')).toMatchObject([{ route: 'auto' }, { type: 'executed' }]);
  expect(await approvals.pending(result.content)).toMatchObject([{ requestId: 'call_500' }]);
});
