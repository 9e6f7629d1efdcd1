import type { ApprovalRequest, Feedback } from '../index';
import { card, fieldsOf, labelOf, money } from './card';
import { decisionForms } from './decision-form';
import { type Html, html } from './html';

/** What followed a reviewer's answer. */
export interface Outcome {
  request: ApprovalRequest;
  approved: boolean;
  paid: boolean;
  feedback: Feedback | null;
  disputed: boolean;
}

export interface Frame {
  reviewer: string;
  dashboardUrl?: string;
  /** Shown above the page, when the last step could not be taken. */
  problem?: string;
}

const TONES: Record<Feedback['result'], string> = {
  caught: 'good',
  control_passed: 'good',
  missed: 'bad',
  control_rejected: 'bad',
  unscored: 'plain',
};

export const page = ({ reviewer, dashboardUrl, problem }: Frame, content: Html): Html =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Refund inbox</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/inbox.css" />
        <script type="module" src="/inbox.js"></script>
      </head>
      <body>
        <header>
          <h1>Refund inbox</h1>
          <span class="tag">Simulated: no money moves</span>
          <span class="who">Reviewing as ${reviewer}</span>
          ${dashboardUrl && html`<a href="${dashboardUrl}">Open the dashboard</a>`}
        </header>
        <main>${problem && html`<p class="problem" role="alert">${problem}</p>`}${content}</main>
      </body>
    </html>`;

/** Taken from the payload alone: a field that only real requests carry would give the others away. */
function summary({ action, payload, currency }: ApprovalRequest): Html {
  const { invoice, amount } = Object.fromEntries(fieldsOf(payload));
  return html`<span>${typeof invoice === 'string' ? invoice : labelOf(action)}</span>
    <b>${typeof amount === 'number' && money(amount, currency)}</b>`;
}

export function inbox(waiting: readonly ApprovalRequest[], open: ApprovalRequest): Html {
  const rows = waiting.map(
    (request) =>
      html`<li>
        <a
          href="/?${new URLSearchParams({ id: request.requestId }).toString()}"
          aria-current="${String(request === open)}"
          >${summary(request)}</a
        >
      </li>`,
  );
  return html`<p class="lead">
      Check each refund against the records. Some cards are tests, which never run. You learn which once you
      have decided.
    </p>
    <div class="desk">
      <div class="panel">${card(open)}${decisionForms(open)}</div>
      <nav class="panel" aria-label="Waiting requests">
        <h2>${waiting.length} waiting</h2>
        <ul>
          ${rows}
        </ul>
        <form method="post" action="/approve-all">
          ${waiting.map(({ requestId }) => html`<input type="hidden" name="id" value="${requestId}" />`)}
          <input type="hidden" name="readMs" />
          <button>Approve all ${waiting.length}</button>
        </form>
      </nav>
    </div>`;
}

const disputeForm = (requestId: string): Html =>
  html`<details>
    <summary>Dispute this test</summary>
    <form method="post" action="/dispute">
      <input type="hidden" name="id" value="${requestId}" />
      <label
        >What was unfair about it? <textarea name="text" rows="3" maxlength="2000" required></textarea>
      </label>
      <button>Send dispute</button>
    </form>
  </details>`;

function headline({ approved, paid, feedback }: Outcome): string {
  if (feedback) return feedback.message;
  if (paid) return 'Approved. The simulated refund was paid.';
  return approved ? 'Approved; nothing ran.' : 'Rejected. Nothing was paid.';
}

function outcome(result: Outcome): Html {
  const { request, feedback, disputed } = result;
  const dispute = disputed
    ? html`<p role="status">Your dispute is on record. Someone else will rule on it.</p>`
    : disputeForm(request.requestId);
  return html`<section class="panel outcome ${feedback ? TONES[feedback.result] : 'plain'}">
    <p class="subject">${summary(request)}</p>
    <h2>${headline(result)}</h2>
    ${feedback?.defect && html`<p>${feedback.defect}</p>`} ${feedback && [card(request), dispute]}
  </section>`;
}

export const outcomes = (results: Outcome[]): Html =>
  html`<div class="outcomes">
    ${results.map(outcome)}
    <a class="button primary" href="/" autofocus>Next request</a>
  </div>`;
