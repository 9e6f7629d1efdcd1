/** The application around the manual's examples. `paid` lists what reached the bank. */
export function newHost() {
  const paid: unknown[] = [];
  return {
    paid,
    inbox: new Map(),
    bank: { refund: (refund) => `paid ${paid.push(refund)}` },
    records: { lookUp: ({ amount }) => ({ invoiceTotal: amount }) },
    render: ({ payload, facts }) => ({ version: 'v1', content: JSON.stringify({ payload, facts }) }),
  };
}
