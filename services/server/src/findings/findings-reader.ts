import type { Principal } from '@gatewatch/core/access/roles';
import type { Finding, Findings } from '@gatewatch/core/findings/finding';
import { byUrgency, judgeGate } from '@gatewatch/core/findings/judge';
import { sha256Hex } from '@gatewatch/core/log/hashing';
import type { Filters } from '@gatewatch/core/metrics/query';
import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { Scopes } from '../analytics/scope';
import { People } from '../rollup/people';
import { Postgres } from '../stores/postgres';
import { EvidenceReader } from './evidence-reader';
import { StoredFinding } from './finding.entity';

function lifeOf(stored: StoredFinding | undefined): Pick<Finding, 'openedAt' | 'acknowledged'> {
  const { openedAt, acknowledgedBy: by, acknowledgedAt: at, note } = stored ?? {};
  return {
    openedAt: openedAt?.toISOString() ?? null,
    acknowledged: by && at ? { by, note: note ?? '', at: at.toISOString() } : null,
  };
}

@Injectable()
export class FindingsReader {
  constructor(
    private readonly postgres: Postgres,
    private readonly scopes: Scopes,
    private readonly evidence: EvidenceReader,
    private readonly people: People,
  ) {}

  /** Judged as of the window's end. A person is always judged beside their rota, whatever the filter. */
  async read({ reviewer: only, ...filters }: Filters, caller: Principal): Promise<Findings> {
    const scope = await this.scopes.of(filters, caller);
    const judged = [...(await this.evidence.ofGates(scope))].map(([gate, evidence]) => ({
      gate,
      ...judgeGate(evidence),
    }));
    const wanted = ({ reviewer }: { reviewer?: string }) => only === undefined || reviewer === only;
    const concluded = judged.flatMap(({ gate, conclusions }) =>
      conclusions.filter(wanted).map((conclusion) => ({ gate, ...conclusion })),
    );

    const keys = await this.people.keysOf(concluded.flatMap(({ reviewer }) => reviewer ?? []));
    const live = scope.gates.filter(({ today }) => scope.to >= today).map(({ gate }) => gate);
    const open = await this.postgres.manager.findBy(StoredFinding, { gate: In(live), clearedAt: IsNull() });
    const stored = new Map(open.map((finding) => [finding.id, finding]));
    const findings = concluded.sort(byUrgency).map((finding): Finding => {
      const { gate, kind, reviewer, action, cardVersion, subject } = finding;
      const id = sha256Hex(
        JSON.stringify([gate, kind, reviewer && keys.get(reviewer), action, cardVersion, subject]),
      ).slice(0, 20);
      return { id, ...finding, ...lifeOf(stored.get(id)) };
    });
    const gates = judged.map(({ gate, health }) => ({
      gate,
      ...health,
      standings: health.standings.filter(wanted),
    }));
    return { position: scope.rollup.position, from: scope.from, to: scope.to, findings, gates };
  }
}
