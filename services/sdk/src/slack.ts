import type { KnownBlock, PlainTextElement } from '@slack/types';
import type { Gate } from './gate';
import { GatewatchError } from './gatewatch-error';
import { REASONS } from './reasons';
import type { ApprovalRequest } from './shapes';

/** Matches the `action_id` of both controls, for Bolt's `app.action`. */
export const SLACK_ACTIONS = /^gatewatch_(approve|reject)$/;

// Slack's limits.
const MOST_BLOCKS = 50;
const SECTION_TEXT = /[^]{1,1500}/gu;
const MOST_BLOCK_ID = 255;

export interface SlackMessage {
  text: string;
  blocks: KnownBlock[];
}

export interface SlackOptions {
  /** Your own card, in place of the one that lists payload and facts. The controls are added below it. */
  card?: { version: string; blocks(request: ApprovalRequest): KnownBlock[] };
}

export interface SlackApprovals {
  /** Has `send` post the request's card, and then reports the card as shown to the channel. */
  post<Sent>(request: ApprovalRequest, send: (message: SlackMessage) => Promise<Sent>): Promise<Sent>;
  /** Records the click in a `block_actions` payload whose signature you have checked. Undefined for any other. */
  answer(payload: object): Promise<{ requestId: string; reviewer: string; settled: boolean } | undefined>;
}

interface BlockActions {
  user?: { id: string };
  actions?: { action_id: string; block_id: string; action_ts: string; selected_option?: { value: string } }[];
}

/** Plain text is never parsed, so a stranger's words can neither mention anyone nor hide a link. */
const plain = (text: string): PlainTextElement => ({ type: 'plain_text', text, emoji: false });

/** Long text goes on in further sections: a card that is cut short can hide the harm. */
function sections(title: string, value: unknown): KnownBlock[] {
  if (value === undefined) return [];
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  const lines = isRecord
    ? Object.entries(value).map(([key, field]) => `${key}: ${JSON.stringify(field)}`)
    : [JSON.stringify(value)];
  const pieces = [title, ...lines].join('\n').match(SECTION_TEXT) ?? [];
  return pieces.map((piece) => ({ type: 'section', text: plain(piece) }));
}

const PAYLOAD_AND_FACTS = {
  version: 'slack-payload-and-facts',
  blocks: ({ action, payload, facts }: ApprovalRequest): KnownBlock[] => [
    ...sections(`The agent wants to run ${action}`, payload ?? {}),
    { type: 'divider' },
    ...sections('The records say', facts),
  ],
};

const controls = (requestId: string): KnownBlock => ({
  type: 'actions',
  block_id: requestId,
  elements: [
    { type: 'button', action_id: 'gatewatch_approve', text: plain('Approve'), value: requestId },
    {
      type: 'static_select',
      action_id: 'gatewatch_reject',
      placeholder: plain('Reject because…'),
      options: Object.entries(REASONS).map(([value, label]) => ({ value, text: plain(label) })),
    },
  ],
});

/** Approvals in a Slack channel. Of a click, only who, when and which answer are reported. */
export function slackApprovals(gate: Gate, { card = PAYLOAD_AND_FACTS }: SlackOptions = {}): SlackApprovals {
  return {
    async post(request, send) {
      const { requestId } = request;
      const blocks = [...card.blocks(request), controls(requestId)];
      if (blocks.length > MOST_BLOCKS || requestId.length > MOST_BLOCK_ID) {
        const limits = `${MOST_BLOCKS} blocks and an id of ${MOST_BLOCK_ID} characters`;
        throw new GatewatchError(
          'misuse',
          `Request ${requestId} does not fit in Slack, which allows ${limits}.`,
        );
      }
      const sent = await send({ text: 'A request needs approval.', blocks });
      const content = JSON.stringify(blocks);
      const mediaType = 'application/vnd.slack.blocks+json';
      gate.shown(requestId, { surface: 'slack', card: { version: card.version, mediaType, content } });
      return sent;
    },

    async answer(payload) {
      const { user, actions } = payload as BlockActions;
      const click = actions?.find(({ action_id }) => SLACK_ACTIONS.test(action_id));
      if (!user || !click) return undefined;
      const { settled } = await gate.decide(click.block_id, {
        reviewer: user.id,
        outcome: click.action_id === 'gatewatch_approve' ? 'approve' : 'reject',
        reason: click.selected_option && { code: click.selected_option.value },
        at: new Date(Number(click.action_ts) * 1000).toISOString(),
      });
      return { requestId: click.block_id, reviewer: user.id, settled };
    },
  };
}
