import { NameRemover } from '@gatewatch/core/audit/name-remover';
import { Injectable } from '@nestjs/common';
import { type EntityManager, IsNull, Not } from 'typeorm';
import { Credential } from '../access/credential.entity';
import { Eraser } from '../audit/eraser';
import { CanaryGate, Plant } from '../canaries/canary.entities';
import { Clock } from '../clock';
import { StoredFinding } from '../findings/finding.entity';

/** Takes an erased person out of the working tables that stand beside the ledger. */
@Injectable()
export class HeldNames {
  constructor(
    eraser: Eraser,
    private readonly clock: Clock,
  ) {
    eraser.addHolder(this);
  }

  async forgetPerson(manager: EntityManager, name: string, pseudonym: string): Promise<void> {
    const remover = new NameRemover(new Map([[name, pseudonym]]));
    const cleaned = (text: string | null) => text && remover.fromText(text);
    for (const { id, acknowledgedBy, note } of await manager.findBy(StoredFinding, {
      acknowledgedBy: Not(IsNull()),
    })) {
      await manager.update(StoredFinding, id, {
        acknowledgedBy: cleaned(acknowledgedBy),
        note: cleaned(note),
      });
    }
    for (const { gate, notice } of await manager.find(CanaryGate))
      await manager.update(CanaryGate, gate, { notice: cleaned(notice) });
    // A canary that is still waiting may list the person among those eligible.
    for (const { id, instance } of await manager.findBy(Plant, { state: 'waiting' })) {
      await manager.update(Plant, id, { instance: remover.from(instance as never) as object });
    }
    await manager.update(Credential, [{ name, kind: 'member' }, { email: name.toLowerCase() }], {
      email: null,
      revokedAt: this.clock.date(),
    });
  }
}
