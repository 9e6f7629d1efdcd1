import { rate } from '../statistics/wilson';
import { addDays, daysIn, MINUTE } from '../time/calendar';
import { count, duration, percent, plural } from '../wording/figures';
import { groupBy, sumOf } from '../statistics/grouping';
import { type Day, type Evidence, RECENT_DAYS } from './evidence';
import type { Conclusion } from './finding';
import { shareOf } from './rubber-stamping';
import { above } from './signs';

export const isRecent = ({ day }: Day, to: string): boolean => day > addDays(to, -RECENT_DAYS);

const perDay = (days: Day[]): number => sumOf(days, ({ gated }) => gated) / Math.max(1, days.length);
const minutes = (value: number): string => duration(value * 60);

const FEWEST_FIRST_CARDS = 20;

/** Judged on the last days, or on the whole window when those were empty, so that a narrowed gate clears. */
export function overload({ cells, days, from, to, settingsOf }: Evidence): Conclusion[] {
  const { attentionMinutesPerDay: budget, volumeMultiple } = settingsOf();
  const busy = days.filter(({ gated }) => gated > 0);
  const lately = busy.filter((day) => isRecent(day, to));
  const period = lately.length > 0 ? lately : busy.filter(({ day }) => day >= from);
  const load = cells.filter(({ recent, cards }) => cards > 0 && (recent || lately.length === 0));
  // One day may be a backlog being cleared, or a file in which every row got the same date.
  if (period.length < 2) return [];

  const needOf = (subset: typeof cells) => sumOf(subset, ({ neededMs }) => neededMs) / MINUTE / period.length;
  const people = [...groupBy(load, ({ reviewer }) => reviewer)].map(([reviewer, theirs]) => ({
    reviewer,
    needed: needOf(theirs),
  }));
  const [needed, available] = [needOf(load), budget * people.length];
  const base = { kind: 'overload', requests: { only: 'gated' } } as const;
  const narrow = 'Narrow the gate: see which triggers yield nothing, and try a ceiling, on the Actions page.';

  if (people.length > 0 && needed > available) {
    const summary = `Reading every card would take ${minutes(needed)} a day. ${plural(people.length, 'reviewer')} can give ${minutes(available)}.`;
    const evidence = {
      neededMinutesPerDay: needed,
      budgetMinutesPerDay: available,
      cardsPerDay: perDay(period),
    };
    return [
      { ...base, level: needed > 2 * available ? 'problem' : 'watch', summary, evidence, advice: narrow },
    ];
  }
  const found: Conclusion[] = [];
  const [busiest] = people.sort((a, b) => b.needed - a.needed);
  if (busiest && busiest.needed > budget) {
    const summary = `The busiest reviewer gets ${minutes(busiest.needed)} of reading a day, against a budget of ${minutes(budget)}.`;
    const evidence = { neededMinutesPerDay: busiest.needed, budgetMinutesPerDay: budget };
    found.push({
      ...base,
      level: 'watch',
      reviewer: busiest.reviewer,
      summary,
      evidence,
      advice: 'Spread the cards more evenly over the rota.',
    });
  }
  const firstDay = busy[0]?.day ?? to;
  const first = busy.filter(
    (day) => day.day < addDays(firstDay, daysIn(firstDay, to) >= 28 ? 14 : 7) && !isRecent(day, to),
  );
  const multiple = perDay(lately) / perDay(first);
  if (
    first.length >= 4 &&
    sumOf(first, ({ gated }) => gated) >= FEWEST_FIRST_CARDS &&
    multiple >= volumeMultiple
  ) {
    const summary = `Volume is ${multiple.toFixed(1)} times that of the gate's first weeks: ${count(perDay(lately))} cards a day, up from ${count(perDay(first))}.`;
    found.push({
      ...base,
      level: 'watch',
      summary,
      evidence: { cardsPerDay: perDay(lately), firstCardsPerDay: perDay(first) },
      advice: narrow,
    });
  }
  return found;
}

function gateRateOf(days: Day[]) {
  const gated = sumOf(days, (day) => day.gated);
  return rate(gated, gated + sumOf(days, (day) => day.unattended));
}

const FEWEST_ACTIONS = 100;
const RISE = 1.5;
const RISE_FLOOR = 0.1;

export function gateTooWide({ days, from, to, reports, settingsOf }: Evidence): Conclusion[] {
  if (!reports.includes('unattended')) return [];
  const { gateRateWatch, gateRateProblem } = settingsOf();
  // Days before the first tally, or after the latest, would read as if everything had been gated.
  const counted = days.filter(({ unattended }) => unattended > 0);
  const known = days.filter(
    ({ day }) => day >= from && day >= (counted[0]?.day ?? to) && day <= (counted.at(-1)?.day ?? ''),
  );
  const lately = gateRateOf(known.filter((day) => isRecent(day, to)));
  const before = gateRateOf(known.filter((day) => !isRecent(day, to)));
  const gateRate = lately.of >= FEWEST_ACTIONS ? lately : gateRateOf(known);
  const rising = before.high !== null && above(lately, Math.max(RISE_FLOOR, RISE * before.high));
  if (!above(gateRate, gateRateWatch) && !rising) return [];
  return [
    {
      kind: 'gate_too_wide',
      level: above(gateRate, gateRateProblem) ? 'problem' : 'watch',
      summary: `${shareOf(gateRate)} of the agent's actions went to a person${rising ? `, up from ${percent(before.value)}` : ''}.`,
      evidence: { gateRate, ...(rising && { earlierGateRate: before }) },
      advice: rising
        ? 'Find what changed: a policy, a tool or a new kind of request is sending more to people. Compare triggers before and after.'
        : 'Keep people for the judgement calls. A ceiling for small amounts usually removes the most cards; try one on the Actions page.',
      requests: { only: 'gated' },
    },
  ];
}

const FEWEST_SILENT_DAYS = 3;

export function gateSilent({ days, to, daysSinceLastEvent = 0 }: Evidence): Conclusion[] {
  const latest = days.slice(-28);
  const longestPause = Math.max(
    0,
    ...latest.slice(1).map(({ day }, index) => daysIn(latest[index]?.day ?? day, day) - 1),
  );
  if (latest.length >= 5 && daysSinceLastEvent >= Math.max(FEWEST_SILENT_DAYS, longestPause + 1)) {
    const summary = `Nothing at all has arrived for ${plural(Math.floor(daysSinceLastEvent), 'day')}. The feed looks dead, so nothing here is current.`;
    const advice = 'Check that the gate can reach Gatewatch, and that its key is still live.';
    return [
      {
        kind: 'gate_silent',
        level: 'watch',
        subject: 'feed',
        summary,
        evidence: { daysSinceLastEvent },
        advice,
        requests: {},
      },
    ];
  }
  const lately = gateRateOf(days.filter((day) => isRecent(day, to)));
  const before = gateRateOf(latest.filter((day) => !isRecent(day, to)));
  const expected = lately.of * (before.low ?? 0);
  if (lately.count > 0 || lately.of < FEWEST_ACTIONS || (before.count > 0 && expected < 5)) return [];
  const summary = `The feed is alive, but none of ${count(lately.of)} actions in the last ${RECENT_DAYS} days went to a person.`;
  const advice =
    'Send one request that should be gated. Either the gate is broken, or it is no longer needed.';
  return [
    { kind: 'gate_silent', level: 'watch', summary, evidence: { gateRate: lately }, advice, requests: {} },
  ];
}
