// Fills the server at GATEWATCH_URL with the demo's simulated gates, over HTTP alone.
import { LIMITS } from '@gatewatch/core/events/limits';
import { DAY, utcDate } from '@gatewatch/core/time/calendar';
import { seedExperiments } from '../experiments/seed-experiments';
import { simulateGate } from '../simulator/gate';
import { INBOX, NARROWED_DAYS_AGO, RECOVERING, SCENARIOS } from './scenarios';

const { GATEWATCH_URL, GATEWATCH_KEY } = process.env;

async function post(path: string, body?: unknown): Promise<unknown> {
  const headers = { authorization: `Bearer ${GATEWATCH_KEY}` };
  const response = await fetch(new URL(path, GATEWATCH_URL), {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.status === 204 ? undefined : response.json();
}

const now = Date.now();

for (const scenario of SCENARIOS) {
  const events = [...simulateGate(scenario, now)].flat();
  for (let start = 0; start < events.length; start += LIMITS.itemsPerCall) {
    await post('/v1/events', events.slice(start, start + LIMITS.itemsPerCall));
  }
  await post(`/v1/gates/${scenario.gate}/canaries/notice`, {
    text: 'About one request in twenty is a test. Nothing that you approve in a test is carried out, and you are told right afterwards.',
  });
}
await post(`/v1/gates/${RECOVERING.gate}/notes`, {
  date: utcDate(now - NARROWED_DAYS_AGO * DAY),
  text: 'Refunds under a ceiling now run unattended.',
});
await post(`/v1/gates/${INBOX.gate}/canaries/templates/starters`);
await seedExperiments(post, now);
