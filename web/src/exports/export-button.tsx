import { type ExportKind, type Format, FORMAT_NAMES, FORMATS } from '@gatewatch/core/exports/query';
import { useId, useRef } from 'react';
import { type Query, withQuery } from '../api/client';
import { useMay } from '../shell/session';
import styles from './export-button.module.css';

const USES: Record<Format, string> = {
  csv: 'For spreadsheets',
  parquet: 'For warehouses and DuckDB',
  arrow: 'For pandas and Polars',
  ndjson: 'One JSON object a line',
};

interface ExportButtonProps {
  of: 'requests' | 'metrics';
  /** The query of the view on screen. Its paging is ignored: an export has every row. */
  query: Query;
}

export function ExportButton({ of, query: { limit, cursor, ...filters } }: ExportButtonProps) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  if (!useMay('read')) return null;
  const choice = (kind: ExportKind, format: Format, label: string, use: string) => (
    <a
      key={label}
      href={withQuery(`/v1/exports/${kind}`, { ...filters, format })}
      download
      onClick={() => menu.current?.hidePopover()}
    >
      {label} <span className="muted small">{use}</span>
    </a>
  );
  return (
    <>
      <button type="button" popoverTarget={id}>
        Export
      </button>
      <div id={id} ref={menu} popover="auto" className={styles.menu}>
        {FORMAT_NAMES.map((format) => choice(of, format, FORMATS[format].label, USES[format]))}
        {of === 'requests' && choice('evals', 'ndjson', 'For evals', 'Edits and rejections, without tests')}
        <p className="muted small">Every row under these filters. Exports are logged.</p>
      </div>
    </>
  );
}
