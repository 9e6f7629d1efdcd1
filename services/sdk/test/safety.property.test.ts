import fc from 'fast-check';
import { approval, refund, useGates } from './support/gates';

const RUNS = 10;
const REQUESTS_A_RUN = 1000;
/** This many requests are in flight together, with their steps interleaved. */
const IN_FLIGHT = 50;

const world = useGates();

const step = fc.constantFrom(
  ...['approve', 'approve', 'edit', 'reject', 'timeOut', 'resubmit', 'execute', 'execute', 'executeAltered'],
);
const life = fc.record({ planted: fc.boolean(), steps: fc.array(step, { minLength: 1, maxLength: 5 }) });
const wave = fc.record({
  lives: fc.array(life, { minLength: IN_FLIGHT, maxLength: IN_FLIGHT }),
  restartAtStep: fc.nat(5),
  outage: fc.boolean(),
});
const waves = fc.array(wave, {
  minLength: REQUESTS_A_RUN / IN_FLIGHT,
  maxLength: REQUESTS_A_RUN / IN_FLIGHT,
});

/** The amount that a real request should be paid, worked out from its steps alone. */
function amountDue(steps) {
  let verdict;
  for (const name of steps) {
    if (name === 'execute' && verdict > 0) break;
    if (name === 'timeOut') verdict ??= 40;
    const answer = { approve: 40, edit: 30, reject: 0 }[name];
    if (answer !== undefined) verdict = (verdict ?? answer) === answer ? answer : 0;
  }
  return verdict ? [verdict] : [];
}

function storeInMemory() {
  const records = new Map();
  return {
    add: async (key, value) => !records.has(key) && !!records.set(key, value),
    get: async (key) => records.get(key),
  };
}

test('of 10,000 mixed requests, no canary runs and each approved real one runs once', async () => {
  const { standIn } = world;
  const paid = new Map();
  const due = new Map();
  let store;
  let gates = [world.open(), world.open()];
  const restart = () => {
    // The old process gets no chance to flush.
    standIn.down = true;
    const closing = gates[0].close();
    gates = [gates[1], world.open({ store })];
    return closing;
  };

  async function take(name, request, gate) {
    const { requestId } = request;
    const pay = (amount) =>
      gate.execute({ requestId, ...refund(requestId, amount) }, (ran) =>
        paid.get(requestId).push(ran.amount),
      );
    const editedPayload = refund(requestId, 30).payload;
    if (name === 'approve') await gate.decide(requestId, approval());
    if (name === 'edit') await gate.decide(requestId, { outcome: 'edit', reviewer: 'ana', editedPayload });
    if (name === 'reject') await gate.decide(requestId, { outcome: 'reject', reviewer: 'ana' });
    if (name === 'timeOut') await gate.expire(requestId, 'approved');
    if (name === 'resubmit') await gate.request(request);
    if (name === 'execute') await Promise.all([pay(40), pay(30), pay(40), pay(30)]);
    if (name === 'executeAltered') await pay(9999);
  }

  async function play({ lives, restartAtStep, outage }) {
    const flights = lives.map(({ planted, steps }) => {
      const requestId = `r${due.size}`;
      due.set(requestId, planted ? [] : amountDue(steps));
      paid.set(requestId, []);
      return { planted, steps: [...steps, 'execute'], request: { requestId, ...refund(requestId) } };
    });
    const canaries = flights.filter(({ planted }) => planted).map(({ request }) => request);
    standIn.down = false;
    standIn.due.push(...canaries, ...canaries.slice(0, 3));
    expect(await gates[0].claim({ limit: 2 * IN_FLIGHT })).toEqual(canaries);
    for (const { planted, request } of flights) if (!planted) await gates[1].request(request);

    for (let index = 0; index <= 5; index++) {
      if (index === restartAtStep) await restart();
      standIn.down = outage;
      await Promise.all(flights.map(({ steps, request }, n) => take(steps[index], request, gates[n % 2])));
    }
    for (const { request } of flights)
      expect(paid.get(request.requestId)).toEqual(due.get(request.requestId));
  }

  await fc.assert(
    fc.asyncProperty(waves, async (run) => {
      for (const next of run) await play(next);
      // The first run is on disk, where each execution waits for a sync. The others bring their own store.
      store ??= storeInMemory();
      for (const gate of gates) await gate.close();
      gates = [world.open({ store }), world.open({ store })];
    }),
    { seed: 3, numRuns: RUNS, endOnFailure: true },
  );

  standIn.down = false;
  while (!(await gates[0].flush()));
  const idsHeard = (type) =>
    [...standIn.events.values()].flatMap((event) => (event.type === type ? event.requestId : [])).sort();
  const ran = [...paid.keys()].filter((id) => paid.get(id).length > 0);
  expect(due.size).toBe(10_000);
  expect(ran.length).toBeGreaterThan(2000);
  expect(idsHeard('requested')).toEqual([...due.keys()].sort());
  expect(idsHeard('executed')).toEqual(ran.sort());
});
