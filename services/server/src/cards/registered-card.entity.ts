import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('registered_cards')
export class RegisteredCard {
  @PrimaryColumn('text') gate!: string;
  @PrimaryColumn('text') action!: string;
  @PrimaryColumn('text') version!: string;
  /** Canonical JSON. */
  @Column('text') card!: string;
  @Column('bigint') position!: number;
}
