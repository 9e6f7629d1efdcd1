import { EvidenceProgress } from '../findings/evidence-progress';
import { FindingList } from '../findings/finding-list';
import { StateBadge } from '../findings/state-badge';
import { useFindings } from '../findings/use-findings';
import { useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';

/** Whether the gate works, what to do, and why. */
export function Verdict() {
  const { filters, link, gate } = useView();
  return (
    <Panel>
      <Loaded from={useFindings(filters)} height={150}>
        {({ findings, gates: [health] }) =>
          health && (
            <>
              <div className="stack tight">
                <div>
                  <StateBadge state={health.state} />
                </div>
                <p className="answer">{health.summary}</p>
                {health.advice && (
                  <p>
                    <strong>What to do:</strong> {health.advice}{' '}
                    {health.state === 'not_enough_evidence' ? (
                      <Link href={link('/canaries/setup/')}>Canary setup</Link>
                    ) : (
                      /ceiling/.test(health.advice) &&
                      gate.reports.includes('amount') && <Link href={link('/actions/')}>Try a ceiling</Link>
                    )}
                  </p>
                )}
                {health.state === 'not_enough_evidence' && health.progress && (
                  <EvidenceProgress progress={health.progress} />
                )}
              </div>
              {findings.length > 0 && (
                <div className="divided">
                  <h2 className="visually-hidden">Findings</h2>
                  <FindingList findings={findings} adviceGiven={health.advice} />
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
