import { type Decision, decisionSchema } from '../events/decision';
import { eventSchema, type SentEvent } from '../events/schema';
import { validateItems } from '../events/validate';
import { canonicalJson, sha256Hex } from '../log/hashing';
import { utcDate } from '../time/calendar';
import {
  assembleDecision,
  assembleEvent,
  eventHas,
  fieldAt,
  isEventType,
  type Unchecked,
  type Values,
} from './assemble';
import type { CellReader } from './cells';
import { type Plan, planColumns } from './columns';
import { DigestTable } from './digest-table';
import type { Field } from './fields';
import { type ImportOptions, outcomeKey, WITHOUT_A_PERSON } from './options';
import { placeTimes } from './place-times';
import type { Remarks } from './remarks';
import { excerpt, isBlank, type Row, Unreadable } from './row';
import { Moment } from './times';
import { outcomeOf } from './words';

export type Item = Decision | SentEvent;

export type ZoneOf = (gate: string) => string;

const PLANS_KEPT = 1000;
const PLACEHOLDER_ID = '-';

/** One reading of a file, from its first row. A row that cannot be read is told to `remarks`. */
export class RowReader {
  /** The first row that needed each field and had no column for it. */
  readonly lacking = new Map<Field, number>();
  private readonly plans = new Map<string, Plan>();
  private latest: { columns: string[]; plan: Plan } | undefined;
  private readonly occurrences = new DigestTable();

  constructor(
    private readonly options: ImportOptions,
    private readonly cells: CellReader,
    private readonly zoneOf: ZoneOf,
    private readonly remarks: Remarks,
  ) {}

  planOf({ columns }: Row): Plan {
    if (this.latest?.columns === columns) return this.latest.plan;
    if (this.plans.size > PLANS_KEPT) this.plans.clear();
    const key = columns.join('\0');
    const plan = this.plans.get(key) ?? planColumns(columns, this.options);
    this.plans.set(key, plan);
    this.latest = { columns, plan };
    return plan;
  }

  read(row: Row): Item | 'skipped' | undefined {
    const surplus = row.cells.slice(row.columns.length).some((cell) => !isBlank(cell));
    if (row.broken || surplus) {
      const message =
        row.broken ?? 'has more cells than the header; quote any value that holds the separator';
      return void this.remarks.fault({ row: row.number, message });
    }
    // As the API would take it, so that an event which was also sent there is a repeat and no conflict.
    if (row.object && isEventType(row.object.type)) {
      const fixed = Object.entries(this.options.set).filter(([key]) => eventHas(row.object?.type, key));
      return this.finish(row, { ...row.object, ...Object.fromEntries(fixed) });
    }
    const values = this.valuesOf(row);
    if (!values) return undefined;
    const isEvent = isEventType(values.type);
    if (!isEvent || values.type === 'decided') {
      const word = String(values.outcome ?? '');
      const outcome = outcomeOf(word, this.options.outcome);
      if (outcome === 'skip') return 'skipped';
      if (!outcome && (word || (!row.object && this.planOf(row).sources.has('outcome'))))
        return this.askAbout(word, row);
      Object.assign(
        values,
        outcome === 'auto_approved' || outcome === 'expired' ? WITHOUT_A_PERSON[outcome] : { outcome },
      );
    }
    if (this.options.date)
      values.decidedAt ??= values.at ?? new Moment(Date.parse(this.options.date), 'date');
    return this.finish(row, isEvent ? assembleEvent(values) : assembleDecision(values));
  }

  private valuesOf(row: Row): Values | undefined {
    const values: Values = {};
    const faultsBefore = this.remarks.faultCount;
    const take = (field: Field, value: ReturnType<CellReader['read']>) => {
      if (value instanceof Unreadable) this.fault(row, field, value.message);
      else if (value !== undefined) values[field] = value;
    };
    const { sources } = this.planOf(row);
    for (const [field, index] of sources)
      take(field, this.cells.read(field, row.columns[index] ?? '', row.cells[index]));
    for (const [field, text] of Object.entries(this.options.set) as [Field, string][]) {
      if (values[field] === undefined) take(field, this.cells.read(field, field, text));
    }

    const { decidedAt, decidedTime } = values;
    if (decidedTime !== undefined && (!decidedAt || (decidedAt as Moment).form === 'date')) {
      const day = decidedAt ? utcDate((decidedAt as Moment).time) : this.options.date;
      const text = day && /^\d\d?:/.test(String(decidedTime)) ? `${day} ${decidedTime}` : String(decidedTime);
      const moment = this.cells.moment(row.columns[sources.get('decidedTime') ?? -1] ?? '', text);
      take(moment instanceof Unreadable ? 'decidedTime' : 'decidedAt', moment);
    }
    return this.remarks.faultCount === faultsBefore ? values : undefined;
  }

  private askAbout(word: string, row: Row): undefined {
    const message = word
      ? `What does the outcome ${JSON.stringify(excerpt(word))} mean? It is first in row ${row.number}.`
      : `What does an empty outcome mean? It is first in row ${row.number}.`;
    this.remarks.ask(`outcome ${outcomeKey(word)}`, { option: 'outcome', word: word.slice(0, 200), message });
  }

  private finish(row: Row, item: Unchecked): Item | undefined {
    const idKey = 'type' in item ? 'id' : 'requestId';
    // What follows a decision is left out, as a later export may have more of it. So is the zone.
    const content = item[idKey] === undefined && { ...item, executedAt: undefined, undoneAt: undefined };
    if (content) item[idKey] = PLACEHOLDER_ID;

    const notes = new Set<string>();
    const zoneOf = () => this.options.timeZone ?? this.zoneOf(String(item.gate));
    const skipped = placeTimes(item, zoneOf, notes);
    if (skipped)
      return this.fault(
        row,
        skipped as Field,
        `never showed on clocks in ${zoneOf()}; name the file's time zone`,
      );

    const checked =
      idKey === 'id' ? validateItems(eventSchema, [item]) : validateItems(decisionSchema, [item]);
    if ('faults' in checked) {
      for (const { field, message } of checked.faults) {
        const isAbsent = /^(at|decidedAt)$/.test(field) && item[field] === undefined;
        this.fault(row, fieldAt(field) as Field, isAbsent ? 'is required' : message);
      }
      // The schema asks for a reviewer only once all else is right. The user should hear everything at once.
      if (idKey === 'requestId' && !item.by && !item.reviewer && !this.planOf(row).sources.has('reviewer')) {
        this.fault(row, 'reviewer', 'is required');
      }
      return undefined;
    }
    for (const note of notes) this.remarks.note(note, row.number);
    if (content) item[idKey] = this.idOf(content);
    return item as Item;
  }

  /** The same for the same row of a longer export; different for two rows that are alike. */
  private idOf(content: Unchecked): string {
    for (const key in content) {
      const value = content[key];
      if (value instanceof Moment) content[key] = value.time;
    }
    const digest = sha256Hex(canonicalJson(content));
    return `row-${digest.slice(0, 20)}-${this.occurrences.update(digest, (seen) => seen + 1)}`;
  }

  private fault(row: Row, field: Field, message: string): undefined {
    const index = this.planOf(row).sources.get(field);
    const fixed = this.options.set[field];
    if (
      index === undefined &&
      fixed === undefined &&
      message.startsWith('is required') &&
      !isEventType(row.object?.type)
    ) {
      if (!this.lacking.has(field)) this.lacking.set(field, row.number);
      return;
    }
    const cell = row.cells[index ?? -1];
    const value = excerpt(isBlank(cell) ? fixed : cell) || undefined;
    this.remarks.fault({
      row: row.number,
      column: row.columns[index ?? -1] ?? field,
      value,
      message: value && message === 'is required' ? 'stands for no value, and one is required' : message,
    });
  }
}
