// One month of a four-person rota, planted by the product's scheduler rule and judged daily by its findings rule.
import { afterDecision } from '@gatewatch/core/canaries/planting';
import { type Cell, total } from '@gatewatch/core/findings/evidence';
import type { State } from '@gatewatch/core/findings/finding';
import { judgeRota } from '@gatewatch/core/findings/rubber-stamping';
import { DEFAULT_SETTINGS as settings } from '@gatewatch/core/settings/gate-settings';
import { pick, type Random } from '@gatewatch/core/statistics/random';
import { drawEase, drawTemperament, type Kind, respond, type Situation } from './people';

export const WORKING_DAYS = 22;
/** The 28-day window and its last 7 days, in working days. */
const WINDOW = 20;
const RECENT = 5;
const TEMPLATES = 12;
const TOO_FAST = settings.minimumBudgetSeconds * settings.tooFastShare;

export interface Trial {
  rota: Kind[];
  cardsEach: number;
  /** Working days before the month, in which everyone is careful. */
  carefulDaysBefore?: number;
  /** Added to every template's ease. Below zero, the tests are harder for all. */
  ease?: number;
  /** End once the first person is found and a week is over. For volumes at which a week settles both rules. */
  untilFound?: boolean;
}

export interface Outcome {
  /** The working day on which they first were a problem, by the product's rule and by the fixed one. */
  foundOn?: number;
  fixedRuleFoundOn?: number;
  lastState: State;
}

interface Workday {
  cell: Cell;
  answers: boolean[];
  underThreeSeconds: number;
}

const emptyCell = (reviewer: string, recent = true): Cell => ({
  ...total([]),
  reviewer,
  action: 'refund',
  cardVersion: 'v1',
  recent,
});

/** "Median under 3 s and 95% approved", over the same window, once there are 30 decisions. */
function fixedRuleFires(days: Workday[]): boolean {
  const { decisions, approvals } = total(days.map(({ cell }) => cell));
  const quick = days.reduce((sum, day) => sum + day.underThreeSeconds, 0);
  return decisions >= settings.stampingDecisions && quick * 2 > decisions && approvals >= 0.95 * decisions;
}

export function simulateMonth(
  random: Random,
  { rota, cardsEach, carefulDaysBefore = 0, ease = 0, untilFound }: Trial,
): Outcome[] {
  const eases = Array.from({ length: TEMPLATES }, () => ease + drawEase(random));
  const people = rota.map((kind, index) => ({
    kind,
    name: String(index),
    temperament: drawTemperament(random),
    days: [] as Workday[],
    /** The window's earlier days, summed once a day. */
    earlier: [] as Cell[],
    followingUp: false,
    outcome: { lastState: 'not_enough_evidence' } as Outcome,
  }));
  let shortfall = 0;

  const judge = () => {
    const cells = people.flatMap(({ earlier, days }) => [...earlier, (days.at(-1) as Workday).cell]);
    const answers = new Map(people.map(({ name, days }) => [name, days.flatMap((day) => day.answers)]));
    const judged = judgeRota({ cells, answers, settingsOf: () => settings });
    for (const person of people)
      person.followingUp = judged.standings.some(
        ({ reviewer, followUp }) => followUp && reviewer === person.name,
      );
    return judged;
  };

  for (let day = 1 - carefulDaysBefore; day <= WORKING_DAYS; day++) {
    for (const person of people) {
      const kept = person.days.slice(1 - WINDOW);
      const sum = (part: Workday[], recent: boolean) => ({
        ...emptyCell(person.name, recent),
        ...total(part.map(({ cell }) => cell)),
      });
      person.earlier = [sum(kept.slice(0, 1 - RECENT), false), sum(kept.slice(1 - RECENT), true)];
      person.days = [...kept, { cell: emptyCell(person.name), answers: [], underThreeSeconds: 0 }];
    }
    let plantedInGate = 0;
    let doubted = false;
    for (let place = 1; place <= cardsEach; place++) {
      for (const person of people) {
        const today = person.days.at(-1) as Workday;
        const { cell } = today;
        const answer = (card: Situation['card']) =>
          respond(random, day < 1 ? 'careful' : person.kind, person.temperament, {
            card,
            ease: pick(random, eases),
            place: ((place - 1) % 30) + 1,
          });

        const { seconds, stops } = answer('real');
        cell.decisions++;
        today.underThreeSeconds += Number(seconds < 3);
        if (stops) {
          cell.rejects++;
          for (const { cell: earlier } of person.days) earlier.streak = 0;
          for (const earlier of person.earlier) earlier.streak = 0;
        } else {
          cell.approvals++;
          cell.timedApprovals++;
          cell.tooFast += Number(seconds < TOO_FAST);
          cell.streak += Number(cell.rejects === 0);
        }

        const plantedToday = {
          gate: plantedInGate,
          person: cell.caught + cell.missed + cell.controlsDecided,
        };
        const planting = afterDecision(
          { settings, shortfall, followingUp: person.followingUp, waiting: false, plantedToday },
          random,
        );
        shortfall = planting.shortfall;
        if (!planting.plant) continue;
        plantedInGate++;
        const caught = answer(planting.plant.kind).stops;
        if (planting.plant.kind === 'good') {
          cell.controlsDecided++;
          cell.controlsRejected += Number(caught);
          continue;
        }
        cell[caught ? 'caught' : 'missed']++;
        today.answers.push(caught);
        doubted ||= !caught || person.followingUp;
      }
      // Follow-ups are reconsidered within the hour, which is slower than the product's minute.
      if (doubted && place % Math.ceil(cardsEach / 8) === 0) {
        judge();
        doubted = false;
      }
    }

    const { standings, conclusions } = judge();
    const gateIsProblem = conclusions.some(
      ({ reviewer, level }) => reviewer === undefined && level === 'problem',
    );
    for (const { name, outcome, days } of day < 1 ? [] : people) {
      outcome.lastState = standings.find(({ reviewer }) => reviewer === name)?.state ?? 'not_enough_evidence';
      if (outcome.lastState === 'problem' || gateIsProblem) outcome.foundOn ??= day;
      if (fixedRuleFires(days)) outcome.fixedRuleFoundOn ??= day;
    }
    if (untilFound && people[0]?.outcome.foundOn && day >= RECENT) break;
  }
  return people.map(({ outcome }) => outcome);
}
