const MIB = 1024 * 1024;

/** What one call to the ingest endpoints may hold. */
export const LIMITS = {
  itemsPerCall: 5000,
  bytesPerCall: 16 * MIB,
  bytesPerCard: MIB,
  nesting: 64,
  labelLength: 256,
} as const;
