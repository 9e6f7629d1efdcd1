import type { Unmasking } from '@gatewatch/core/access/masking';
import type { GateSummary } from '@gatewatch/core/metrics/gate-summary';
import { timeText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { Field, Form } from '../ui/form';
import { useMay } from './session';

export function PrivacyNotice({ gate: { gate, reviewerPrivacy, timeZone } }: { gate: GateSummary }) {
  const path = gatePath(gate, 'unmasking');
  const unmasking = useApi<Unmasking>(useMay('read') ? path : null).data;
  if (!unmasking) return null;
  if (unmasking.until)
    return (
      <p className="notice watch">
        You can see reviewers’ names until {timeText(unmasking.until, timeZone)}. That is in the log.
      </p>
    );
  return (
    <details className="notice no-print">
      <summary>
        This gate shows {reviewerPrivacy === 'totals' ? 'only team totals' : 'reviewers by pseudonym'}.
      </summary>
      {unmasking.allowed ? (
        <Form
          submit="Show names for 15 minutes"
          onSubmit={async ({ text }) => void (await change('POST', path, { reason: text('reason') }))}
        >
          <Field
            label="Why you need names"
            name="reason"
            hint="It is logged with your name. Proofs, packs and request exports need this too."
            required
            wide
          />
        </Form>
      ) : (
        <p>Only an auditor or an admin can see names.</p>
      )}
    </details>
  );
}
