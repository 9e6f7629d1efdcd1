import type { Signal } from '@gatewatch/core/fold/coverage';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('gates')
export class StoredGate {
  @PrimaryColumn('text') name!: string;
  @Column('timestamptz', { name: 'first_at' }) firstAt!: Date;
  @Column('timestamptz', { name: 'last_at' }) lastAt!: Date;
  @Column('timestamptz', { name: 'last_received_at' }) lastReceivedAt!: Date;
  @Column('text', { array: true }) reports!: Signal[];
  @Column('boolean') simulated!: boolean;
}
