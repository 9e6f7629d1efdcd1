import { Term } from './term';

/** What each number is called and what it means, wherever it appears. */
export const GLOSSARY = {
  decisions: [
    'Decisions',
    "A person's last approve, edit or reject on a real request. Tests, rules and timeouts are not decisions.",
  ],
  approvalRate: [
    'Approval rate',
    'The share of decisions that approved without an edit. A high rate alone says nothing about care.',
  ],
  editRate: ['Edit rate', 'The share of decisions that changed the request before letting it through.'],
  rejectRate: ['Reject rate', 'The share of decisions that refused the request.'],
  editShare: [
    'Edit versus reject',
    'Of the requests that were not approved as they stood, the share that were edited rather than rejected.',
  ],
  catchRate: [
    'Catch rate',
    'Of the known-bad tests that a person answered, the share that they rejected or mended.',
  ],
  falseRejectRate: [
    'False rejects',
    'Of the known-good controls that a person answered, the share that they rejected.',
  ],
  undoRate: [
    'Later undone',
    'Of the requests let through at least 7 days ago, the share that were undone within 7 days.',
  ],
  gateRate: ['Gate rate', "The share of all the agent's actions that were sent to a person."],
  expiryRate: ['Expired', 'The share of gated requests whose deadline passed.'],
  traceOpenRate: [
    'Trace opened',
    'The share of gated requests on which someone opened the trace. Often means the card lacks facts.',
  ],
  tooFastRate: [
    'Too fast',
    'The share of approvals given in under a third of the time that the card takes to read, unless Settings say otherwise.',
  ],
  readSeconds: [
    'Read time',
    'From the card appearing to the decision. The median is the middle one: half were quicker. Waiting is never counted.',
  ],
  elapsedSeconds: [
    'Elapsed time',
    'From the request to the decision, queue included. It can prove haste, but never care.',
  ],
  interval: [
    '95% interval',
    'The range of true rates that fit these counts. Fewer cases make it wider; a rate outside it is unlikely.',
  ],
} as const satisfies Record<string, readonly [label: string, meaning: string]>;

export type GlossaryName = keyof typeof GLOSSARY;

export function Named({ term }: { term: GlossaryName }) {
  const [label, meaning] = GLOSSARY[term];
  return <Term means={meaning}>{label}</Term>;
}
