import { canonicalJson, sha256Hex } from '@gatewatch/core/log/hashing';
import { GatewatchError } from '../gatewatch-error';
import type { ApprovalRequest, Call, Refusal, Verdict } from '../shapes';
import type { PermitStore } from './permit-store';

interface Registered {
  origin: 'real' | 'canary';
  action: string;
  digest: string;
  quorum: number;
  proposeOnly: boolean;
}

interface Records {
  request: Registered;
  vote: { reviewer: string; digest: string };
  /** `digest` is that of the call that was approved. It is the permit, when the request is real. */
  verdict: Verdict & { digest?: string };
  spent: 'executed' | 'withdrawn';
}

/** The trip through JSON refuses what JSON cannot hold, such as a bigint, which would escape the hash. */
const digestOf = ({ action, payload }: Omit<Call, 'requestId'>): string =>
  sha256Hex(canonicalJson(JSON.parse(JSON.stringify({ action, payload }))));

/**
 * Decides what may run, with no network. A call runs only if this gate registered it as real, it was
 * approved with exactly this action and payload, and it has not run before. Each record is written
 * once, so no repeat, race or restart can turn a canary into a real request or renew a permit, and a
 * missing record means that nothing runs.
 */
export class Permits {
  constructor(
    private readonly gate: string,
    private readonly store: PermitStore,
  ) {}

  /** False if the id was known already. Whatever replaces a canary is a canary too. */
  async register(request: ApprovalRequest, origin: Registered['origin']): Promise<boolean> {
    const { requestId, action, quorum = 1, route, supersedes } = request;
    const digest = digestOf(request);
    if (supersedes && (await this.read('request', supersedes))?.origin === 'canary') origin = 'canary';
    const registered = { origin, action, digest, quorum, proposeOnly: route === 'propose_only' };
    const isNew = await this.write('request', requestId, registered, origin === 'canary');
    if (!isNew && (await this.read('request', requestId))?.digest !== digest) {
      throw new GatewatchError(
        'misuse',
        `The id ${requestId} is already in use for another action or payload. Give this request a new id.`,
      );
    }
    const unattended = route === 'auto' || route === 'sample';
    if (isNew && unattended) await this.write('verdict', requestId, { outcome: 'approve', digest });
    return isNew;
  }

  /**
   * Counts one answer, and tells whether the request is now settled. The first verdict stands, but a
   * later one that disagrees withdraws a permit that has not been spent.
   */
  async answer(requestId: string, verdict: Verdict, reviewer?: string): Promise<boolean> {
    const request = await this.known(requestId);
    const digest = approvedDigest(request, verdict);
    const short =
      digest && request.quorum > 1 && (await this.vote(requestId, digest, reviewer)) < request.quorum;
    if (!short && (await this.write('verdict', requestId, { ...verdict, digest }))) return true;
    const standing = await this.read('verdict', requestId);
    if (standing?.digest && standing.digest !== digest)
      await this.write('spent', requestId, 'withdrawn', true);
    return standing !== undefined;
  }

  /** Settles a request whose deadline has passed. False if it was settled already. */
  async lapse(requestId: string, approved: boolean): Promise<boolean> {
    const { digest } = await this.known(requestId);
    return this.write(
      'verdict',
      requestId,
      approved ? { outcome: 'approve', digest } : { outcome: 'expire' },
    );
  }

  async verdict(requestId: string): Promise<Verdict | undefined> {
    const found = await this.read('verdict', requestId);
    if (!found?.digest) return found;
    if ((await this.read('spent', requestId)) === 'withdrawn') return { outcome: 'cancel' };
    const { digest, ...verdict } = found;
    return verdict;
  }

  /** Spends the call's permit, or says why there is none. */
  async spend(call: Call): Promise<Refusal | undefined> {
    const { requestId } = call;
    const request = await this.read('request', requestId);
    if (!request) return 'unknown_request';
    const approved = (await this.read('verdict', requestId))?.digest;
    // This comes first, so that a refusal gives no undecided canary away.
    if (!approved || request.proposeOnly) return 'not_approved';
    if (request.origin !== 'real') return 'canary';
    if (approved !== digestOf(call)) return 'payload_mismatch';
    if (await this.write('spent', requestId, 'executed', true)) return undefined;
    return (await this.read('spent', requestId)) === 'withdrawn' ? 'not_approved' : 'already_executed';
  }

  /** How many different people have now approved this very call. */
  private async vote(requestId: string, digest: string, reviewer: string | undefined): Promise<number> {
    if (reviewer === undefined) return 0;
    const agreed = new Set([reviewer]);
    for (let seat = 0; !(await this.write('vote', [requestId, seat], { reviewer, digest })); seat++) {
      const vote = await this.read('vote', [requestId, seat]);
      if (vote?.digest === digest) agreed.add(vote.reviewer);
    }
    return agreed.size;
  }

  private async known(requestId: string): Promise<Registered> {
    const request = await this.read('request', requestId);
    if (request) return request;
    throw new GatewatchError(
      'misuse',
      `Request ${requestId} is not known here, so it cannot run. Pass it to request() first, and give every process of this gate the same stateDir or store.`,
    );
  }

  private key(kind: keyof Records, id: unknown): string {
    return `${kind}-${sha256Hex(JSON.stringify([this.gate, id]))}`;
  }

  private async read<Kind extends keyof Records>(
    kind: Kind,
    id: unknown,
  ): Promise<Records[Kind] | undefined> {
    const value = await this.store.get(this.key(kind, id));
    return value ? JSON.parse(value) : undefined;
  }

  private async write<Kind extends keyof Records>(
    kind: Kind,
    id: unknown,
    value: Records[Kind],
    lasting = false,
  ) {
    return (await this.store.add(this.key(kind, id), JSON.stringify(value), lasting)) === true;
  }
}

function approvedDigest({ action, digest }: Registered, { outcome, editedPayload }: Verdict) {
  if (outcome === 'edit') return digestOf({ action, payload: editedPayload });
  return outcome === 'approve' ? digest : undefined;
}
