import { checkCard } from '../src/cards/card-checks';

const fact = (role) => ({ role, source: 'system', text: role });
const FACTS = ['payload', 'reach', 'undo', 'diff', 'trigger', 'unverified', 'silence'].map(fact);
const rationale = {
  role: 'rationale',
  source: 'model',
  text: 'The customer was charged twice.',
  labelled: true,
};

const withStatus = (wanted, card) =>
  checkCard({ version: 'v1', ...card }).flatMap(({ id, status }) => (status === wanted ? id : []));
const adviceOn = (card) => withStatus('advice', card);

test('a complete card draws no advice and leaves nothing unknown', () => {
  const card = { elements: [fact('headline'), fact('warning'), ...FACTS, rationale] };
  expect([...adviceOn(card), ...withStatus('unknown', card)]).toEqual([]);
});

test('what the gate did not declare is unknown, never a fault', () => {
  expect(new Set(checkCard({ version: 'v1' }).map(({ status }) => status))).toEqual(new Set(['unknown']));
  expect(withStatus('met', { content: 'Refund $20 to Acme' })).toEqual([
    'not_raw_json',
    'not_only_link',
    'length',
  ]);
  const undeclared = { elements: [...FACTS, { role: 'rationale', text: 'Seems fine.' }] };
  expect(withStatus('unknown', undeclared)).toEqual(['model_labelled']);
});

test.each([
  [['diff'], FACTS.filter(({ role }) => role !== 'diff')],
  [[], [...FACTS.slice(0, -1), fact('On-Silence')]],
  [['warning_first'], [...FACTS, fact('warning')]],
  [['model_after_facts'], [rationale, ...FACTS]],
  [['model_labelled'], [...FACTS, { ...rationale, labelled: false }]],
  [['model_short'], [...FACTS, { ...rationale, text: 'Fine. '.repeat(40) }]],
  [['facts_from_systems'], [...FACTS, { ...rationale, role: 'diff' }]],
  [['outsider_labelled'], [...FACTS, { role: 'ticket', source: 'outsider', labelled: false }]],
])('elements draw the advice %j', (advice, elements) => {
  expect(adviceOn({ elements })).toEqual(advice);
});

test.each([
  [['not_raw_json'], { content: 'Approve?\n{"invoice": "in_1", "amount": 1200}' }],
  [[], { content: 'Refund of $12.00 on invoice [1] for Acme' }],
  [['not_only_link'], { content: 'Approval needed: https://example.com/runs/1' }],
  [['not_only_link'], { content: '<a href="/runs/1">See the run</a>', mediaType: 'text/html' }],
  [[], { content: 'a field\n\n'.repeat(12) }],
  [['length'], { content: 'a field\n'.repeat(13) }],
  [['length'], { content: 'one long paragraph '.repeat(80) }],
])('text draws the advice %j', (advice, card) => {
  expect(adviceOn(card)).toEqual(advice);
});
