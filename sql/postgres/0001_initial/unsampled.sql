-- ANALYZE copies sample values into the catalogue, where an erasure would not reach them.
ALTER TABLE ledger ALTER body SET STATISTICS 0, ALTER salt SET STATISTICS 0;
ALTER TABLE people ALTER name SET STATISTICS 0;
ALTER TABLE credentials ALTER name SET STATISTICS 0;
