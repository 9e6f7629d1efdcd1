// The pack's report. It depends on no locale and no clock, so that `verify` can reproduce it byte for byte.
import { cardFormat, cardText } from '../cards/card-text';
import type { Json } from '../events/fields';
import type { LoggedOperation } from '../events/operations';
import type { Card } from '../events/schema';
import { erasureOf, CONTENT_ERASED } from '../records/erased';
import { EXCEPTION_KINDS, EXCEPTIONS } from '../records/exception-kinds';
import { recordContent } from '../records/record-content';
import { words } from '../wording/figures';
import { escapeHtml } from '../wording/html';
import type { Evidence, Sampled } from './evidence';
import { cellsOf, POPULATION_COLUMNS, type PopulationRow } from './population';

const MOST_LISTED = 500;
const LISTED_COLUMNS = [
  ...POPULATION_COLUMNS.slice(0, POPULATION_COLUMNS.indexOf('resolvedBy')),
  'decidedBy',
];

const HEAD = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { max-width: 80em; margin: 2em auto; padding: 0 1em; font: 14px/1.5 system-ui, sans-serif; color: #171b24 }
h2 { margin-top: 2em } h4 { margin: 1em 0 .25em } img { max-width: 100% }
table { margin-bottom: 1em; border-collapse: collapse } th { color: #5a6373; font-size: 12px }
th, td { padding: 4px 16px 4px 0; border-bottom: 1px solid #e2e5ea; text-align: left; vertical-align: top }
pre { margin: 0; padding: 10px; background: #f0f2f5; white-space: pre-wrap; overflow-wrap: anywhere }
article { margin-top: 2em; padding-top: .5em; border-top: 2px solid #c3c9d2; break-inside: avoid }
</style>`;

type Cell = string | number | undefined;

const tag = (name: string, text: Cell) => `<${name}>${escapeHtml(String(text ?? ''))}</${name}>`;

function table(heads: string[], rows: Cell[][], rest = 'log.ndjson'): string {
  if (rows.length === 0) return tag('p', 'None.');
  const line = (name: string, cells: Cell[]) => `<tr>${cells.map((cell) => tag(name, cell)).join('')}</tr>`;
  const lines = [line('th', heads), ...rows.slice(0, MOST_LISTED).map((cells) => line('td', cells))];
  const more =
    rows.length > MOST_LISTED ? tag('p', `These are the first ${MOST_LISTED}. All are in ${rest}.`) : '';
  return `<table>\n${lines.join('\n')}\n</table>${more}`;
}

function requests(rows: PopulationRow[], ...more: string[]): string {
  const columns = [...LISTED_COLUMNS, ...more];
  const chosen = (cells: Cell[]) => columns.map((column) => cells[POPULATION_COLUMNS.indexOf(column)]);
  const heads = columns.map((column) =>
    words(column.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)),
  );
  return table(
    heads,
    rows
      .slice(0, MOST_LISTED + 1)
      .map(cellsOf)
      .map(chosen),
    'population.csv',
  );
}

function tally(values: string[]): Cell[][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([value, count]) => [words(value), count]);
}

function cardOf(card: Card): string {
  const { content, mediaType = '', encoding } = card;
  if (content !== undefined && cardFormat(card) === 'image') {
    const data = encoding === 'base64' ? content : Buffer.from(content).toString('base64');
    return `<img alt="The card" src="${escapeHtml(`data:${mediaType};base64,${data}`)}">`;
  }
  const text = cardText(card)
    ?.replace(/\n\s*\n/g, '\n')
    .trim();
  return tag('pre', text ?? 'The log holds no text of this card.');
}

const payloadOf = (title: string, payload: Json | undefined): string[] =>
  payload === undefined
    ? []
    : [tag('h4', title), tag('pre', erasureOf(payload) ? 'Erased.' : JSON.stringify(payload, null, 2))];

function sampled({ row, entries }: Sampled): string {
  const { cards, payload, editedPayload, events } = recordContent(entries);
  const history = events.map((event) => [
    event.index,
    words(event.type === 'decided' ? `${event.outcome} (${event.by ?? 'human'})` : event.type),
    'reviewer' in event ? event.reviewer : '',
    event.timing === 'unknown' ? 'not reported' : event.timing ? event.at.slice(0, 10) : event.at,
    event.receivedAt,
    [event.source === 'import' && 'imported', event.erased && 'erased'].filter(Boolean).join(', '),
  ]);
  return [
    `<article>${tag('h3', row.requestId)}`,
    requests([row], 'exceptions'),
    ...cards.flatMap(({ card }) => [tag('h4', `Card, version ${card.version}`), cardOf(card)]),
    ...payloadOf('Payload', payload),
    ...payloadOf('As edited', editedPayload),
    ...events.flatMap((event) => (event.type === 'executed' ? payloadOf('As it ran', event.payload) : [])),
    tag('h4', 'History'),
    table(['Entry', 'Event', 'Person', 'Occurred', 'Received', 'Note'], history),
    '</article>',
  ].join('\n');
}

function changesOf({ type, at, actor, detail }: LoggedOperation): Cell[][] {
  if (type !== 'settings_changed') return [];
  const text = (value: Json) => (value === null ? 'default' : JSON.stringify(value));
  const changes = detail.changes as { name: string; from: Json; to: Json }[];
  return changes.map(({ name, from, to }) => [
    at,
    actor,
    String(detail.action ?? 'all'),
    name,
    text(from),
    text(to),
  ]);
}

export function reportOf(evidence: Evidence, checkpoint: string): string {
  const { manifest, population, sample, operations, sealed, tallied } = evidence;
  const { gate, from, to, timeZone, seed } = manifest;
  const real = population.rows.filter(({ test }) => !test);
  const tests = population.rows.filter(({ test }) => test);
  const odd = population.rows.filter(({ exceptions }) => exceptions.length > 0);
  const kinds = EXCEPTION_KINDS.map((kind) => {
    const count = odd.filter(({ exceptions }) => exceptions.includes(kind)).length;
    return [EXCEPTIONS[kind].title, count, EXCEPTIONS[kind].meaning];
  });
  const others = operations.filter(({ type }) => type !== 'settings_changed' && type !== CONTENT_ERASED);
  return [
    HEAD,
    tag('title', `Evidence for ${gate}`),
    tag('h1', `Evidence for the gate ${gate}`),
    tag('p', `Every request with an event from ${from} to ${to} (${timeZone}). Times ending in Z are UTC.`),
    tag('p', `Real requests: ${real.length}. Tests: ${tests.length}. With an exception: ${odd.length}.`),
    tag('h2', 'What this proves'),
    tag(
      'p',
      'Trust this report only once the following passes, with a key and a checkpoint that you kept yourself.',
    ),
    tag('pre', 'gatewatch verify PACK.zip --key key.txt --checkpoint kept-checkpoint.txt'),
    tag(
      'p',
      "It shows that what the gate reported has not changed since your checkpoint. It does not show that the gate told the truth or reported everything: reconcile against the executing system's records for that.",
    ),
    tag(
      'p',
      sealed === 0
        ? 'Every entry of the log is listed, so no request of this period can have been left out.'
        : `${sealed} entries of the log are given only as hashes, so this pack alone cannot show that no request was left out.`,
    ),
    tag('pre', checkpoint),
    tag('h2', 'Population'),
    table(['Outcome', 'Requests'], tally(real.map(({ status }) => status))),
    tallied > 0 ? tag('p', `Unattended actions that were reported only as a count: ${tallied}.`) : '',
    tag('h2', 'Exceptions'),
    tag(
      'p',
      'Judged from the entries in this pack. A kind that needs events which the gate does not send cannot appear.',
    ),
    odd.length > 0
      ? table(
          ['Kind', 'Requests', 'Meaning'],
          kinds.filter(([, count]) => count),
        )
      : '',
    requests(odd, 'exceptions'),
    tag('h2', 'Canaries and other tests'),
    tests.length > 0 ? table(['Result', 'Tests'], tally(tests.map(({ test = '' }) => test))) : '',
    requests(tests, 'test', 'testResult', 'executions'),
    tag('h2', 'Changes of settings, since the gate began'),
    table(['When', 'By', 'Actions', 'Setting', 'From', 'To'], operations.flatMap(changesOf)),
    tag('h2', 'Other operations on the gate'),
    table(
      ['When', 'By', 'What'],
      others.map(({ at, actor, type }) => [at, actor, words(type)]),
    ),
    tag('h2', 'Sample'),
    tag(
      'p',
      seed === null
        ? 'No seed was given, so no sample was drawn.'
        : `The ${sample.length} real requests with the lowest SHA-256 of the seed ${JSON.stringify(seed)}, a newline and the request id. Cards are given as their text; log.ndjson holds them byte for byte.`,
    ),
    ...sample.map(sampled),
    '</html>\n',
  ].join('\n');
}
