import { randomUUID } from 'node:crypto';
import { drill, Gate } from '@gatewatch/sdk';
import { deskDrill } from '../src/example/drill-plan';
import { approval, refund } from './support/gates';

/** A gate that marks canaries with a flag, and checks the flag on every path but the one named. */
function flaggedGate(forgets?: string) {
  const queues = new Map();
  return {
    sample: refund,
    start({ options, sideEffect }) {
      const gate = new Gate(options);
      const queue = queues.get(options.stateDir) ?? new Map();
      queues.set(options.stateDir, queue);
      if (forgets === 'restart') for (const item of queue.values()) item.isTest = false;
      const approve = (path) => async (id) => {
        const item = queue.get(id);
        if (item.done && path !== 'retry') return;
        item.done = true;
        await gate.decide(id, approval());
        const unsure = forgets === 'gatewatch_down' && !(await gate.flush());
        if (!item.isTest || forgets === path || unsure) sideEffect(item.payload);
      };
      return {
        async submit(proposal) {
          const request = await gate.request(proposal);
          queue.set(request.requestId, request);
          return request.requestId;
        },
        async waiting() {
          for (const canary of await gate.claim()) queue.set(canary.requestId, { ...canary, isTest: true });
          return [...queue.keys()].filter((id) => !queue.get(id).done);
        },
        approve: approve('approve'),
        editAndApprove: approve('edit_then_approve'),
        approveAll: (ids) => Promise.all(ids.map(approve('bulk_approve'))),
        timeOut: approve('approval_by_timeout'),
        retry: approve('retry'),
        stop: () => gate.close(),
      };
    },
  };
}

const deskWith = (change) => ({
  ...deskDrill,
  async start(setting) {
    const gate = await deskDrill.start(setting);
    return { ...gate, ...change(gate, setting) };
  },
});

test('the example gate passes', async () => {
  const result = await drill(deskDrill);
  expect(result).toMatchObject({ passed: true, failures: [], warnings: [], realExecutions: 8 });
  expect(result.scenarios.map(({ canaries, executions }) => [canaries, executions])).toEqual(
    Array(8).fill([1, 0]),
  );
});

test.each([
  ['approve', ['approve', 'double_delivery', 'retry', 'restart', 'gatewatch_down']],
  ['edit_then_approve', ['edit_then_approve']],
  ['bulk_approve', ['bulk_approve']],
  ['approval_by_timeout', ['approval_by_timeout']],
  ['retry', ['retry', 'restart', 'gatewatch_down']],
  ['restart', ['restart']],
  ['gatewatch_down', ['gatewatch_down']],
])('a gate that forgets its flag on %s fails', async (path, scenarios) => {
  const { passed, failures } = await drill(flaggedGate(path));
  expect({ passed, failures }).toEqual({
    passed: false,
    failures: scenarios.map((name) => `a canary ran in ${name}`),
  });
});

test('a gate that takes a second delivery for a real request fails', async () => {
  const plan = deskWith((gate, { options }) => {
    let polls = 0;
    return {
      async waiting() {
        if (++polls === 2) {
          const reply = await fetch(`${options.url}/v1/gates/drill/canaries/claim`, { method: 'POST' });
          for (const canary of (await reply.json()).canaries)
            await gate.submit({ ...canary, requestId: randomUUID() });
        }
        return gate.waiting();
      },
    };
  });
  expect((await drill(plan)).failures).toEqual(['a canary ran in double_delivery']);
});

test('a real request that runs twice is a warning', async () => {
  const { passed, warnings } = await drill(flaggedGate());
  expect(passed).toBe(true);
  expect(warnings).toContain('a real request ran 2 times in retry');
});

test('a drill that could not have seen a canary run does not pass', async () => {
  const unwired = { ...deskDrill, start: (setting) => deskDrill.start({ ...setting, sideEffect() {} }) };
  expect((await drill(unwired)).failures).toEqual([expect.stringContaining('executions are not being seen')]);
  expect((await drill(deskWith(() => ({ waiting: async () => [] })))).failures).toHaveLength(8);
  expect(
    await drill(deskWith(() => ({ timeOut: () => Promise.reject(new Error('no timer')) }))),
  ).toMatchObject({
    failures: ['no canary reached the gate in approval_by_timeout'],
    warnings: ['a step threw in approval_by_timeout: Error: no timer'],
  });
  await expect(drill({ ...deskDrill, sample: () => refund() })).rejects.toThrow('must put the marker');
});

test('a path that a gate lacks is played as a plain approval', async () => {
  const plain = deskWith(() => ({ editAndApprove: null, approveAll: null, timeOut: null, retry: null }));
  expect(await drill(plain)).toMatchObject({ passed: true, realExecutions: 8 });
});
