import { cardText } from '@gatewatch/core/cards/card-text';
import { card } from '../src/example/card';
import { inbox } from '../src/example/views';

test("the example's card shows any payload and facts, as text", () => {
  const markup = `"><img src=x onerror='alert(1)'>`;
  const request = {
    requestId: markup,
    action: markup,
    currency: 'USD',
    payload: { invoice: markup, [markup]: markup, amount: 1234.5 },
    facts: { policy_limit: 500, earlier: [{ approvedAmount: 0.125 }], verified: false },
  };
  expect(inbox([request], request).source).not.toContain('<img');
  const text = cardText({ version: '1', mediaType: 'text/html', content: card(request).source }).replace(
    /\s+/g,
    ' ',
  );
  for (const words of [
    `Invoice ${markup}`,
    'Amount $1,234.50',
    'Policy limit 500',
    'Approved amount $0.125',
    'Verified No',
  ])
    expect(text).toContain(words);
});
