const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/**
 * Whether JSON or NDJSON nests too deeply or holds too many items, found without parsing it.
 * Parsing 16 MiB of brackets would take seconds and hundreds of megabytes.
 */
export function outlinePast(
  bytes: Uint8Array,
  limits: { nesting: number; items: number },
): 'nesting' | 'items' | undefined {
  let [depth, items, itemDepth] = [0, 0, -1];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (itemDepth === -1) itemDepth = byte === OPEN_LIST ? 1 : 0;
      if (depth === itemDepth && ++items > limits.items) return 'items';
      if (++depth > limits.nesting + itemDepth) return 'nesting';
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
  }
  return undefined;
}
