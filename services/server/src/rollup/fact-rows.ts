import type { Entry, History } from '@gatewatch/core/events/operations';
import type { Folded } from '@gatewatch/core/fold/facts';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { localTime } from '@gatewatch/core/time/calendar';
import { askingOf, type SearchKey } from './search-key';

export type FoldedHistory = History & Folded;

export interface FactRow {
  utcDay: string;
  [column: string]: unknown;
}

/** Stands for a piece of text in ClickHouse, which holds none. */
export const textKey = (text: string): string => sha256Hex(text).slice(0, 16);

const utcDayOf = (time: number): string => localTime(time, 'UTC').date;

/** ClickHouse reads a bare number in a DateTime64(3) column by its length; a decimal string is always seconds. */
export const timestamp = (time: number): string => (time / 1000).toFixed(3);

/** Every day on which an earlier fold of this request may have placed it, had it seen only the first entries. */
function formerDays(entries: Entry[], utcDay: string): Set<string> {
  const days = new Set<string>();
  let earliest = Infinity;
  for (const { body } of entries) {
    const time = Date.parse(body.at);
    if (time < earliest || body.type === 'requested') days.add(utcDayOf(time));
    earliest = Math.min(earliest, time);
  }
  days.delete(utcDay);
  return days;
}

/** A request's rows, and tombstones wherever a late event has moved it from. */
export function factRows(
  folded: FoldedHistory,
  version: number,
  keys: Map<string, number>,
  searchKey: SearchKey,
): FactRow[] {
  const { gate, requestId, entries, request, reviews } = folded;
  const utcDay = utcDayOf(request.at);
  const firstSlot = requestId === '' ? (entries[0]?.position ?? 0) : 0;
  const { asking } = askingOf(folded, searchKey);
  const rows = reviews.map(({ counts, ...review }, index): FactRow => {
    const placed = {
      gate,
      utcDay,
      requestId,
      slot: firstSlot + index,
      version,
      lead: index === 0,
      at: timestamp(request.at),
      asking: asking && BigInt(`0x${asking}`).toString(),
      reviewer: review.reviewer === undefined ? undefined : keys.get(review.reviewer),
      editedFields: review.editedFields?.map(textKey),
      unverified: review.unverified?.map(textKey),
      decidedAt: review.decidedAt === undefined ? undefined : timestamp(review.decidedAt),
    };
    return Object.assign({}, request, review, counts, placed);
  });
  for (const formerDay of formerDays(entries, utcDay)) {
    reviews.forEach((_, slot) =>
      rows.push({ gate, utcDay: formerDay, requestId, slot, version, deleted: 1 }),
    );
  }
  return rows;
}
