import type { Type } from '@nestjs/common';

/** What one folder adds to the server. Services load in every process; the rest load with their role. */
export interface Feature {
  services?: Type[];
  /** Controllers of the `ingest` role. */
  ingest?: Type[];
  /** Controllers of the `api` role. */
  api?: Type[];
  /** Providers with scheduled methods, for the `scheduler` role. */
  scheduler?: Type[];
}
