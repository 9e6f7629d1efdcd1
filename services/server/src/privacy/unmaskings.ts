import type { Unmasking } from '@gatewatch/core/access/masking';
import type { Principal } from '@gatewatch/core/access/roles';
import type { Settings } from '@gatewatch/core/settings/gate-settings';
import { MINUTE } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Clock } from '../clock';
import { Problem } from '../http/problem';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { SettingsStore } from '../settings/settings-store';

const UNMASKED = 'names_unmasked';
const LASTS = 15 * MINUTE;

/** A lead may need to talk to one person. Where only totals are shown, not even a lead sees who did what. */
const mayUnmask = ({ role }: Principal, privacy: Settings['reviewerPrivacy']): boolean =>
  role !== 'lead' || privacy !== 'totals';

/** Seeing names on a gate that hides them. The log's entry is itself the permission, so none goes unrecorded. */
@Injectable()
export class Unmaskings {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: LedgerReader,
    private readonly settings: SettingsStore,
    private readonly clock: Clock,
  ) {}

  async of(gate: string, caller: Principal): Promise<Unmasking> {
    const allowed = mayUnmask(caller, (await this.settings.of(gate))().reviewerPrivacy);
    const latest = await this.reader.operations([UNMASKED], gate, 50);
    const theirs = latest.find(({ body }) => body.actor === caller.name && body.detail.role === caller.role);
    const until = theirs ? Date.parse(theirs.body.at) + LASTS : 0;
    return { allowed, until: allowed && until > this.clock.now() ? new Date(until).toISOString() : null };
  }

  async start(gate: string, caller: Principal, reason: string): Promise<Unmasking> {
    if (!(await this.of(gate, caller)).allowed)
      throw new Problem(403, 'This gate shows only team totals. An auditor or an admin can unmask names.');
    await this.ledger.record({
      type: UNMASKED,
      gate,
      actor: caller.name,
      detail: { role: caller.role, reason },
    });
    return this.of(gate, caller);
  }
}
