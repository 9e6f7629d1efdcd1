import { type Mask, maskReply } from '@gatewatch/core/access/masking';
import { reaches } from '@gatewatch/core/access/roles';
import type { Json } from '@gatewatch/core/events/fields';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Gates } from '../analytics/gates';
import { Problem } from '../http/problem';
import { People } from '../rollup/people';
import { SettingsStore } from '../settings/settings-store';
import { Unmaskings } from './unmaskings';

/** Routes whose replies hold the ledger's own bytes or are streamed, and so cannot be masked. */
const VERBATIM_ROUTE = /^\/v1\/(log\/entries|exports\/(requests|evals)|gates\/:gate\/evidence)$/;
const STREAMED_METRICS = '/v1/exports/metrics';

/** Made from the person's key, which no reply reveals, so it cannot be worked out from a name. It differs between gates. */
const pseudonymFor = (gate: string, key: number): string =>
  `Reviewer ${parseInt(sha256Hex(`${gate}\n${key}`).slice(0, 12), 16)
    .toString(36)
    .slice(-6)
    .toUpperCase()}`;

type Named = { gate?: unknown; reviewer?: unknown; by?: unknown };

/** Applies each gate's `reviewerPrivacy` to every read, in one place, so that a new route cannot forget it. */
@Injectable()
export class Veil {
  private readonly masks = new WeakMap<FastifyRequest, Map<string, Mask>>();

  constructor(
    private readonly settings: SettingsStore,
    private readonly people: People,
    private readonly gates: Gates,
    private readonly unmaskings: Unmaskings,
  ) {}

  cover(fastify: FastifyInstance): void {
    fastify.addHook('onRoute', (route) => {
      if (!route.config?.needs?.includes('read')) return;
      route.preHandler = (request) => this.screen(request);
      route.preSerialization = async (request, _reply, reply) => {
        const masks = this.masks.get(request);
        return masks
          ? maskReply(reply as Json, (gate) => masks.get(gate), masks.get(gateOf(request) ?? ''))
          : reply;
      };
    });
  }

  /** Refuses or narrows what would reveal a name, and turns a pseudonym in a filter back into its person. */
  private async screen(request: FastifyRequest): Promise<void> {
    const { principal, routeOptions } = request;
    const [named, query] = [gateOf(request), request.query as Named];
    const hiding = (await this.settings.gatesHidingNames()).filter(
      ({ gate }) => (named ?? gate) === gate && reaches(principal, gate),
    );
    if (hiding.length === 0) return;

    const keys = await this.people.everyone();
    const masks = new Map<string, Mask>();
    for (const { gate, privacy } of hiding) {
      if ((await this.unmaskings.of(gate, principal)).until) continue;
      const pseudonymOf = (name: string) =>
        keys.has(name) ? pseudonymFor(gate, keys.get(name) as number) : undefined;
      masks.set(gate, { totalsOnly: privacy === 'totals', pseudonymOf });
    }
    this.masks.set(request, masks);

    const byReviewer = String(query.by).includes('reviewer');
    const verbatim =
      VERBATIM_ROUTE.test(routeOptions.url ?? '') || (routeOptions.url === STREAMED_METRICS && byReviewer);
    const aboutPeople = byReviewer || query.reviewer !== undefined;
    if (named === undefined) {
      if (!(verbatim || aboutPeople) || masks.size === 0) return;
      const visible = (await this.gates.visibleTo(principal)).map(({ gate }) => gate);
      request.principal = { ...principal, gates: visible.filter((gate) => !masks.has(gate)) };
      return;
    }

    const mask = masks.get(named);
    if (mask && (verbatim || (aboutPeople && mask.totalsOnly))) {
      throw new Problem(
        403,
        "This gate hides its reviewers' names. Unmask them first, with a reason: POST /v1/gates/GATE/unmasking.",
      );
    }
    if (query.reviewer === undefined) return;
    const [person] = [...keys].find(([, key]) => pseudonymFor(named, key) === query.reviewer) ?? [];
    if (person !== undefined) query.reviewer = person;
    else if (mask) throw Problem.ofField('reviewer', 'must be a pseudonym, as this gate hides names');
  }
}

function gateOf({ params, query }: FastifyRequest): string | undefined {
  const gate = (params as Named).gate ?? (query as Named).gate;
  return typeof gate === 'string' ? gate : undefined;
}
