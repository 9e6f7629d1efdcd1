import type { DeliverySummary, NewDestination } from '@gatewatch/core/alerts/alert';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';

@Entity('alert_destinations')
export class Destination {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text') format!: NewDestination['format'];
  @Column('text') url!: string;
  @Column('text') secret!: string;
  @Column('text', { array: true }) types!: NewDestination['types'];
  @Column('text', { array: true, nullable: true }) gates!: string[] | null;
}

@Entity('alert_deliveries')
export class Delivery {
  @PrimaryColumn('uuid') id!: string;
  @ManyToOne(() => Destination, { eager: true })
  @JoinColumn({ name: 'destination_id' })
  destination!: Destination;
  @Column('json') body!: object;
  @Column('text') status!: DeliverySummary['status'];
  @Column('integer') attempts!: number;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'next_attempt_at', nullable: true }) nextAttemptAt!: Date | null;
  @Column('text', { name: 'last_error', nullable: true }) lastError!: string | null;
}
