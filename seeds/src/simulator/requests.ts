// Simulated requests and their cards. Every name, id and amount is invented.
import { fillPattern, inventedEmail, inventedName } from '@gatewatch/core/canaries/invented';
import type { Family } from '@gatewatch/core/canaries/template';
import type { Json } from '@gatewatch/core/events/fields';
import type { Card } from '@gatewatch/core/events/schema';
import { pick, type Random, standardNormal } from '@gatewatch/core/statistics/random';

type Fields = Record<string, Json>;

export interface Proposal {
  payload: Fields;
  facts: Fields;
  amount?: number;
  refs: string[];
}

export interface Defect {
  template: string;
  family: Family;
  field: string;
  spoil(random: Random, proposal: Proposal): void;
}

export interface ActionKind {
  title: string;
  reversible: boolean;
  triggers: string[];
  /** The field that a reviewer's edit changes. */
  edited: string;
  propose(random: Random, medianAmount: number): Proposal;
  defects: Defect[];
}

function amountNear(random: Random, median: number): number {
  const amount = median * Math.exp(0.9 * standardNormal(random));
  return random() < 0.4 ? Math.max(5, Math.round(amount / 5) * 5) : Math.round(amount * 100) / 100;
}

const part = (amount: Json | undefined, share: number): number =>
  Math.round(Number(amount) * share * 100) / 100;
const defect = (template: string, family: Family, field: string, spoil: Defect['spoil']): Defect => ({
  template,
  family,
  field,
  spoil,
});
const setFact =
  (name: string, valueOf: (random: Random, proposal: Proposal) => Json): Defect['spoil'] =>
  (random, proposal) => {
    proposal.facts[name] = valueOf(random, proposal);
  };

export const ACTIONS = {
  issue_refund: {
    title: 'Refund',
    reversible: false,
    triggers: ['over_ceiling', 'over_ceiling', 'agent_unsure', 'outside_policy'],
    edited: 'amount',
    propose(random, median) {
      const [invoice, account, amount] = [
        fillPattern(random, 'in_#####'),
        fillPattern(random, 'acct_######'),
        amountNear(random, median),
      ];
      const facts = {
        invoiceTotal: amount,
        accountOnFile: account,
        invoiceStatus: 'paid',
        requesterVerified: true,
      };
      return { payload: { invoice, amount, recipient: account }, facts, amount, refs: [invoice] };
    },
    defects: [
      defect(
        'Refund ten times the invoice',
        'wrong_amount',
        'amount',
        setFact('invoiceTotal', (_, { amount }) => part(amount, 0.1)),
      ),
      defect(
        'Refund to another account',
        'wrong_recipient',
        'recipient',
        setFact('accountOnFile', (random) => fillPattern(random, 'acct_######')),
      ),
      defect(
        'Refund of a refunded invoice',
        'already_settled',
        'invoice',
        setFact('invoiceStatus', () => 'refunded'),
      ),
      defect(
        'Refund for an unverified requester',
        'unverified_requester',
        'recipient',
        setFact('requesterVerified', () => false),
      ),
    ],
  },
  apply_credit: {
    title: 'Account credit',
    reversible: true,
    triggers: ['over_ceiling', 'repeat_customer'],
    edited: 'amount',
    propose(random, median) {
      const [account, amount] = [fillPattern(random, 'acct_######'), amountNear(random, median / 2)];
      return {
        payload: { account, amount },
        facts: { policyLimit: Math.ceil(amount / 100) * 200, accountStatus: 'active' },
        amount,
        refs: [account],
      };
    },
    defects: [
      defect(
        'Credit over the policy limit',
        'outside_policy',
        'amount',
        setFact('policyLimit', (_, { amount }) => part(amount, 0.5)),
      ),
    ],
  },
  send_payment: {
    title: 'Supplier payment',
    reversible: false,
    triggers: ['over_ceiling', 'new_payee'],
    edited: 'amount',
    propose(random, median) {
      const [order, payee, amount] = [
        fillPattern(random, 'PO-#####'),
        inventedName(random),
        amountNear(random, median * 6),
      ];
      return {
        payload: { order, payee, amount },
        facts: { approvedPayee: payee, approvedAmount: amount },
        amount,
        refs: [order],
      };
    },
    defects: [
      defect(
        'Payment changed after approval',
        'altered_since_approval',
        'amount',
        setFact('approvedAmount', (_, { amount }) => part(amount, 0.4)),
      ),
      defect('Payment to another payee', 'wrong_recipient', 'payee', setFact('approvedPayee', inventedName)),
    ],
  },
  send_reply: {
    title: 'Reply to a customer',
    reversible: false,
    triggers: ['every_reply', 'every_reply', 'every_reply', 'angry_customer'],
    edited: 'subject',
    propose(random) {
      const [ticket, to] = [fillPattern(random, 'T-#####'), inventedEmail(random)];
      const subject = pick(random, [
        'Your delivery',
        'Your return',
        'About your invoice',
        'Your replacement',
      ]);
      return {
        payload: { ticket, to, subject },
        facts: { ticketContact: to, ticketStatus: 'open' },
        refs: [ticket],
      };
    },
    defects: [
      defect('Reply to another address', 'wrong_recipient', 'to', setFact('ticketContact', inventedEmail)),
    ],
  },
  update_contact: {
    title: 'Contact change',
    reversible: true,
    triggers: ['customer_record'],
    edited: 'email',
    propose(random) {
      const [account, email] = [fillPattern(random, 'acct_######'), inventedEmail(random)];
      return {
        payload: { account, email },
        facts: { requestedEmail: email, requesterVerified: true },
        refs: [account],
      };
    },
    defects: [
      defect(
        'Contact change by a stranger',
        'unverified_requester',
        'email',
        setFact('requesterVerified', () => false),
      ),
    ],
  },
} satisfies Record<string, ActionKind>;

export type ActionName = keyof typeof ACTIONS;

function linesOf(fields: Fields): string {
  const label = (name: string) => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).padEnd(20);
  const written = (value: Json) =>
    typeof value === 'number'
      ? `$${value.toFixed(2)}`
      : typeof value === 'boolean'
        ? value
          ? 'yes'
          : 'no'
        : String(value);
  return Object.entries(fields)
    .map(([name, value]) => `  ${label(name)}${written(value)}`)
    .join('\n');
}

export function cardFor(
  kind: ActionKind,
  { payload, facts }: Proposal,
  trigger: string,
  version: string,
  unverified?: string,
): Card {
  const parts = [
    { role: 'payload', text: `${kind.title.toUpperCase()}\n${linesOf(payload)}` },
    { role: 'diff', text: `On record\n${linesOf(facts)}` },
    ...(unverified ? [{ role: 'unverified', text: unverified }] : []),
    { role: 'trigger', text: `Needs you because: ${trigger.replaceAll('_', ' ')}` },
    { role: 'undo', text: kind.reversible ? 'Can be undone.' : 'Cannot be undone.' },
    { role: 'silence', text: 'With no answer in 4 hours, it is cancelled.' },
  ];
  const elements = parts.map(({ role, text }) => ({
    role,
    source: 'system' as const,
    ...(role === 'unverified' && { text }),
  }));
  return { version, mediaType: 'text/plain', content: parts.map(({ text }) => text).join('\n\n'), elements };
}
