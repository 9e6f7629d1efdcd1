import type { FindingKind, Level } from '@gatewatch/core/findings/finding';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('findings')
export class StoredFinding {
  @PrimaryColumn('text') id!: string;
  @Column('text') gate!: string;
  @Column('text') kind!: FindingKind;
  @Column('text') level!: Level;
  @Column('text') summary!: string;
  @Column('timestamptz', { name: 'opened_at' }) openedAt!: Date;
  @Column('timestamptz', { name: 'cleared_at', nullable: true }) clearedAt!: Date | null;
  @Column('text', { name: 'alerted_level' }) alertedLevel!: Level;
  @Column('text', { name: 'acknowledged_by', nullable: true }) acknowledgedBy!: string | null;
  @Column('timestamptz', { name: 'acknowledged_at', nullable: true }) acknowledgedAt!: Date | null;
  @Column('text', { nullable: true }) note!: string | null;
}
