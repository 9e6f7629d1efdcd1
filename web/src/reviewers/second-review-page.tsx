'use client';

import type { SecondReviewQueue } from '@gatewatch/core/advice/api';
import { outOf, percent, plural } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { gatePath, withQuery } from '../api/client';
import { change, useApi } from '../api/use-api';
import { CardView } from '../records/card-view';
import { PayloadView } from '../records/payload-view';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { ActionButton, Field } from '../ui/form';
import { Named } from '../ui/glossary';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';

function headline({ errorRate, toleratedErrorRate }: SecondReviewQueue): string {
  if (errorRate.value === null) return 'No approval has had a second look yet.';
  const found = `${outOf(errorRate)} were judged wrong`;
  if (errorRate.high < toleratedErrorRate)
    return `${found}, so the error rate is under the tolerated ${percent(toleratedErrorRate)}.`;
  if (errorRate.low > toleratedErrorRate)
    return `${found}, so the error rate is over the tolerated ${percent(toleratedErrorRate)}.`;
  return `${found}. The error rate could be anywhere from ${percent(errorRate.low)} to ${percent(errorRate.high)}.`;
}

function NextRequest({ next, waiting }: SecondReviewQueue & { next: object }) {
  const { gate, from, to, action } = useView().filters;
  const [note, setNote] = useState('');
  const judge = (verdict: string) => () =>
    change('POST', withQuery(gatePath(gate, 'second-review', next.requestId), { from, to, action }), {
      verdict,
      note: note.trim() || undefined,
    });
  return (
    <Panel
      title={`Should this ${next.action ?? 'request'} have gone through?`}
      about={`${plural(waiting, 'request')} left for you. You are not told who let it through.`}
    >
      <div className="columns">
        <div className="stack tight">
          <h3>The card</h3>
          {next.card ? <CardView card={next.card} /> : <p className="muted">No card was reported.</p>}
        </div>
        <div className="stack tight">
          <h3>What was let through</h3>
          {next.payload === undefined ? (
            <p className="muted">No payload was reported.</p>
          ) : (
            <PayloadView payload={next.payload} />
          )}
          {next.facts !== undefined && (
            <>
              <h3>Facts on record</h3>
              <PayloadView payload={next.facts} />
            </>
          )}
        </div>
      </div>
      <Field label="Note (optional)" value={note} onChange={({ target }) => setNote(target.value)} wide />
      <div className="row">
        <ActionButton action={judge('right')}>Yes, it was right</ActionButton>
        <ActionButton action={judge('wrong')}>No, it was wrong</ActionButton>
      </div>
    </Panel>
  );
}

function Queue() {
  const { gate, from, to, action } = useView().filters;
  return (
    <Loaded
      from={useApi<SecondReviewQueue>(gatePath(gate, 'second-review'), { from, to, action })}
      height={380}
    >
      {(queue) => (
        <>
          <Panel>
            <p className="answer">{headline(queue)}</p>
            {queue.errorRate.of > 0 && (
              <div>
                <RateFigure rate={queue.errorRate} mark={queue.toleratedErrorRate} />
              </div>
            )}
            <p className="muted">
              A random sample of what was let through is judged again by someone who had no part in it. That
              gives an error rate, with its <Named term="interval" />, for a gate that cannot plant canaries.
            </p>
          </Panel>
          {queue.next ? (
            <NextRequest key={queue.next.requestId} {...queue} next={queue.next} />
          ) : (
            <Panel>
              <Empty>
                Nothing in this period’s sample is left for you. A longer period, or a larger share in
                Settings, brings more.
              </Empty>
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}

export function SecondReviewPage() {
  return (
    <GatePage title="Second review">
      <Queue />
    </GatePage>
  );
}
