import type { ApprovalRequest, Gate } from '@gatewatch/sdk';
import type { Host } from './host';
// <manual>
import { SLACK_ACTIONS, slackApprovals } from '@gatewatch/sdk/slack';
// </manual>

/** As much of a Bolt app as is used here. */
interface App {
  action(id: RegExp, listener: (args: { ack(): Promise<void>; body: object }) => Promise<void>): void;
  client: { chat: Record<'postMessage' | 'postEphemeral', (message: object) => Promise<unknown>> };
}

export function wire(gate: Gate, { inbox, bank }: Host, app: App, channel: string) {
  // <manual>
  const approvals = slackApprovals(gate);

  // For what `gate.request` and `gate.claim` return, alike.
  async function post(request: ApprovalRequest) {
    inbox.set(request.requestId, request);
    await approvals.post(request, (message) => app.client.chat.postMessage({ channel, ...message }));
  }

  app.action(SLACK_ACTIONS, async ({ ack, body }) => {
    await ack();
    const answer = await approvals.answer(body);
    const request = answer && inbox.get(answer.requestId);
    if (!request) return;
    await gate.execute(request, (approved) => bank.refund(approved));
    const feedback = await gate.feedback(request.requestId, answer.reviewer);
    if (feedback)
      await app.client.chat.postEphemeral({ channel, user: answer.reviewer, text: feedback.message });
  });
  // </manual>
  return { post };
}
