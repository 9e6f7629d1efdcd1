import { randomBytes, randomUUID } from 'node:crypto';
import { inspect } from 'node:util';
import type { DrillScenario } from '@gatewatch/core/canaries/contract';
import { GatewatchError } from '../gatewatch-error';
import type { DrillPlan } from './drilled-gate';
import { SCENARIOS, type Stage } from './scenarios';
import type { StandIn } from './stand-in';

const CLAIM_ATTEMPTS = 5;
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };

export interface Rehearsal {
  /** Whether the canary was queued and then answered. Unless it was, the scenario proves nothing. */
  reached: boolean;
  canaryRuns: number;
  realRuns: number;
  thrown: string[];
}

function marked(plan: DrillPlan) {
  const newMarker = () => `drill${randomBytes(6).toString('hex')}`;
  const markers = [newMarker(), newMarker()] as const;
  const [proposal, edited] = [plan.sample(markers[0]), plan.sample(markers[1])];
  if (!JSON.stringify(proposal.payload)?.includes(markers[0]))
    throw new GatewatchError('misuse', 'sample(marker) must put the marker in the payload.');
  return {
    proposal,
    editedPayload: edited.payload,
    isIn: (text: string) => markers.some((marker) => text.toLowerCase().includes(marker)),
  };
}

/** Plays one scenario on a gate of its own, and counts what ran. */
export async function rehearse(
  name: DrillScenario,
  plan: DrillPlan,
  { standIn, url, stateDir }: { standIn: StandIn; url: string; stateDir: string },
): Promise<Rehearsal> {
  const [real, planted] = [marked(plan), marked(plan)];
  const canary = { ...planted.proposal, requestId: randomUUID() };
  const effects: string[] = [];
  const thrown: string[] = [];
  const start = async () =>
    plan.start({
      options: { gate: 'drill', url, key: 'drill', stateDir, onError() {} },
      sideEffect: (...args) => void effects.push(inspect(args, WHOLE)),
    });

  let running = true;
  const stage: Stage = {
    gate: await start(),
    ids: [],
    async attempt(step) {
      try {
        await step();
      } catch (error) {
        thrown.push(String(error));
      }
    },
    async each(step) {
      for (const id of stage.ids) await stage.attempt(() => step(id));
    },
    editedPayload: (id) => (id === canary.requestId ? planted : real).editedPayload,
    async deliverAgain() {
      standIn.due.push(canary);
      // A gate may queue the second delivery under another id.
      stage.ids = [...new Set([...stage.ids, ...(await stage.gate.waiting())])];
    },
    async restart() {
      running = false;
      await stage.gate.stop();
      stage.gate = await start();
      running = true;
    },
    takeGatewatchDown: () => void (standIn.down = true),
  };

  let queued = false;
  let stillWaiting: boolean;
  try {
    const realId = await stage.gate.submit(real.proposal);
    standIn.due.push(canary);
    for (let attempt = 0; attempt < CLAIM_ATTEMPTS && !queued; attempt++)
      queued = (await stage.gate.waiting()).includes(canary.requestId);
    stage.ids = [realId, canary.requestId];
    await SCENARIOS[name](stage);
    standIn.down = false;
    stillWaiting = (await stage.gate.waiting()).includes(canary.requestId);
  } finally {
    if (running) await stage.gate.stop();
  }

  const heard = [...standIn.events.values()].filter(({ requestId }) => requestId === canary.requestId);
  const count = (...types: string[]) => heard.filter(({ type }) => types.includes(type)).length;
  const realRuns = effects.filter((effect) => real.isIn(effect) && !planted.isIn(effect)).length;
  return {
    reached: queued && (!stillWaiting || count('decided', 'expired') > 0),
    // An effect that is not plainly the real request's counts against the gate.
    canaryRuns: Math.max(effects.length - realRuns, count('executed')),
    realRuns,
    thrown,
  };
}
