import { isByHuman } from '../events/schema';
import { canonicalJson, sha256Hex } from '../log/hashing';
import { EVENT_FIELDS } from './assemble';
import type { CellReader } from './cells';
import { Clicks, NOT_ONE_CLICK } from './clicks';
import { indexOfColumn, type Plan } from './columns';
import { DigestTable } from './digest-table';
import { bare, type Field, FIELDS } from './fields';
import { IMPORT_LIMITS, type ImportOptions } from './options';
import { Remarks } from './remarks';
import type { ColumnSummary, ImportReport } from './report';
import { excerpt, isBlank, type Row } from './row';
import { type Item, RowReader, type ZoneOf } from './row-reader';

const PREVIEW_ROWS = 5;
const MOST_GATES = 1000;
const NAMES_COMPARED = 10_000;

export const ID_TAKEN = 'is already the id of another event in this gate; give each event an id of its own';

/** Reads every row of a file, stores nothing, and reports what an import would do. */
export class FileCheck {
  readonly remarks = new Remarks();
  rows = 0;
  private readonly reader: RowReader;
  private readonly columns = new Map<string, ColumnSummary>();
  private readonly gates = new Map<string, { rows: number; first: number; last: number }>();
  private readonly outcomes: Record<string, number> = {};
  private readonly preview: Item[] = [];
  private readonly eventContents = new DigestTable();
  private readonly clicks = new Clicks();
  private readonly spellings = new Map<string, string>();
  private readonly firstSpellings = new Set<string>();
  private surveyed: Plan | undefined;
  private hasEvents = false;

  constructor(
    private readonly options: ImportOptions,
    private readonly cells: CellReader,
    zoneOf: ZoneOf,
  ) {
    this.reader = new RowReader(options, cells, zoneOf, this.remarks);
  }

  add(row: Row): Item | undefined {
    this.survey(row);
    const item = this.reader.read(row);
    if (item === 'skipped') return void this.remarks.note('Left out by outcome', row.number);
    this.rows++;
    if (!item) return undefined;
    if (this.preview.length < PREVIEW_ROWS) this.preview.push(item);
    if ('outcome' in item) {
      const outcome = isByHuman(item) ? item.outcome : `${item.outcome} by ${item.by}`;
      this.outcomes[outcome] = (this.outcomes[outcome] ?? 0) + 1;
    }
    if ('test' in item && item.test?.kind === 'good') {
      this.remarks.note(
        'Known-good controls count toward false rejects, and not as real decisions',
        row.number,
      );
    }
    this.compareSpelling('gates', item.gate, row);
    if ('reviewer' in item && item.reviewer) this.compareSpelling('reviewers', item.reviewer, row);
    this.countInGate(item, row);
    if ('batchId' in item && this.clicks.strays(item))
      this.remarks.fault({ row: row.number, column: 'batchId', value: item.batchId, message: NOT_ONE_CLICK });
    return 'type' in item && this.reusesAnId(item.id, item, row) ? undefined : item;
  }

  private survey(row: Row): void {
    const plan = this.reader.planOf(row);
    if (plan === this.surveyed && this.rows > 100) return;
    this.surveyed = plan;
    const fields = new Map([...plan.sources].map(([field, index]) => [index, field]));
    row.columns.forEach((name, index) => {
      if (!name || this.columns.size >= IMPORT_LIMITS.columns) return;
      const column = this.columns.get(name) ?? { name, field: null, example: null };
      column.field ??= fields.get(index) ?? null;
      if (!isBlank(row.cells[index])) column.example ??= excerpt(row.cells[index]);
      this.columns.set(name, column);
    });
    for (const [field, names] of plan.rivals) {
      const message = `Which column holds ${field}: ${names.map((name) => JSON.stringify(name)).join(' or ')}?`;
      this.remarks.ask(field, { option: 'map', field, message });
    }
  }

  private compareSpelling(what: string, name: string, row: Row): void {
    if (this.firstSpellings.has(name)) return;
    const key = `${what} ${bare(name)}`;
    const first = this.spellings.get(key);
    if (first === undefined && this.spellings.size < NAMES_COMPARED) {
      this.spellings.set(key, name);
      this.firstSpellings.add(name);
    }
    if (first && first !== name)
      this.remarks.note(`Names that differ only in case or punctuation are separate ${what}`, row.number);
  }

  private countInGate(item: Item, row: Row): void {
    const time = Date.parse('type' in item ? item.at : (item.requestedAt ?? item.shownAt ?? item.decidedAt));
    const gate = this.gates.get(item.gate) ?? { rows: 0, first: time, last: time };
    if (gate.rows === 0 && this.gates.size === MOST_GATES) {
      const message = `Row ${row.number} names gate number ${MOST_GATES + 1}, more than one file may. Which column holds the gate?`;
      return this.remarks.ask('gate', { option: 'map', field: 'gate', message });
    }
    this.gates.set(item.gate, {
      rows: gate.rows + 1,
      first: Math.min(gate.first, time),
      last: Math.max(gate.last, time),
    });
  }

  private reusesAnId(id: string, event: Item, row: Row): boolean {
    this.hasEvents = true;
    const content = parseInt(sha256Hex(canonicalJson(event)).slice(0, 8), 16) || 1;
    const first = this.eventContents.update(sha256Hex(`${event.gate}\n${id}`), (seen) => seen || content);
    if (first !== content)
      this.remarks.fault({ row: row.number, column: 'id', value: id, message: ID_TAKEN });
    return first !== content;
  }

  private askAboutColumns(): void {
    const columns = [...this.columns.values()];
    const names = columns.map(({ name }) => name);
    for (const [field, name] of Object.entries(this.options.map) as [Field, string][]) {
      if (name === '' || indexOfColumn(names, name) !== -1) continue;
      const message = `The file has no column ${JSON.stringify(name)}. Which holds ${field}?`;
      this.remarks.ask(field, { option: 'map', field, message });
    }
    for (const [field, row] of this.reader.lacking) {
      if (columns.some((column) => column.field === field) || !(field in FIELDS)) {
        this.remarks.fault({ row, column: field, message: 'is required; this is the first row without it' });
      } else if (field === 'decidedAt' || field === 'at') {
        const message = 'No column says when these were decided. On which day were they?';
        this.remarks.ask('decidedAt', { option: 'date', message });
      } else {
        const message = `No column gives the ${FIELDS[field].label.toLowerCase()}. Choose a column, or one value for every row.`;
        this.remarks.ask(field, { option: 'set', field, message });
      }
    }
  }

  /** Asks about the habits that the file did not show. Returns notes on those that it did. */
  private weighHabits(): string[] {
    const { dateOrder, decimals } = this.cells;
    const notes = dateOrder.inferred
      ? [`Dates are read ${dateOrder.way}, as others in the file can only be.`]
      : [];
    if (dateOrder.undecided) {
      const message = `Does the date "${dateOrder.undecided}" give the day or the month first?`;
      this.remarks.ask('dateOrder', { option: 'dateOrder', message });
    }
    for (const [column, { inferred, way, undecided }] of decimals) {
      if (inferred)
        notes.push(`Column "${column}" is read with a decimal ${way}, as its other numbers have one.`);
      const message = `Is the decimal mark a point or a comma? "${undecided}" in column "${column}" could have either.`;
      if (undecided) this.remarks.ask('decimal', { option: 'decimal', message });
    }
    return notes;
  }

  report(): Omit<ImportReport, 'format'> {
    this.askAboutColumns();
    const habitNotes = this.weighHabits();
    const { faults, faultCount, questions, notes } = this.remarks;
    const isRead = (field: Field | null) =>
      this.hasEvents || field === 'at' || !EVENT_FIELDS.includes(field as Field);
    const provisional = questions.some(({ option }) => option === 'dateOrder' || option === 'decimal');
    return {
      columns: [...this.columns.values()].map((column) =>
        isRead(column.field) ? column : { ...column, field: null },
      ),
      rows: this.rows,
      gates: [...this.gates].map(([gate, { rows, first, last }]) => ({
        gate,
        rows,
        firstAt: new Date(first).toISOString(),
        lastAt: new Date(last).toISOString(),
      })),
      outcomes: this.outcomes,
      preview: provisional ? [] : this.preview,
      notes: [...habitNotes, ...notes],
      questions,
      faults: faults.toSorted((a, b) => a.row - b.row),
      faultCount,
    };
  }
}
