// What a gate tells Gatewatch. These are spelled out, not inferred from the server's schemas, so that
// the package's types need no other package. The compiler holds the two together where they meet.

export type Labels = string[] | Record<string, string>;

/** What would run. */
export interface Call<Payload = unknown> {
  requestId: string;
  action: string;
  /** The arguments, as JSON. A permit covers exactly these. */
  payload?: Payload;
}

export interface RequestDetails {
  /** Evidence read from other systems, against which a reviewer checks the payload. */
  facts?: unknown;
  amount?: number;
  currency?: string;
  /** Business ids, such as an invoice number. */
  refs?: Labels;
  /** The rules that sent this to a person. */
  triggers?: string[];
  /** `gate` by default. `auto` and `sample` may run at once; `propose_only` never runs. */
  route?: 'gate' | 'auto' | 'sample' | 'propose_only';
  reversible?: boolean;
  requester?: string;
  agent?: { name?: string; version?: string };
  expiresAt?: string;
  /** How many different people must approve. One by default. */
  quorum?: number;
  eligible?: string[];
  /** The id of the request that this one replaces. */
  supersedes?: string;
  tags?: Labels;
}

/** Something for a person to decide. A real request and a canary have this one shape. */
export interface ApprovalRequest<Payload = unknown> extends Call<Payload>, RequestDetails {}

/** A request that may not have an id yet. */
export type Proposal<Payload = unknown> = Omit<ApprovalRequest<Payload>, 'requestId'> & {
  requestId?: string;
};

export interface Card {
  version: string;
  /** The card exactly as the reviewer saw it. */
  content?: string;
  mediaType?: string;
  encoding?: 'utf8' | 'base64';
  elements?: { role: string; source?: 'system' | 'model' | 'outsider'; text?: string; labelled?: boolean }[];
}

export interface Showing {
  card: Card;
  /** Left out when the card was posted to a channel. */
  reviewer?: string;
  surface?: string;
}

export interface Reason {
  /** By convention `wrong_target`, `wrong_value`, `should_not_propose`, `needs_context` or `other`. */
  code?: string;
  text?: string;
}

export type Decision = {
  reason?: Reason;
  /** How long the card was on screen. */
  readMs?: number;
  /** Shared by the requests that one click decided. */
  batchId?: string;
  scope?: 'once' | 'standing';
  /** When it was decided, if not now. */
  at?: string;
} & (
  | { outcome: 'approve' | 'reject' | 'ask' | 'cancel'; editedPayload?: undefined }
  | { outcome: 'edit'; editedPayload: unknown }
) &
  ({ by?: 'human'; reviewer: string } | { by: 'rule' | 'grant' | 'model' | 'timeout'; reviewer?: string });

/** How a request was settled. It reads the same for a canary, and is no licence to run anything. */
export interface Verdict {
  outcome: 'approve' | 'edit' | 'reject' | 'cancel' | 'expire';
  editedPayload?: unknown;
  reason?: Reason;
  scope?: 'once' | 'standing';
}

export type Refusal = 'unknown_request' | 'not_approved' | 'canary' | 'payload_mismatch' | 'already_executed';

export type Execution<Result> = { ran: true; result: Result } | { ran: false; refusal: Refusal };

export interface Claim {
  /** The person who will be shown the canaries. */
  reviewer?: string;
  /** The most to take. One by default, or as many as `requestIds`. */
  limit?: number;
  /** Unused ids from your own generator. Pass them if your ids are sequential. */
  requestIds?: string[];
}

/** What a reviewer may be told about a canary once they have decided it. */
export interface Feedback {
  kind: 'bad' | 'good';
  result: 'caught' | 'missed' | 'control_passed' | 'control_rejected' | 'unscored';
  message: string;
  /** What was wrong with the request. Null for a control. */
  defect: string | null;
}
