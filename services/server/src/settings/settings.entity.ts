import type { Overrides } from '@gatewatch/core/settings/overrides';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('settings')
export class StoredSettings {
  @PrimaryColumn('text') gate!: string;
  /** Empty for the whole gate. */
  @PrimaryColumn('text') action!: string;
  @Column('jsonb') overrides!: Overrides;
}
