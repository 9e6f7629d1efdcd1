import { dateText, timeText } from '@gatewatch/core/wording/figures';
import type { ReactNode } from 'react';
import { Link } from '../ui/link';
import { Empty } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { DateRange } from './date-range';
import { StalenessNotice } from './freshness';
import { Page } from './page';
import { PrivacyNotice } from './privacy-notice';
import { NARROWING, useGate, useView } from './use-view';

const FILTER_LABELS = { action: 'Action', reviewer: 'Reviewer', cardVersion: 'Card', trigger: 'Trigger' };

interface GatePageProps {
  title: string;
  /** False for a page that the dates and filters do not affect. */
  dated?: boolean;
  actions?: ReactNode;
  /** Sibling pages, shown as tabs: their labels by path. */
  tabs?: Record<string, string>;
  children: ReactNode;
}

function Filters() {
  const { filters, here, gate, to, param } = useView();
  const active = NARROWING.filter((name) => filters[name] !== undefined);
  return (
    <>
      {active.length > 0 && (
        <div className="row">
          {active.map((name) => (
            <Link key={name} className="badge accent" href={here({ [name]: undefined })}>
              {FILTER_LABELS[name]}: {filters[name]} <span aria-hidden>×</span>
              <span className="visually-hidden">(remove this filter)</span>
            </Link>
          ))}
        </div>
      )}
      {to < gate.today && !param('to') && (
        <p className="notice">
          This gate has no recent requests. You are seeing its last four weeks, up to {dateText(to)}.
        </p>
      )}
    </>
  );
}

function Tabs({ tabs }: { tabs: Record<string, string> }) {
  const { link, here } = useView();
  const path = here({}).split('?')[0];
  return (
    <nav className="tabs no-print" aria-label="Section">
      {Object.entries(tabs).map(([tab, label]) => (
        <Link key={tab} href={link(tab)} aria-current={tab === path ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** The frame of a page about one gate. Its children may call `useView`. */
export function GatePage({ title, dated = true, actions, tabs, children }: GatePageProps) {
  const gate = useGate();
  if (!gate) {
    return (
      <Page title={title}>
        <Panel>
          <Empty>
            There is no such gate, or you may not see it. <Link href="/">See all gates</Link>
          </Empty>
        </Panel>
      </Page>
    );
  }
  const about = (
    <>
      <strong>{gate.gate}</strong> {gate.simulated && <span className="badge">Simulated data</span>} ·{' '}
      {gate.timeZone} · last event received {timeText(gate.lastReceivedAt, gate.timeZone)}
    </>
  );
  const controls = (
    <>
      {dated && <DateRange />}
      {actions}
    </>
  );
  return (
    <Page title={title} about={about} actions={controls}>
      {tabs && <Tabs tabs={tabs} />}
      <StalenessNotice timeZone={gate.timeZone} />
      {gate.reviewerPrivacy !== 'names' && <PrivacyNotice gate={gate} />}
      {dated && <Filters />}
      {children}
    </Page>
  );
}
