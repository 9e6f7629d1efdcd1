let nextId = 0;

export const secondsAfter = (time, seconds) => new Date(Date.parse(time) + seconds * 1000).toISOString();

/**
 * Writes the events of one request. Each step is `[type, seconds after start, fields]`, and a
 * `requested` step is given the action `refund` unless it names another.
 */
export function story(gate, requestId, start, ...steps) {
  return steps.map(([type, seconds, fields = {}]) => ({
    id: `e${nextId++}`,
    type,
    gate,
    requestId,
    at: secondsAfter(start, seconds),
    ...(type === 'requested' && { action: 'refund' }),
    ...fields,
  }));
}

/** A request that one person was shown after a minute and answered `seconds` later. */
export function reviewed(gate, requestId, start, options = {} as Record<string, unknown>) {
  const {
    reviewer = 'ana',
    outcome = 'approve',
    seconds = 20,
    card = { version: 'v1' },
    decided,
    ...requested
  } = options;
  return story(
    gate,
    requestId,
    start,
    ['requested', 0, requested],
    ['shown', 60, { reviewer, card }],
    ['decided', 60 + Number(seconds), { reviewer, outcome, ...(decided as object) }],
  );
}
