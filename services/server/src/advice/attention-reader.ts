import type { Attention, Load, Slice } from '@gatewatch/core/advice/api';
import { sumOf } from '@gatewatch/core/statistics/grouping';
import type { Sums } from '@gatewatch/core/metrics/sums';
import { rate } from '@gatewatch/core/statistics/wilson';
import { MINUTE } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import type { Scope } from '../analytics/scope';
import { sittingsIn } from '../findings/sittings';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

/** Where each band of places in a sitting starts. */
const PLACES = [1, 6, 11, 21, 41];

interface SliceRow extends Pick<Slice, 'decisions' | 'medianReadSeconds'> {
  by: 'position' | 'hour';
  start: number;
  caught: number;
  missed: number;
}

function sliceOf({ by, start, decisions, medianReadSeconds, caught, missed }: SliceRow): Slice {
  const next = PLACES.find((place) => place > start);
  const label =
    by === 'hour'
      ? `${String(start).padStart(2, '0')}:00`
      : next
        ? `${start} to ${next - 1}`
        : `${start} and on`;
  return { label, decisions, medianReadSeconds, catchRate: rate(caught, caught + missed) };
}

function loadOf(parts: Sums[], days: number, budgetMinutesPerDay: number): Load {
  const perDay = (measure: keyof Sums) => sumOf(parts, (sums) => sums[measure]) / Math.max(1, days);
  const timedCards = rate(
    sumOf(parts, (sums) => sums.timedCards),
    sumOf(parts, (sums) => sums.cards),
  );
  return {
    cardsPerDay: perDay('cards'),
    neededMinutesPerDay: perDay('neededMs') / MINUTE,
    budgetMinutesPerDay,
    spentMinutesPerDay: timedCards.count === 0 ? null : perDay('spentMs') / MINUTE,
    timedCards,
  };
}

@Injectable()
export class AttentionReader {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly metrics: MetricsReader,
    private readonly settings: SettingsStore,
  ) {}

  async read(gate: string, scope: Scope): Promise<Attention> {
    const [byDay, byPerson, settingsOf] = await Promise.all([
      this.metrics.sums(scope, ['day']),
      this.metrics.sums(scope, ['reviewer']),
      this.settings.snapshot(),
    ]);
    const days = byDay.filter(({ sums }) => sums.cards > 0);
    const people = byPerson
      .filter(({ sums }) => sums.cards > 0)
      .sort((a, b) => b.sums.neededMs - a.sums.neededMs);
    const budget = settingsOf(gate)().attentionMinutesPerDay;
    const decided = days.map(({ group, sums }) => ({
      gate,
      day: group.day as string,
      decisions: sums.decisions,
    }));
    const { sittings, parameters } = sittingsIn(scope, decided, settingsOf);
    const slices =
      days.length === 0
        ? []
        : await this.clickHouse.query<SliceRow>(sql('advice/slices', { sittings }), {
            ...parameters,
            places: PLACES,
          });
    const [busiest] = people;
    return {
      days: days.length,
      reviewers: people.length,
      rota: loadOf(
        days.map(({ sums }) => sums),
        days.length,
        budget * people.length,
      ),
      busiest: busiest
        ? { reviewer: busiest.group.reviewer as string, ...loadOf([busiest.sums], days.length, budget) }
        : null,
      byPosition: slices.filter(({ by }) => by === 'position').map(sliceOf),
      byHour: slices.filter(({ by }) => by === 'hour').map(sliceOf),
    };
  }
}
