import type { Gate } from '@gatewatch/sdk';
import { langchainApprovals } from '@gatewatch/sdk/langchain';
import { interrupt, type LangGraphRunnableConfig } from '@langchain/langgraph';
import type { ToolApprovalDecision } from 'langchain';
import type { Host, Refund } from './host';

export function wire(gate: Gate, { bank }: Host) {
  // <manual>
  const approvals = langchainApprovals(gate);

  async function refundNode({ id, refund }: { id: string; refund: Refund }, config: LangGraphRunnableConfig) {
    const name = 'issue_refund';
    const asked = { type: 'tool_approval', tool_call_id: id, name, args: refund, description: 'Refund' };
    const answer: ToolApprovalDecision = interrupt(asked);
    const args = answer.type === 'edit' ? answer.edited_action.args : refund;
    const { ran } = await approvals.execute({ id, name, args }, config, () => bank.refund(args));
    return { paid: ran };
  }
  // </manual>
  return { approvals, refundNode };
}
