import type { Health, State } from '@gatewatch/core/findings/finding';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import type { MetricsRow } from '@gatewatch/core/metrics/metrics-row';
import { count, dateText, duration, plural } from '@gatewatch/core/wording/figures';
import { type Query, withQuery } from '../api/client';
import { useMetrics } from '../api/use-metrics';
import { StateBadge } from '../findings/state-badge';
import { useFindings } from '../findings/use-findings';
import { defaultWindow } from '../shell/window';
import { Badge } from '../ui/badge';
import type { ReactNode } from 'react';
import { type GlossaryName, Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import styles from './gates.module.css';

const WORST_FIRST: State[] = ['problem', 'watch', 'not_enough_evidence', 'healthy'];

function GateLine({ gate, health, row }: { gate: GateSummary; health: Health; row?: MetricsRow }) {
  const figure = (term: GlossaryName, value: ReactNode) => (
    <div>
      <div className="stat-label">
        <Named term={term} />
      </div>
      {value}
    </div>
  );
  return (
    <li className={styles.gate}>
      <div className="stack tight">
        <div className="row">
          <h3>
            <Link href={withQuery('/overview/', { gate: gate.gate })}>{gate.gate}</Link>
          </h3>
          <StateBadge state={health.state} />
          {gate.simulated && <Badge>Simulated data</Badge>}
        </div>
        <p>{health.summary}</p>
      </div>
      <div className={styles.figures}>
        {figure('catchRate', <RateFigure rate={health.catchRate} />)}
        {figure('approvalRate', row ? <RateFigure rate={row.approvalRate} /> : '–')}
        {figure('readSeconds', <strong>{duration(row?.readSeconds.p50)}</strong>)}
        {figure('decisions', <strong>{count(row?.decisions ?? 0)}</strong>)}
      </div>
    </li>
  );
}

function headline(healths: Health[]): string {
  const named = (state: State) => healths.filter((health) => health.state === state).map(({ gate }) => gate);
  const listed = (names: string[]) =>
    names.length > 4 ? '' : `: ${new Intl.ListFormat('en').format(names)}`;
  const [problems, watched, healthy] = [named('problem'), named('watch'), named('healthy')];
  if (problems.length > 0)
    return `${plural(problems.length, 'gate has', 'gates have')} a problem${listed(problems)}.`;
  if (watched.length > 0)
    return `No active gate has a problem. ${plural(watched.length, 'needs', 'need')} a look${listed(watched)}.`;
  const unproven = healths.length - healthy.length;
  return unproven === 0
    ? 'Every active gate is shown to be working.'
    : `No active gate has a finding, but there is not enough evidence on ${plural(unproven, 'gate')}.`;
}

function GateList({
  gates,
  filters,
  withHeadline,
}: {
  gates: GateSummary[];
  filters: Query;
  withHeadline?: boolean;
}) {
  const findings = useFindings(filters);
  const metrics = useMetrics(filters, 'gate');
  return (
    <Loaded from={findings} height={76 * Math.min(6, gates.length)}>
      {({ gates: judged }) => (
        <Loaded from={metrics} height={76 * Math.min(6, gates.length)}>
          {({ rows }) => {
            const lines = judged
              .flatMap((health) =>
                gates.filter(({ gate }) => gate === health.gate).map((gate) => ({ gate, health })),
              )
              .sort((a, b) => WORST_FIRST.indexOf(a.health.state) - WORST_FIRST.indexOf(b.health.state));
            return (
              <>
                {withHeadline && <p className="answer">{headline(lines.map(({ health }) => health))}</p>}
                <ul className={withHeadline ? 'items divided' : 'items'}>
                  {lines.map((line) => (
                    <GateLine
                      key={line.gate.gate}
                      {...line}
                      row={rows.find(({ group }) => group.gate === line.gate.gate)}
                    />
                  ))}
                </ul>
              </>
            );
          }}
        </Loaded>
      )}
    </Loaded>
  );
}

/** Gates with recent requests, worst first; then each that has only history, judged on its own last weeks. */
export function GateCards({ gates }: { gates: GateSummary[] }) {
  const isCurrent = (gate: GateSummary) => defaultWindow(gate).to === gate.today;
  const current = gates.filter(isCurrent);
  return (
    <>
      {current.length > 0 && (
        <Panel>
          <h2 className="visually-hidden">The last 28 days</h2>
          <GateList gates={current} filters={{}} withHeadline />
        </Panel>
      )}
      {gates
        .filter((gate) => !isCurrent(gate))
        .map((gate) => (
          <Panel key={gate.gate} title={`History, up to ${dateText(gate.lastDay)}`}>
            <GateList gates={[gate]} filters={{ gate: gate.gate, ...defaultWindow(gate) }} />
          </Panel>
        ))}
    </>
  );
}
