import { seededRandom } from '@gatewatch/core/statistics/random';
import { type Outcome, simulateMonth, type Trial } from '@gatewatch/seeds/simulator/detection';
import type { Kind } from '@gatewatch/seeds/simulator/people';
import { type Benchmark, percentile, report } from './support/report';

const MONTHS = 1000;
/** 28 cards a day, and 5,312 a week, over four people. */
const VOLUMES = [7, 265];

const amongCareful = (kind: Kind): Kind[] => [kind, 'careful', 'careful', 'careful'];

const CASES: Record<string, Omit<Trial, 'cardsEach'>> = {
  'careful, first month': { rota: amongCareful('careful') },
  'careful, later month': { rota: amongCareful('careful'), carefulDaysBefore: 20 },
  'careful, harder tests': { rota: amongCareful('careful'), carefulDaysBefore: 20, ease: -0.7 },
  'fast and right': { rota: amongCareful('fast_and_right') },
  stamper: { rota: amongCareful('stamper') },
  'slow stamper': { rota: amongCareful('slow_stamper') },
  'slow stamper, careful until now': { rota: amongCareful('slow_stamper'), carefulDaysBefore: 20 },
  'whole rota stamps': { rota: ['stamper', 'stamper', 'stamper', 'stamper'] },
};

const benchmark: Benchmark = async ({ full }) => {
  for (const cardsEach of VOLUMES) {
    const rows = Object.entries(CASES)
      .filter(([, trial]) => full || !trial.carefulDaysBefore)
      .map(([name, trial], index) => {
        const random = seededRandom(1000 * cardsEach + index);
        const untilFound = cardsEach > 100 && trial.rota[0]?.endsWith('stamper');
        const outcomes: Outcome[] = [];
        while (outcomes.length < MONTHS) {
          outcomes.push(
            ...simulateMonth(random, { ...trial, cardsEach, untilFound }).filter(
              (_, person) => trial.rota[person] === trial.rota[0],
            ),
          );
        }
        const share = (holds: (outcome: Outcome) => unknown) =>
          `${((100 * outcomes.filter(holds).length) / MONTHS).toFixed(1)}%`;
        const medianDay = (key: 'foundOn' | 'fixedRuleFoundOn') => {
          const day = percentile(
            outcomes.map((outcome) => outcome[key] ?? Infinity),
            0.5,
          );
          return day === Infinity ? '-' : day;
        };
        return {
          reviewer: name,
          'ever a problem': share(({ foundOn }) => foundOn),
          'median day': medianDay('foundOn'),
          'healthy at the end': share(({ lastState }) => lastState === 'healthy'),
          'fixed rule: flagged': share(({ fixedRuleFoundOn }) => fixedRuleFoundOn),
          'fixed rule: median day': medianDay('fixedRuleFoundOn'),
        };
      });
    report(`${MONTHS} simulated reviewer-months a row, at ${cardsEach} cards a day each, judged daily`, rows);
  }
};

export default benchmark;
