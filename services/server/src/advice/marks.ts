import type { Mark } from '@gatewatch/core/advice/api';
import type { LoggedOperation } from '@gatewatch/core/events/operations';
import { localTime } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { rolledUpRows } from '../analytics/rolled-up-rows';
import { ALL_HISTORY, during, type Scope } from '../analytics/scope';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

const NOTE = 'note_added';

const MARKED: Record<string, (operation: LoggedOperation) => Partial<Mark> & Omit<Mark, 'date'>> = {
  [NOTE]: ({ detail }) => ({ kind: 'note', date: String(detail.date), text: String(detail.text ?? '') }),
  settings_changed: () => ({ kind: 'settings', text: 'Settings changed' }),
  experiment_started: () => ({ kind: 'card', text: 'Experiment started' }),
  experiment_stopped: () => ({ kind: 'card', text: 'Experiment stopped' }),
  canaries_armed: () => ({ kind: 'canaries', text: 'Canaries armed' }),
  canaries_disarmed: () => ({ kind: 'canaries', text: 'Canaries stopped' }),
};

/** What changed and when, so that a bend in a chart can be explained. */
@Injectable()
export class Marks {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
  ) {}

  async within(gate: string, scope: Scope): Promise<Mark[]> {
    const history = during(scope, ALL_HISTORY.from, scope.to);
    const rows = rolledUpRows(history.where, ['day', 'cardVersion', 'agentVersion']);
    const [versions, operations] = await Promise.all([
      this.clickHouse.query<{ kind: 'card' | 'agent'; name: string; date: string }>(
        sql('advice/version-changes', { rows }),
        {
          ...history.parameters,
          firstDay: scope.gates[0]?.firstDay ?? scope.from,
        },
      ),
      this.reader.operations(Object.keys(MARKED), gate, 1000),
    ]);
    const marks = [
      ...versions.map(({ kind, name, date }) => ({
        kind,
        date,
        text: `${kind === 'card' ? 'Card' : 'Agent'} version ${name} first seen`,
      })),
      ...operations.flatMap(({ body }) => {
        const mark = MARKED[body.type]?.(body);
        return mark ? { date: localTime(Date.parse(body.at), scope.timeZone).date, ...mark } : [];
      }),
    ];
    const distinct = new Map(marks.map((mark) => [`${mark.date} ${mark.text}`, mark]));
    return [...distinct.values()]
      .filter(({ date }) => date >= scope.from && date <= scope.to)
      .sort((a, b) => a.date.localeCompare(b.date));
  }

  addNote(gate: string, note: { date: string; text: string }, actor: string): Promise<number> {
    return this.ledger.record({ type: NOTE, gate, actor, detail: note });
  }
}
