import { Injectable } from '@nestjs/common';
import { ClickHouse } from '../stores/clickhouse';
import { Postgres } from '../stores/postgres';
import { People } from './people';
import { Rollup, ROLLUP_LOCK } from './rollup';

@Injectable()
export class ErasureFold {
  constructor(
    private readonly postgres: Postgres,
    private readonly clickHouse: ClickHouse,
    private readonly rollup: Rollup,
    private readonly people: People,
  ) {}

  /** Folds an erasure into the facts now, then drops those of the erased names that no fact refers to any more. */
  settle(names: string[]): Promise<void> {
    return this.postgres.exclusively(ROLLUP_LOCK, async () => {
      await this.rollup.catchUp();
      const keys = [...(await this.people.keysOf(names)).values()];
      if (keys.length === 0) return;
      const inUse = await this.clickHouse.query<{ reviewer: number }>('SELECT DISTINCT reviewer FROM facts');
      await this.postgres.query('DELETE FROM people WHERE key = ANY ($1) AND key <> ALL ($2)', [
        keys,
        inUse.map(({ reviewer }) => reviewer),
      ]);
    });
  }
}
