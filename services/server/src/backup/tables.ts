import type { EntityManager } from 'typeorm';
import { sql } from '../stores/sql-files';

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

/** From the catalogue, so a new table is in every backup without a word here. */
export const tablesOf = (manager: EntityManager): Promise<Table[]> => manager.query(sql('backup/tables'));
