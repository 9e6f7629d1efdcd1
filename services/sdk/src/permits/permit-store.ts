/**
 * Where permits are kept: a map in which each key is written once. Every process of one gate must
 * share it. `INSERT ... ON CONFLICT DO NOTHING` and Redis's `SET NX` both fit.
 */
export interface PermitStore {
  /**
   * Stores the value unless the key has one, atomically, and tells whether it did. A `lasting` record
   * (a canary's mark, a spent permit) must never be lost. Others may be removed after 90 days.
   */
  add(key: string, value: string, lasting: boolean): boolean | Promise<boolean>;
  get(key: string): string | null | undefined | Promise<string | null | undefined>;
}
