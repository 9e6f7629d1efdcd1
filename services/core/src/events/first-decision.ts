/** A command that records one decision, for someone who has just installed Gatewatch. */
export function firstDecisionCurl(url: string, key: string, decidedAt: string): string {
  const decision = {
    gate: 'support',
    requestId: 'first',
    action: 'refund',
    outcome: 'approve',
    reviewer: 'you',
    decidedAt,
  };
  return `curl ${url}/v1/decisions -H "Authorization: Bearer ${key}" -d '${JSON.stringify(decision)}'`;
}
