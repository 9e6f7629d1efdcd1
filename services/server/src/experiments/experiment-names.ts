import { NameRemover } from '@gatewatch/core/audit/name-remover';
import type { Json } from '@gatewatch/core/events/fields';
import { canonicalJson } from '@gatewatch/core/log/hashing';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Eraser, type Holder } from '../audit/eraser';
import { RegisteredCard } from '../cards/registered-card.entity';
import { StoredExperiment } from './experiment.entity';

/** Takes an erased person out of plans and registered cards. Nothing that assigns or judges is touched. */
@Injectable()
export class ExperimentNames implements Holder {
  constructor(eraser: Eraser) {
    eraser.addHolder(this);
  }

  async forgetPerson(manager: EntityManager, person: string, pseudonym: string): Promise<void> {
    const remover = new NameRemover(new Map([[person, pseudonym]]));
    await manager.update(StoredExperiment, { frozenBy: person }, { frozenBy: pseudonym });
    for (const { gate, name, plan } of await manager.find(StoredExperiment)) {
      const hypothesis = plan.hypothesis && remover.fromText(plan.hypothesis);
      if (hypothesis !== plan.hypothesis)
        await manager.update(StoredExperiment, { gate, name }, { plan: { ...plan, hypothesis } });
    }
    for (const { gate, action, version, card } of await manager.find(RegisteredCard)) {
      const cleaned = canonicalJson(remover.from(JSON.parse(card) as Json));
      if (cleaned !== card)
        await manager.update(RegisteredCard, { gate, action, version }, { card: cleaned });
    }
  }
}
