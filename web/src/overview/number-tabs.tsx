import { daysIn } from '@gatewatch/core/time/calendar';
import { outOf, percent } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { type Reading, stepFor } from '../charts/trend';
import { WRITE } from '../charts/trend-chart';
import { ExportButton } from '../exports/export-button';
import { useFindings } from '../findings/use-findings';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Field, Form } from '../ui/form';
import { GLOSSARY } from '../ui/glossary';
import { Link } from '../ui/link';
import { Interval } from '../ui/rate';
import { type HeadlineName, HEADLINES } from './headlines';
import { Trend } from './trend-panel';

const NAMES = Object.keys(HEADLINES) as HeadlineName[];
/** With fewer tests a day than this, a daily catch rate is only noise. */
const TESTS_A_DAY = 5;

/** The headline numbers, which are also the tabs of the main chart. */
export function NumberTabs() {
  const view = useView();
  const { filters, gate, param, go, link } = view;
  const [noting, setNoting] = useState(false);
  const row = useMetrics(filters).data?.rows[0];
  const headlineCatch = useFindings(filters).data?.gates[0]?.catchRate;
  const weighted = headlineCatch?.weighted && !filters.reviewer ? headlineCatch : undefined;
  const chosen =
    NAMES.find((name) => name === param('number')) ??
    (row?.readSeconds.of === 0 ? (row.decisions > 0 ? 'approvalRate' : 'catchRate') : 'readSeconds');
  const days = daysIn(view.from, view.to);
  const step =
    chosen === 'catchRate' && days > 14 && (row?.catchRate.of ?? 0) < TESTS_A_DAY * days
      ? 'week'
      : stepFor(view);

  return (
    <section className="panel flush" aria-label="Headline numbers">
      <div className="number-tabs">
        {NAMES.map((name) => {
          const { unit, read, whenUnknown } = HEADLINES[name];
          const reading: Reading =
            name === 'catchRate' && weighted
              ? { ...weighted, note: `${outOf(weighted)}, weighted by traffic` }
              : read(row);
          const { value, low, high, note } = reading;
          return (
            <button key={name} aria-pressed={name === chosen} onClick={() => go({ number: name })}>
              <span className="stat-label">{GLOSSARY[name][0]}</span>
              <span className="stat-value">{row ? WRITE[unit](value) : '\u00a0'}</span>
              <span className="stat-note">{row ? (note ?? whenUnknown) : '\u00a0'}</span>
              {unit === 'share' && value !== null && (
                <Interval
                  value={value}
                  low={low ?? 0}
                  high={high ?? 1}
                  label={`95% interval ${percent(low)} to ${percent(high)}`}
                />
              )}
            </button>
          );
        })}
      </div>
      <div className="panel-body stack tight">
        <Trend name={chosen} step={step} />
        <div className="row apart small">
          <div className="row" style={{ gap: 16 }}>
            <Link href={link('/requests/', { from: view.from, to: view.to, ...HEADLINES[chosen].behind })}>
              See the requests behind this number
            </Link>
            {useMay('manage') && (
              <button className="quiet" aria-expanded={noting} onClick={() => setNoting(!noting)}>
                Add a note
              </button>
            )}
          </div>
          <ExportButton of="metrics" query={{ ...filters, by: step }} />
        </div>
        {noting && (
          <Form
            submit="Mark the chart"
            onSubmit={({ text }) =>
              change('POST', gatePath(gate.gate, 'notes'), { date: text('date'), text: text('text') }).then(
                () => setNoting(false),
              )
            }
          >
            <Field label="Date" name="date" type="date" defaultValue={view.to} required />
            <Field label="What happened" name="text" required autoFocus />
          </Form>
        )}
      </div>
    </section>
  );
}
