import type { ImportReport } from '@gatewatch/core/imports/report';
import { localTime } from '@gatewatch/core/time/calendar';
import { dateText, money, timeText, UNKNOWN, words } from '@gatewatch/core/wording/figures';
import { useSession } from '../shell/session';
import { Panel } from '../ui/panel';
import { type Column, Table } from '../ui/table';

type Item = ImportReport['preview'][number];

const TEST_KINDS = { bad: 'Known bad', good: 'Known good' };

export function Preview({ items, timeZone }: { items: Item[]; timeZone: string | undefined }) {
  const { gates } = useSession();
  const zone = timeZone ?? gates.find(({ gate }) => gate === items[0]?.gate)?.timeZone ?? 'UTC';
  const when = (item: Item) => {
    const at = 'type' in item ? item.at : item.decidedAt;
    return item.timing ? dateText(localTime(Date.parse(at), zone).date) : timeText(at, zone);
  };
  /** A column that none of these rows has is left out. */
  const column = (head: string, textOf: (item: Item) => string | undefined | false): Column<Item> | false =>
    items.some(textOf) && { head, cell: (item) => textOf(item) || UNKNOWN, number: head === 'Amount' };
  return (
    <Panel title="Preview" about={`The first rows, as they will be stored. Times are shown in ${zone}.`}>
      <Table
        label="The first rows"
        rows={items}
        columns={[
          column('When', when),
          column('Gate', (item) => item.gate),
          column('Event', (item) => 'type' in item && words(item.type)),
          column('Action', (item) => 'action' in item && item.action),
          column('Reviewer', (item) => 'reviewer' in item && item.reviewer),
          column('Outcome', (item) => 'outcome' in item && words(item.outcome)),
          column(
            'Amount',
            (item) => 'amount' in item && item.amount !== undefined && money(item.amount, item.currency),
          ),
          column('Card', (item) => 'card' in item && item.card?.version),
          column('Test', (item) => 'test' in item && item.test && TEST_KINDS[item.test.kind]),
        ]}
      />
    </Panel>
  );
}
