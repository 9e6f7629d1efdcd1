import type { ApprovalRequest, Card } from '@gatewatch/sdk';

export interface Refund {
  invoice: string;
  amount: number;
  recipient: string;
}

/** The parts of an application that the manual's examples take as given. */
export interface Host {
  inbox: Map<string, ApprovalRequest>;
  bank: { refund(refund: unknown): unknown };
  records: { lookUp(refund: unknown): object };
  render(request: ApprovalRequest): Card;
}
