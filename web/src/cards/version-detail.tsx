import { hasRole } from '@gatewatch/core/cards/card-elements';
import type { CardExample, CardVersion } from '@gatewatch/core/cards/versions';
import { CardView } from '../records/card-view';
import { useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { CardChecks } from './card-checks';
import { useExample } from './use-cards';

function Example({ example: { card, requestId } }: { example: CardExample }) {
  const { link } = useView();
  if (!card) {
    return (
      <Empty>
        No real request has shown this version with its content. Send <code>card.content</code> to see it
        here. Tests are never used as examples.
      </Empty>
    );
  }
  return (
    <>
      <CardView card={card} />
      <p className="muted small">
        {requestId === null ? (
          'The sample that was registered.'
        ) : (
          <>
            As shown for <Link href={link('/record/', { id: requestId })}>{requestId}</Link>.
          </>
        )}
      </p>
    </>
  );
}

function RationaleOffer({ example: { card, action, version } }: { example: CardExample }) {
  const { link } = useView();
  if (!card?.elements?.some((element) => hasRole(element, 'rationale'))) return null;
  return (
    <p className="notice">
      This card carries the model&apos;s rationale. Some teams find that a short one shows intent, and others
      that it only raises approvals.{' '}
      <Link href={link('/experiments/', { action, candidate: version, idea: 'rationale' })}>
        Test it against a card without one
      </Link>
      .
    </p>
  );
}

export function VersionDetail({ version }: { version: CardVersion }) {
  const example = useExample(version);
  return (
    <div className="columns">
      <Panel title={`Example of ${version.version}`}>
        <Loaded from={example} height={200}>
          {(found) => <Example example={found} />}
        </Loaded>
      </Panel>
      <Panel title="Checks" about="Advice on this example. Only canaries show whether a card works.">
        <Loaded from={example} height={200}>
          {(found) => (
            <>
              <CardChecks checks={found.checks} />
              <RationaleOffer example={found} />
            </>
          )}
        </Loaded>
      </Panel>
    </div>
  );
}
