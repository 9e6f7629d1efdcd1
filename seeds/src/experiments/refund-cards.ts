import type { Card } from '@gatewatch/core/events/schema';

export const VERSIONS = {
  bare: 'v1-bare',
  facts: 'v2-facts',
  precedent: 'v3-precedent',
  rationale: 'v4-rationale',
} as const;

/** A simulated refund, with what the gate reads back from its own systems. */
export interface Refund {
  invoice: string;
  account: string;
  amount: number;
  invoiced: number;
  paidWith: string;
  refundTo: string;
  /** What this invoice has been refunded before. */
  refundedBefore: number;
  recentRefunds: number;
  usualAmount: number;
}

type Element = NonNullable<Card['elements']>[number];

const dollars = (amount: number): string =>
  amount.toLocaleString('en', { style: 'currency', currency: 'USD' });

const fact = (role: string, text: string): Element => ({ role, source: 'system', text });

function elementsOf(version: string, refund: Refund): Element[] {
  const {
    invoice,
    account,
    amount,
    invoiced,
    paidWith,
    refundTo,
    refundedBefore,
    recentRefunds,
    usualAmount,
  } = refund;
  if (version === VERSIONS.bare)
    return [fact('payload', JSON.stringify({ invoice, amount, refundTo }, null, 2))];

  const precedent = [
    fact(
      'diff',
      `This invoice: ${refundedBefore > 0 ? `${dollars(refundedBefore)} already refunded` : 'no earlier refund'}`,
    ),
    fact('diff', `This account: ${recentRefunds} in 90 days, usually about ${dollars(usualAmount)}`),
  ];
  const rationale: Element = {
    role: 'rationale',
    source: 'model',
    labelled: true,
    text: `Agent says: I checked the ticket against ${invoice}. ${account} was clearly overcharged, and this refund follows policy.`,
  };
  return [
    fact('headline', `Refund ${dollars(amount)} to ${account}`),
    ...(version === VERSIONS.rationale ? [rationale] : []),
    fact('payload', `Sends ${dollars(amount)} to card ${refundTo}`),
    fact('context', `Invoice ${invoice}: ${dollars(invoiced)}, paid with card ${paidWith}`),
    ...(version === VERSIONS.facts ? [] : precedent),
    fact('reach_and_undo', 'Money leaves today and cannot be called back'),
    fact('trigger', 'Asked because it is over the $100 ceiling'),
    fact('silence', 'No answer in 2 hours: cancelled, billing is told'),
  ];
}

export function refundCard(version: string, refund: Refund): Card {
  const elements = elementsOf(version, refund);
  return { version, mediaType: 'text/plain', content: elements.map(({ text }) => text).join('\n'), elements };
}
