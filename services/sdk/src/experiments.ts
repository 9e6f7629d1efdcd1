import { type AssignmentPlan, assignedVersion, covers } from '@gatewatch/core/experiments/assignment';

export { type AssignmentPlan, assignedVersion };

export interface CardExperimentsOptions {
  /** Where Gatewatch is, such as http://127.0.0.1:4700. */
  url: string;
  key: string;
  gate: string;
  /** How often to ask for plans. 30 seconds by default. */
  refreshMs?: number;
  /** Told when the plans could not be fetched. The last ones stay in use. */
  onError?: (error: Error) => void;
}

export interface CardExperiments {
  /**
   * The card version to draw, or undefined when no experiment covers the request. It makes no call.
   * Pass the time of the request, so that a retry gets the same card after the experiment has ended.
   * Ask for a canary exactly as for a real request.
   */
  versionFor(request: { action: string; requestId: string; at?: Date | string }): string | undefined;
  /** Fetches the plans now. It never rejects. */
  refresh(): Promise<void>;
  close(): void;
}

const TIMEOUT_MS = 3000;

async function fetchPlans({ url, key, gate }: CardExperimentsOptions): Promise<AssignmentPlan[]> {
  const address = `${url.replace(/\/+$/, '')}/v1/gates/${encodeURIComponent(gate)}/experiment-plans`;
  const response = await fetch(address, {
    headers: { authorization: `Bearer ${key}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const body = (await response.json().catch(() => ({}))) as { plans?: AssignmentPlan[]; detail?: string };
  if (response.ok && Array.isArray(body.plans)) return body.plans;
  throw new Error(`Gatewatch gave no experiment plans (${response.status}). ${body.detail ?? ''}`.trim());
}

/** Follows a gate's experiments. It resolves even when Gatewatch is down, and never keeps a process alive. */
export async function followExperiments(options: CardExperimentsOptions): Promise<CardExperiments> {
  const { refreshMs = 30_000, onError = (error) => process.emitWarning(error) } = options;
  let plans: AssignmentPlan[] = [];
  const refresh = () => fetchPlans(options).then((fetched) => void (plans = fetched), onError);
  await refresh();
  const timer = setInterval(() => void refresh(), refreshMs).unref();
  return {
    versionFor({ action, requestId, at = new Date() }) {
      const plan = plans.find((candidate) => covers(candidate, action, new Date(at).getTime()));
      return plan && assignedVersion(plan, requestId);
    },
    refresh,
    close: () => clearInterval(timer),
  };
}
