import type { Instance } from '@gatewatch/core/canaries/instantiate';
import type { Template } from '@gatewatch/core/canaries/template';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('canary_gates')
export class CanaryGate {
  @PrimaryColumn('text') gate!: string;
  @Column('boolean') armed!: boolean;
  @Column('text', { name: 'disarmed_by', nullable: true }) disarmedBy!:
    'tripwire' | 'kill_switch' | 'failed_drill' | null;
  @Column('timestamptz', { name: 'disarmed_at', nullable: true }) disarmedAt!: Date | null;
  @Column('timestamptz', { name: 'drill_passed_at', nullable: true }) drillPassedAt!: Date | null;
  @Column('text', { nullable: true }) notice!: string | null;
  @Column('timestamptz', { name: 'notice_at', nullable: true }) noticeAt!: Date | null;
  @Column('float8', { name: 'weighed_up_to' }) weighedUpTo!: number;
  @Column('float8') shortfall!: number;
  @Column('integer', { name: 'follow_ups', array: true }) followUps!: number[];
  @Column('boolean', { name: 'claims_by_name' }) claimsByName!: boolean;
  @Column('boolean', { name: 'ids_stand_out' }) idsStandOut!: boolean;
}

@Entity('canary_templates')
export class StoredTemplate {
  @PrimaryColumn('text') gate!: string;
  @PrimaryColumn('text') name!: string;
  @Column('json') template!: object;
  @Column('text', { name: 'retired_reason', nullable: true }) retiredReason!: string | null;
  @Column('timestamptz', { name: 'retired_at', nullable: true }) retiredAt!: Date | null;
}

@Entity('canaries')
export class Plant {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') gate!: string;
  @Column('text') state!: 'waiting' | 'delivered' | 'closed';
  @Column('text', { name: 'request_id' }) requestId!: string;
  @Column('text') template!: string;
  @Column('boolean', { name: 'follow_up' }) followUp!: boolean;
  @Column('integer', { nullable: true }) person!: number | null;
  @Column('json', { nullable: true }) instance!: object | null;
  @Column('date', { name: 'planted_on' }) plantedOn!: string;
  @Column('timestamptz', { name: 'due_at' }) dueAt!: Date;
  @Column('timestamptz', { name: 'closes_at' }) closesAt!: Date;
  @Column('timestamptz', { name: 'delivered_at', nullable: true }) deliveredAt!: Date | null;
  @Column('boolean') tripped!: boolean;
}

// TypeORM's update types cannot follow recursive JSON, so those columns are plain objects and read through these.
export const templateOf = ({ template }: StoredTemplate) => template as Template;
export const instanceOf = ({ instance }: Plant) => instance as Instance & { idPasses: boolean };
