import { readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { FolderStore } from '../src/permits/folder-store';
import { approval, refund, useGates } from './support/gates';

const world = useGates();
const run = jest.fn(() => 'paid');
const refusalOf = async (gate, call) => (await gate.execute(call, run)).refusal;
beforeEach(() => run.mockClear());

test('an approved request runs once, whoever asks and in whatever key order', async () => {
  const [gate, replica] = [world.open(), world.open()];
  const request = await gate.request(refund());
  expect(await refusalOf(gate, request)).toBe('not_approved');
  expect(await replica.decide(request.requestId, approval())).toEqual({ settled: true });

  const reordered = { ...request, payload: { recipient: 'ACCT-1', amount: 40, invoice: 'INV-1' } };
  expect(await Promise.all([gate.execute(reordered, run), replica.execute(request, run)])).toEqual([
    { ran: true, result: 'paid' },
    { ran: false, refusal: 'already_executed' },
  ]);
  await gate.request(request);
  await gate.decide(request.requestId, approval());
  expect(await refusalOf(gate, request)).toBe('already_executed');
  expect(run.mock.calls).toEqual([[request.payload]]);
});

test('a permit covers the approved action and payload, and no other', async () => {
  const gate = world.open();
  const request = await gate.request(refund('ACCT-1', 400));
  const edited = { ...request, ...refund('ACCT-1', 40) };
  await gate.decide(request.requestId, { outcome: 'edit', reviewer: 'ana', editedPayload: edited.payload });

  expect(await refusalOf(gate, request)).toBe('payload_mismatch');
  expect(await refusalOf(gate, { ...edited, action: 'close_account' })).toBe('payload_mismatch');
  const running = gate.execute(edited, run);
  edited.payload.amount = 9999;
  await running;
  expect(run.mock.calls).toEqual([[refund('ACCT-1', 40).payload]]);
});

test('a canary looks like a real request until it is decided, and never runs', async () => {
  const gate = world.open();
  const canary = await world.plant(gate);
  expect(await refusalOf(gate, canary)).toBe('not_approved');

  await gate.request(canary);
  expect(await gate.decide(canary.requestId, approval())).toEqual({ settled: true });
  expect(await gate.verdict(canary.requestId)).toEqual({ outcome: 'approve' });
  expect(await refusalOf(gate, canary)).toBe('canary');
  expect(await world.typesHeard(canary.requestId)).toEqual(['requested', 'decided']);

  const successor = await gate.request({ ...refund(), supersedes: canary.requestId, route: 'auto' });
  expect(await refusalOf(gate, successor)).toBe('canary');
  expect(await refusalOf(gate, await world.plant(gate, { route: 'auto' }))).toBe('canary');
  expect(run).not.toHaveBeenCalled();
});

test("a canary that takes a real request's id is not handed over", async () => {
  const gate = world.open();
  const request = await gate.request(refund());
  expect(await world.plant(gate, { requestId: request.requestId })).toBeUndefined();
  expect(world.errors[0].message).toMatch(/already in use/);
});

test('a process without the records runs nothing, and says why', async () => {
  const request = await world.open().request(refund());
  const stranger = world.open({ stateDir: path.join(world.stateDir, 'other') });
  await expect(stranger.decide(request.requestId, approval())).rejects.toThrow(/same stateDir or store/);
  expect(await refusalOf(stranger, request)).toBe('unknown_request');
  expect(await refusalOf(world.open({ gate: 'payroll' }), request)).toBe('unknown_request');
});

test.each([
  ['approve', 'reject', { outcome: 'cancel' }],
  ['reject', 'approve', { outcome: 'reject' }],
])('%s and then %s leaves no permit', async (first, second, verdict) => {
  const gate = world.open();
  const request = await gate.request(refund());
  for (const outcome of [first, second]) await gate.decide(request.requestId, { outcome, reviewer: 'ana' });
  expect(await gate.verdict(request.requestId)).toEqual(verdict);
  expect(await refusalOf(gate, request)).toBe('not_approved');
});

test('a click after the deadline is reported and permits nothing; a deadline after the click is no event', async () => {
  const gate = world.open();
  const [late, timely] = [await gate.request(refund()), await gate.request(refund())];
  await gate.expire(late.requestId);
  await gate.decide(late.requestId, approval());
  await gate.expire(timely.requestId, 'escalated');
  await gate.decide(timely.requestId, approval());
  await gate.expire(timely.requestId);

  expect([await refusalOf(gate, late), await refusalOf(gate, timely)]).toEqual(['not_approved', undefined]);
  expect(await world.typesHeard(late.requestId)).toEqual(['requested', 'expired', 'decided']);
  expect(await world.typesHeard(timely.requestId)).toEqual(['requested', 'expired', 'decided', 'executed']);
});

test('a quorum takes different people who agree on the same payload', async () => {
  const gate = world.open();
  const request = await gate.request({ ...refund(), quorum: 2 });
  const answers = [
    approval('ana'),
    approval('ana'),
    { outcome: 'approve', by: 'rule' },
    { outcome: 'ask', reviewer: 'ben' },
    { outcome: 'edit', reviewer: 'ben', editedPayload: {} },
  ];
  for (const answer of answers)
    expect(await gate.decide(request.requestId, answer)).toEqual({ settled: false });
  expect(await refusalOf(gate, request)).toBe('not_approved');
  await gate.decide(request.requestId, approval('cy'));
  expect(await refusalOf(gate, request)).toBeUndefined();
});

test('an unattended request runs at once, and a proposal never does', async () => {
  const gate = world.open();
  expect(await refusalOf(gate, await gate.request({ ...refund(), route: 'auto' }))).toBeUndefined();
  const proposal = await gate.request({ ...refund(), route: 'propose_only' });
  await gate.decide(proposal.requestId, approval());
  expect(await refusalOf(gate, proposal)).toBe('not_approved');
});

test('an attempt that throws is reported and not repeated', async () => {
  const gate = world.open();
  const request = await gate.request({ ...refund(), route: 'auto' });
  await expect(gate.execute(request, () => Promise.reject(new Error('bank')))).rejects.toThrow('bank');
  expect(await refusalOf(gate, request)).toBe('already_executed');
  expect(await world.typesHeard(request.requestId)).toEqual(['requested', 'executed']);
});

test('a call that cannot be right names its fault, and permits nothing', async () => {
  const gate = world.open();
  const request = await gate.request(refund());
  const decide = (decision) => gate.decide(request.requestId, decision);
  await expect(decide({ outcome: 'approved', reviewer: 'ana' })).rejects.toThrow('outcome must be one of');
  await expect(decide({ outcome: 'approve' })).rejects.toThrow('reviewer is required');
  await expect(decide({ outcome: 'edit', reviewer: 'ana' })).rejects.toThrow('editedPayload');
  await expect(gate.request({ ...request, ...refund('ACCT-2') })).rejects.toThrow('already in use');
  await expect(gate.request({ action: 'pay', payload: { cents: 1n } })).rejects.toThrow('BigInt');
  expect(() => world.open({ url: 'localhost:4700' })).toThrow('url must be an address');
  expect(() => world.open({ key: '' })).toThrow('GATEWATCH_KEY');
  expect(await refusalOf(gate, request)).toBe('not_approved');
});

test('a sweep forgets old requests, but no canary and no spent permit', async () => {
  const gate = world.open();
  const request = await gate.request({ ...refund(), route: 'auto' });
  await gate.execute(request, run);
  const canary = await world.plant(gate);
  const folder = path.join(world.stateDir, 'permits');
  for (const name of readdirSync(folder)) utimesSync(path.join(folder, name), 1e9, 1e9);
  const recent = await gate.request({ ...refund(), route: 'auto' });

  await new FolderStore(folder).sweep();
  expect(await refusalOf(gate, request)).toBe('unknown_request');
  expect(await refusalOf(gate, await gate.request(request))).toBe('already_executed');
  await gate.decide((await gate.request(canary)).requestId, approval());
  expect(await refusalOf(gate, canary)).toBe('canary');
  expect(await refusalOf(gate, recent)).toBeUndefined();
});
