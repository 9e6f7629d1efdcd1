import { GatewatchError } from './gatewatch-error';
import type { PermitStore } from './permits/permit-store';

export interface GateOptions {
  /** This gate's name in Gatewatch. */
  gate: string;
  /** `GATEWATCH_URL` by default. */
  url?: string;
  /** A key of role `gate`. `GATEWATCH_KEY` by default. */
  key?: string;
  /** A folder that outlives the process, for unsent events and permits. */
  stateDir: string;
  /** Keeps permits somewhere else, for a gate that runs on several machines. */
  store?: PermitStore;
  /** The longest that `claim`, `feedback`, `dispute`, `flush` and `close` wait on a call. 2,000 by default. */
  timeoutMs?: number;
  /** Hears of what goes wrong in the background. By default it is written to standard error. */
  onError?: (error: GatewatchError) => void;
}

export function requireText(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '') return value;
  throw new GatewatchError('misuse', `${name} is required, as text.`);
}

/** An outage fails every retry and every claim in the same words, so a repeat is left out for a minute. */
function printErrors(): (error: GatewatchError) => void {
  const printed = new Set<string>();
  return ({ message }) => {
    if (printed.has(message)) return;
    printed.add(message);
    setTimeout(() => printed.delete(message), 60_000).unref();
    console.error(`[gatewatch] ${message}`);
  };
}

export function withDefaults(options: GateOptions) {
  const { onError = printErrors(), timeoutMs = 2000, store } = options;
  return {
    gate: requireText('gate', options.gate),
    url: requireText('url (or GATEWATCH_URL)', options.url ?? process.env.GATEWATCH_URL),
    key: requireText('key (or GATEWATCH_KEY)', options.key ?? process.env.GATEWATCH_KEY),
    stateDir: requireText('stateDir', options.stateDir),
    store,
    timeoutMs,
    onError(error: GatewatchError): void {
      try {
        onError(error);
      } catch (thrown) {
        // A faulty handler must not stop a decision or the sending of events.
        console.error('[gatewatch] onError threw', thrown);
      }
    },
  };
}
