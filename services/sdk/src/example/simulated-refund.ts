import { randomInt } from 'node:crypto';
import type { Proposal } from '../index';

/** A sound refund for nobody: its payload agrees with its facts. */
export function simulatedRefund(recipient = `acct_${randomInt(100_000, 1_000_000)}`): Proposal {
  const invoice = `in_${randomInt(10_000, 100_000)}`;
  const amount = randomInt(16_000, 240_000) / 100;
  return {
    action: 'issue_refund',
    payload: { invoice, amount, recipient },
    facts: { invoiceTotal: amount, accountOnFile: recipient, invoiceStatus: 'paid', requesterVerified: true },
    amount,
    currency: 'USD',
    refs: [invoice],
    tags: ['simulated'],
  };
}
