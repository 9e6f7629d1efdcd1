'use client';

import type { CardHistory, CardVersion } from '@gatewatch/core/cards/versions';
import { outOf, percent, plural } from '@gatewatch/core/wording/figures';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Choice } from '../ui/form';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { CardDiff } from './card-diff';
import { LengthChart } from './length-chart';
import { RegisterVersion } from './register-version';
import { asOptions, CARD_TABS, useAction, useCardHistory } from './use-cards';
import { VersionDetail } from './version-detail';
import { VersionsTable } from './versions-table';

function answerFor({ version, metrics }: CardVersion): string {
  if (!metrics) return `${version} has not been shown yet, so there is no evidence on it.`;
  const { catchRate, decisions } = metrics;
  return catchRate.value === null
    ? `${version} has ${plural(decisions, 'decision')} and no answered test, so there is no evidence that it helps people catch mistakes.`
    : `On ${version}, people caught ${outOf(catchRate)} known-bad tests (${percent(catchRate.value)}).`;
}

function History({ history }: { history: CardHistory }) {
  const { param, go, link } = useView();
  const { action, actions, versions } = useAction(history.versions);
  const named = (name: string) => versions.find(({ version }) => version === param(name));
  const chosen = named('version') ?? versions.findLast(({ firstDay }) => firstDay) ?? versions.at(-1);
  if (!chosen) {
    return (
      <>
        <Panel>
          <Empty>
            This gate has reported no cards. Send <code>card.version</code> and <code>card.content</code> with
            each <code>shown</code> event or decision.
          </Empty>
        </Panel>
        <RegisterVersion />
      </>
    );
  }
  const others = versions.filter((version) => version !== chosen);
  const against = named('against') ?? versions[versions.indexOf(chosen) - 1] ?? others[0];
  return (
    <>
      <Panel>
        <div className="row apart">
          <p className="answer">{answerFor(chosen)}</p>
          <Choice
            label="Action"
            options={asOptions(actions)}
            value={action}
            onChange={({ target }) => go({ action: target.value, version: undefined, against: undefined })}
          />
        </div>
        <p className="muted small">
          Each version counts only its own requests, over all time. A new one starts with no evidence.
        </p>
        <VersionsTable versions={versions} chosen={chosen} />
      </Panel>
      <VersionDetail version={chosen} />
      {against && (
        <Panel
          title="What changed"
          about={
            <Link href={link('/cards/compare/', { action, a: against.version, b: chosen.version })}>
              Compare their results
            </Link>
          }
          actions={
            <Choice
              label="Against"
              options={asOptions(others.map(({ version }) => version))}
              value={against.version}
              onChange={({ target }) => go({ against: target.value })}
            />
          }
        >
          <CardDiff before={against} after={chosen} />
        </Panel>
      )}
      <Panel title="Length over time" about="Average words on a card, by week. ▾ marks a new version.">
        <LengthChart lengths={history.lengths.filter((week) => week.action === action)} versions={versions} />
      </Panel>
      <RegisterVersion action={action} />
    </>
  );
}

function Cards() {
  return (
    <Loaded from={useCardHistory()} height={320}>
      {(history) => <History history={history} />}
    </Loaded>
  );
}

export function CardsPage() {
  return (
    <GatePage title="Cards" dated={false} tabs={CARD_TABS}>
      <Cards />
    </GatePage>
  );
}
