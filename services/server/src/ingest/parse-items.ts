import type { Fault } from '@gatewatch/core/events/faults';
import { LIMITS } from '@gatewatch/core/events/limits';
import { outlinePast } from '@gatewatch/core/events/outline';
import { decodeText, tooDeep } from '../http/body';
import { Problem } from '../http/problem';

/** A smaller body is quick to parse whatever its shape. */
const WORTH_OUTLINING = 2 ** 20;

const tooMany = () =>
  new Problem(413, `A call holds at most ${LIMITS.itemsPerCall} items. Send them in several calls.`);

function parseLines(text: string, wholeError: Error): unknown[] {
  const items: unknown[] = [];
  const faults: Fault[] = [];
  for (const [line] of text.matchAll(/\S[^\n]*/g)) {
    const index = items.length + faults.length;
    if (index === LIMITS.itemsPerCall) throw tooMany();
    try {
      items.push(JSON.parse(line));
    } catch (error) {
      // A first line that is not JSON by itself belongs to one broken document.
      if (index === 0)
        throw Problem.ofFaults(400, [
          { index, field: '', message: `is not valid JSON: ${wholeError.message}` },
        ]);
      faults.push({ index, field: '', message: `is not valid JSON: ${(error as Error).message}` });
    }
  }
  if (faults.length > 0) throw Problem.ofFaults(400, faults);
  return items;
}

/** The items of a body that is one JSON object, an array, or NDJSON. */
export function parseItems(body: Buffer | undefined): unknown[] {
  const past =
    body &&
    body.length > WORTH_OUTLINING &&
    outlinePast(body, { nesting: LIMITS.nesting, items: LIMITS.itemsPerCall });
  if (past) throw past === 'items' ? tooMany() : tooDeep();
  const text = body ? decodeText(body) : '';
  if (!/\S/.test(text))
    throw new Problem(400, 'The body is empty. Send a JSON object, an array of them, or NDJSON.');
  let whole: unknown;
  try {
    whole = JSON.parse(text);
  } catch (error) {
    return parseLines(text, error as Error);
  }
  if (!Array.isArray(whole)) return [whole];
  if (whole.length > LIMITS.itemsPerCall) throw tooMany();
  return whole;
}
