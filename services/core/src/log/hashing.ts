import { hash } from 'node:crypto';
import { configure } from 'safe-stable-stringify';

const stringify = configure({ deterministic: true, circularValue: Error, bigint: false });

/** RFC 8785 canonical JSON. It never contains a raw newline or NUL. */
export const canonicalJson = (value: object | string | number | boolean | null): string =>
  stringify(value) as string;

export const sha256Hex = (data: string | Uint8Array): string => hash('sha256', data);
