import type { Role } from '@gatewatch/core/access/roles';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('credentials')
export class Credential {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') kind!: 'key' | 'link' | 'session' | 'member';
  @Column('text') hash!: string;
  @Column('text') name!: string;
  @Column('text') role!: Role;
  @Column('text', { array: true, nullable: true }) gates!: string[] | null;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('uuid', { name: 'key_id', nullable: true }) keyId!: string | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'expires_at', nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { name: 'revoked_at', nullable: true }) revokedAt!: Date | null;
}
