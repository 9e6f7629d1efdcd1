import { EXCEPTIONS } from '@gatewatch/core/records/exception-kinds';
import type { RequestRecord } from '@gatewatch/core/records/request-record';
import { duration, money, plural, timeText, words } from '@gatewatch/core/wording/figures';
import { Fragment, type ReactNode } from 'react';
import { Panel } from '../ui/panel';
import { Marks, statusText, whenText } from './status';

function headline(record: RequestRecord, reportsRuns: boolean): string {
  const { status, resolvedBy, reviews, executions, undone } = record;
  const letThrough = status === 'approved' || status === 'edited';
  const people = reviews.filter(({ outcome }) => outcome && (outcome !== 'reject') === letThrough);
  const names = new Intl.ListFormat('en').format(people.map(({ reviewer }) => reviewer));
  const standing = { pending: 'Nobody has answered', unattended: 'Not sent to a person' }[status as string];
  const outcome =
    standing ?? (resolvedBy === 'human' && names ? `${words(status)} by ${names}` : statusText(record));
  const ran = executions === 1 ? 'It ran once' : `It ran ${plural(executions, 'time')}`;
  const unrun = reportsRuns ? 'No execution is on record' : 'This gate does not report what ran';
  return `${outcome}. ${executions > 0 ? ran : unrun}.${undone ? ' It was undone.' : ''}`;
}

/** An edit may have changed the amount, so the one that was asked for is not passed off as the one let through. */
function amountText({ amount, currency, status }: RequestRecord): string | undefined {
  if (amount === null) return undefined;
  return `${money(amount, currency)}${status === 'edited' ? ' as requested, before the edit' : ''}`;
}

function identification({ events, imported }: RequestRecord): string {
  const surfaces = new Set(events.flatMap((event) => (event.type === 'shown' && event.surface) || []));
  const where = surfaces.size > 0 ? `, on ${[...surfaces].join(' and ')}` : '';
  return `${imported ? 'Named in an imported file' : 'Named by the gate'}${where}. Gatewatch did not check the name.`;
}

interface AnswerProps {
  record: RequestRecord;
  timeZone: string;
  reportsRuns: boolean;
}

/** Who authorised it, when, and whether anything is amiss. */
export function RecordAnswer({ record, timeZone, reportsRuns }: AnswerProps) {
  const requested = record.events.find((event) => event.type === 'requested');
  const decided = record.reviews.filter(({ outcome }) => outcome);
  const { proof } = record;
  const proven = proof.checkpoint && proof.faults.length === 0;
  const decisions = decided.map(({ reviewer, outcome, decidedAt, readSeconds }) => (
    <div key={reviewer}>
      {words(outcome ?? '')}, by {reviewer}
      {decidedAt && `, ${timeText(decidedAt, timeZone)}`}
      {readSeconds !== null && `, after ${duration(readSeconds)} on the card`}
    </div>
  ));
  const facts: Record<string, ReactNode> = {
    Action: record.action,
    Amount: amountText(record),
    'Business ids': record.refs.join(', '),
    'Request id': record.requestId,
    Requested: requested && requested.timing !== 'unknown' && whenText(record.at, record.exact, timeZone),
    Requester: requested?.requester,
    Agent: Object.values(requested?.agent ?? {}).join(' '),
    Trigger: record.triggers.join(', '),
    Route: record.route !== 'gate' && words(record.route),
    Quorum: (requested?.quorum ?? 1) > 1 && `${requested?.quorum} people`,
    Eligible: requested?.eligible?.join(', '),
    Decision: decided.length > 0 && decisions,
    Identity: decided.length > 0 && identification(record),
    Proof:
      proven &&
      `Its ${plural(proof.entries.length, 'log entry matches', 'log entries match')} the signed checkpoint, by the server’s own check.`,
  };
  return (
    <Panel>
      <p className="answer">{headline(record, reportsRuns)}</p>
      {record.proof.faults.map((fault) => (
        <p key={fault} className="notice problem">
          <strong>This record is not proven.</strong> {fault}
        </p>
      ))}
      {record.exceptions.map((kind) => (
        <p key={kind} className="notice problem">
          <strong>{EXCEPTIONS[kind].title}.</strong> {EXCEPTIONS[kind].meaning}
        </p>
      ))}
      <Marks request={{ ...record, exceptions: [] }} />
      <dl className="facts">
        {Object.entries(facts)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
      </dl>
    </Panel>
  );
}
