import { type ReactNode, useState } from 'react';
import { Empty } from './loaded';

export interface Column<Row> {
  head: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Aligns figures to the right. */
  number?: boolean;
}

interface TableProps<Row> {
  /** What the table lists, for screen readers. */
  label: string;
  rows: Row[];
  /** A false column is left out. */
  columns: (Column<Row> | false)[];
  /** What to say, and do next, when there are no rows. */
  empty?: ReactNode;
  /** Its columns are narrow enough to stay side by side on a phone. */
  compact?: boolean;
}

const ROWS_AT_FIRST = 100;
/** On a phone, a table with more columns than this becomes a list in which each cell has its label. */
const COLUMNS_ON_A_PHONE = 3;

export function Table<Row>({
  label,
  rows,
  columns,
  compact,
  empty = 'Nothing in this period.',
}: TableProps<Row>) {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const present = columns.filter((column) => column !== false);
  const wide = !compact && present.length > COLUMNS_ON_A_PHONE;
  const align = (column: Column<Row>) => (column.number ? 'number' : undefined);
  return (
    <div className="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className={wide ? 'wide' : undefined}>
        <thead>
          <tr>
            {present.map((column, index) => (
              <th key={index} scope="col" className={align(column)}>
                {column.head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, rowIndex) => (
            <tr key={rowIndex}>
              {present.map((column, index) => (
                <td key={index} className={align(column)}>
                  {wide && index > 0 && <span className="cell-label">{column.head}</span>}
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && <button onClick={() => setShown(shown * 3)}>Show more of {rows.length}</button>}
    </div>
  );
}
