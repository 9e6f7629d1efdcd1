import type { CardCheck, CheckStatus } from '@gatewatch/core/cards/card-checks';
import { plural } from '@gatewatch/core/wording/figures';
import { Badge, type Tone } from '../ui/badge';
import styles from './cards.module.css';

const BADGES: Record<CheckStatus, [Tone, string]> = {
  advice: ['watch', 'Advice'],
  unknown: ['neutral', 'Unknown'],
  met: ['healthy', 'Met'],
  not_applicable: ['neutral', 'No need'],
};

export const withStatus = (checks: CardCheck[], wanted: CheckStatus): CardCheck[] =>
  checks.filter(({ status }) => status === wanted);

function CheckList({ checks }: { checks: CardCheck[] }) {
  return (
    <ul className={styles.checks}>
      {checks.map(({ id, label, status, detail }) => (
        <li key={id}>
          <Badge tone={BADGES[status][0]}>{BADGES[status][1]}</Badge>
          <div>
            {label}
            {detail && <div className="muted small">{detail}</div>}
          </div>
        </li>
      ))}
    </ul>
  );
}

const FOLDED: [CheckStatus, string][] = [
  ['unknown', 'unknown, as the gate did not declare enough'],
  ['met', 'met'],
  ['not_applicable', 'with nothing to check on this card'],
];

/** Advice in the open, and the rest folded away. */
export function CardChecks({ checks }: { checks: CardCheck[] }) {
  const advice = withStatus(checks, 'advice');
  return (
    <>
      {advice.length > 0 && <CheckList checks={advice} />}
      {FOLDED.map(([status, text]) => {
        const own = withStatus(checks, status);
        return (
          own.length > 0 && (
            <details key={status}>
              <summary>
                {plural(own.length, 'check')} {text}
              </summary>
              <CheckList checks={own} />
            </details>
          )
        );
      })}
    </>
  );
}
