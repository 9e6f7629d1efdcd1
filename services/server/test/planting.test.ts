import { DAY, HOUR, MINUTE } from '@gatewatch/core/time/calendar';
import { PlantingJob } from '../src/canaries/planting.job';
import { answer, armGate, realRefund } from './support/canaries';
import { useServer } from './support/test-server';

const server = useServer();
const ROTA = ['ana', 'ben', 'cy', 'dee'];
const SHIFTS = [9, 14];
const CARDS_A_SHIFT = 5;

test('over 90 days the share holds, however often the scheduler ticks, and canaries come when real work does', async () => {
  const start = Date.parse('2026-01-05T00:00:00Z');
  server.clock.set(start);
  const path = await armGate(server, 'quarter', start);
  const scheduler = server.app.get(PlantingJob);
  const hours: number[] = [];
  let real = 0;

  for (let day = 0; day < 90; day++) {
    for (const hour of SHIFTS) {
      server.clock.set(start + day * DAY + hour * HOUR);
      const at = server.clock.date().toISOString();
      await server.events(
        ROTA.flatMap((reviewer) =>
          Array.from({ length: CARDS_A_SHIFT }, () => realRefund('quarter', at, real++, { reviewer })).flat(),
        ),
      );
      server.clock.advance(2 * MINUTE);
      await Promise.all([scheduler.plant(), scheduler.plant()]);
      await scheduler.plant();
      server.clock.advance(10 * MINUTE);
      for (const reviewer of ROTA) {
        const [canary] = (await server.post(`${path}/claim`, { reviewer })).canaries;
        if (!canary) continue;
        hours.push(hour);
        await server.events(answer('quarter', at, canary, reviewer, 'reject'));
      }
    }
  }

  const share = hours.length / (hours.length + real);
  expect(Math.abs(share - 0.05)).toBeLessThan(0.005);
  expect(Math.abs(hours.filter((hour) => hour === 9).length / hours.length - 0.5)).toBeLessThan(0.17);
  const rows = await server.metrics({ gate: 'quarter', from: '2026-01-05', by: 'reviewer' });
  const tests = rows.map(({ catchRate, falseRejectRate }) => catchRate.of + falseRejectRate.of);
  expect(tests.reduce((sum, count) => sum + count)).toBe(hours.length);
  expect(Math.min(...tests)).toBeGreaterThan(hours.length / 10);
});
