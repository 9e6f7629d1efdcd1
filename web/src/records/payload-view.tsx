import type { Json } from '@gatewatch/core/events/fields';
import { erasureOf } from '@gatewatch/core/records/erased';
import { diffWordsWithSpace } from 'diff';
import { Fragment } from 'react';
import { Table } from '../ui/table';
import styles from './record.module.css';

/** Past this many changed words, two texts are shown whole. */
const MOST_EDITS = 500;

const textOf = (value: Json | undefined): string =>
  value === undefined ? '' : typeof value === 'string' ? value : JSON.stringify(value);

/** Every value by its path. Odd keys are quoted, so that no field can hide behind another's path. */
function fieldsOf(value: Json, path = ''): Map<string, Json> {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (children.length === 0) return new Map([[path, value]]);
  const pathTo = (key: string) => (path && `${path}.`) + (/^[^."]+$/.test(key) ? key : JSON.stringify(key));
  return new Map(children.flatMap(([key, child]) => [...fieldsOf(child, pathTo(key))]));
}

const ERASED = <p className="muted">Erased.</p>;

/** Every field of a payload in full, by its path. Nothing is cut short. */
export function PayloadView({ payload }: { payload: Json }) {
  if (erasureOf(payload) !== undefined) return ERASED;
  const fields = [...fieldsOf(payload)];
  if (fields.length === 0) return <p className="muted">Empty.</p>;
  return (
    <dl className={`facts ${styles.whole}`}>
      {fields.map(([path, value]) => (
        <Fragment key={path}>
          <dt>{path || 'value'}</dt>
          <dd>{textOf(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

interface Change {
  path: string;
  before: Json | undefined;
  after: Json | undefined;
}

function Side({ change, side }: { change: Change; side: 'before' | 'after' }) {
  const { before, after } = change;
  if (change[side] === undefined) return <span className="muted">absent</span>;
  const Mark = side === 'before' ? 'del' : 'ins';
  const prose = typeof before === 'string' && typeof after === 'string' && /\s/.test(before);
  const parts = prose ? diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) : undefined;
  // As JSON where only the type differs, so that "40" can be told from 40.
  const whole = textOf(before) === textOf(after) ? JSON.stringify(change[side]) : textOf(change[side]);
  if (!parts) return <Mark>{whole}</Mark>;
  return parts
    .filter((part) => !(side === 'before' ? part.added : part.removed))
    .map((part, index) => (part.added || part.removed ? <Mark key={index}>{part.value}</Mark> : part.value));
}

function changesBetween(before: Json, after: Json): Change[] {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((path) => ({ path, before: old.get(path), after: now.get(path) }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}

interface DiffProps {
  before: Json | undefined;
  after: Json | undefined;
  heads: [before: string, after: string];
}

/** The fields that differ between two payloads. */
export function PayloadDiff({ before, after, heads }: DiffProps) {
  if (before === undefined || after === undefined)
    return <p className="muted">The gate did not send both payloads, so they cannot be compared.</p>;
  if ((erasureOf(before) ?? erasureOf(after)) !== undefined) return ERASED;
  const changes = changesBetween(before, after);
  if (changes.length === 0) return <p>No difference: {heads.join(' and ').toLowerCase()} are the same.</p>;
  return (
    <div className={styles.whole}>
      <Table
        label={heads.join(' against ')}
        rows={changes}
        columns={[
          { head: 'Field', cell: ({ path }) => path || 'value' },
          { head: heads[0], cell: (change) => <Side change={change} side="before" /> },
          { head: heads[1], cell: (change) => <Side change={change} side="after" /> },
        ]}
      />
    </div>
  );
}
