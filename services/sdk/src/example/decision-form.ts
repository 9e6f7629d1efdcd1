import { isDeepStrictEqual } from 'node:util';
import type { ApprovalRequest, Decision } from '../index';
import { REASONS } from '../reasons';
import { fieldsOf, fromFields, labelOf } from './card';
import { type Html, html } from './html';

/** A form that cannot be taken as it is. The message is for the reviewer. */
export class FormError extends Error {}

const asTyped = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

function editor([key, value]: [string, unknown], index: number): Html {
  const type = typeof value === 'number' ? html`type="number" step="any" required` : html`type="text"`;
  return html`<label
    >${labelOf(key)} <input name="field${index}" ${type} value="${asTyped(value)}"
  /></label>`;
}

export function decisionForms({ requestId, payload }: ApprovalRequest): Html {
  const form = (outcome: string, fields: Html) =>
    html`<form method="post" action="/decide">
      <input type="hidden" name="id" value="${requestId}" />
      <input type="hidden" name="outcome" value="${outcome}" />
      <input type="hidden" name="readMs" />
      ${fields}
    </form>`;
  const reasons = Object.entries(REASONS).map(
    ([code, label]) =>
      html`<label class="choice"
        ><input type="radio" name="code" value="${code}" required /> ${label}</label
      >`,
  );
  const edit = html`${fieldsOf(payload).map(editor)} <button class="primary">Approve with changes</button>`;
  const reject = html`<fieldset>
      <legend>Why?</legend>
      ${reasons}
    </fieldset>
    <label>Note (optional) <input name="text" maxlength="2000" /></label>
    <button class="danger">Reject this request</button>`;
  return html`<div class="actions">
    ${form('approve', html`<button class="primary">Approve</button>`)}
    <details name="answer">
      <summary>Edit</summary>
      ${form('edit', edit)}
    </details>
    <details name="answer">
      <summary>Reject</summary>
      ${form('reject', reject)}
    </details>
  </div>`;
}

function typedValue(key: string, before: unknown, typed: string | null): unknown {
  // A text input drops line breaks, which is no change of the reviewer's.
  if (typed === null || typed === asTyped(before).replace(/[\r\n]/g, '')) return before;
  if (typeof before === 'string') return typed;
  try {
    const value: unknown = typeof before === 'number' ? Number(typed || NaN) : JSON.parse(typed);
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  } catch {
    // Answered below.
  }
  throw new FormError(`${labelOf(key)} must be a value like ${asTyped(before)}.`);
}

export function readMsOf(form: URLSearchParams): number | undefined {
  const readMs = form.get('readMs') ?? '';
  return /^\d{1,10}$/.test(readMs) ? Number(readMs) : undefined;
}

export function decisionOf(form: URLSearchParams, { payload }: ApprovalRequest, reviewer: string): Decision {
  const outcome = form.get('outcome');
  const answer = { reviewer, readMs: readMsOf(form) };
  if (outcome === 'approve') return { ...answer, outcome };
  if (outcome === 'reject') {
    const code = form.get('code') ?? '';
    if (!Object.hasOwn(REASONS, code)) throw new FormError('Choose a reason for rejecting.');
    return { ...answer, outcome, reason: { code, text: form.get('text')?.trim() || undefined } };
  }
  if (outcome !== 'edit') throw new FormError('Choose approve, edit or reject.');
  const editedPayload = fromFields(
    fieldsOf(payload).map(([key, value], index) => [key, typedValue(key, value, form.get(`field${index}`))]),
    payload,
  );
  if (isDeepStrictEqual(editedPayload, payload))
    throw new FormError('Nothing was changed. Change a value, or approve the request as it is.');
  return { ...answer, outcome, editedPayload };
}
