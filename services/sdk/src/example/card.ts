import type { ApprovalRequest } from '../index';
import { type Html, html } from './html';

export const CARD_VERSION = 'side-by-side';

const MONEY_FIELD = /(amount|total)$/i;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function fieldsOf(value: unknown): [string, unknown][] {
  if (isRecord(value)) return Object.entries(value);
  return value === undefined ? [] : [['value', value]];
}

/** The inverse of `fieldsOf`, in the shape of `original`. */
export const fromFields = (fields: [string, unknown][], original: unknown): unknown =>
  isRecord(original) ? Object.fromEntries(fields) : fields[0]?.[1];

/** `invoiceTotal` and `invoice_total` both read "Invoice total". */
export function labelOf(key: string): string {
  const words = key.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function money(amount: number, currency = ''): string {
  const figure = amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 20 });
  return currency === 'USD' ? `$${figure}` : `${figure} ${currency}`.trim();
}

function valueOf(key: string, value: unknown, currency?: string): Html | string {
  if (typeof value === 'number' && MONEY_FIELD.test(key)) return money(value, currency);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value))
    return html`${value.map((item) => html`<div>${valueOf(key, item, currency)}</div>`)}`;
  return isRecord(value) ? list(value, currency) : String(value ?? 'None');
}

function list(value: unknown, currency?: string): Html {
  const rows = fieldsOf(value).map(
    ([key, field]) =>
      html`<div>
        <dt>${labelOf(key)}</dt>
        <dd>${valueOf(key, field, currency)}</dd>
      </div>`,
  );
  return rows.length > 0 ? html`<dl>${rows}</dl>` : html`<p>Nothing was given.</p>`;
}

/** What would run, beside what the records say. Gatewatch is sent exactly this markup. */
export const card = ({ action, payload, facts, currency }: ApprovalRequest): Html =>
  html`<article>
    <h2>${labelOf(action)}</h2>
    <div class="sides">
      <section>
        <h3>The agent wants to send</h3>
        ${list(payload, currency)}
      </section>
      <section>
        <h3>The records say</h3>
        ${list(facts, currency)}
      </section>
    </div>
  </article>`;
