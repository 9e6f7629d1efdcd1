import type { Plan } from '@gatewatch/core/experiments/plan';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('experiments')
export class StoredExperiment {
  @PrimaryColumn('text') gate!: string;
  @PrimaryColumn('text') name!: string;
  @Column('jsonb') plan!: Plan;
  @Column('timestamptz', { name: 'frozen_at' }) frozenAt!: Date;
  @Column('text', { name: 'frozen_by' }) frozenBy!: string;
  @Column('bigint') position!: number;
  @Column('timestamptz', { name: 'stopped_at', nullable: true }) stoppedAt!: Date | null;
}
