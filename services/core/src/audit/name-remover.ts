import { cardFormat, cardSource } from '../cards/card-text';
import type { Json } from '../events/fields';
import type { Card } from '../events/schema';

/** Fields that hold exactly one person's name, so that a longer name in them is someone else's. */
const IDENTITIES = new Set(['reviewer', 'requester', 'actor', 'eligible', 'name']);
const FREE_FORM = new Set(['payload', 'editedPayload', 'facts', 'refs', 'tags']);
/** Fields that give an entry its meaning. A name that happens to be such a word must not change them. */
const STRUCTURAL = new Set(
  `type gate gates requestId at timing expiresAt outcome by route then scope action currency triggers supersedes
   version mediaType encoding role source code kind state verdict template family defectField key of residues
   erasure nonce holdId $erased`.split(/\s+/),
);

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A name as text may spell it: in HTML, and inside the JSON of a Slack card. */
const spellingsOf = (name: string): string[] => [
  name,
  name.normalize('NFC'),
  name.normalize('NFD'),
  JSON.stringify(name).slice(1, -1),
  name.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ...['&#39;', '&#x27;', '&apos;'].map((entity) => name.replaceAll('&', '&amp;').replaceAll("'", entity)),
];

/** Replaces a person's names: where a field is exactly one of them, and as whole words in any text. */
export class NameRemover {
  private readonly inText: RegExp;
  private readonly pseudonym: string;

  /** Each name has its own pseudonym, so that two reviewers never merge into one. Text gets the first. */
  constructor(private readonly pseudonyms: Map<string, string>) {
    const spellings = [...new Set([...pseudonyms.keys()].flatMap(spellingsOf))].sort(
      (a, b) => b.length - a.length,
    );
    const start = String.raw`(?:(?<![\p{L}\p{N}])|(?<=\\[nt]))`;
    this.inText = new RegExp(`${start}(?:${spellings.map(escaped).join('|')})(?![\\p{L}\\p{N}])`, 'giu');
    this.pseudonym = [...pseudonyms.values()][0] as string;
  }

  fromText(text: string): string {
    return text.replace(this.inText, this.pseudonym);
  }

  fromIdentity(name: string): string {
    return this.pseudonyms.get(name) ?? name;
  }

  from(value: Json, field = '', freeForm = false): Json {
    if (Array.isArray(value)) return value.map((item) => this.from(item, field, freeForm));
    if (typeof value === 'string') {
      if (!freeForm && IDENTITIES.has(field)) return this.fromIdentity(value);
      return (!freeForm || field === '$erased') && STRUCTURAL.has(field) ? value : this.fromText(value);
    }
    if (typeof value !== 'object' || value === null) return value;
    const fields = Object.entries(value).map(([name, inner]): [string, Json] => [
      freeForm ? this.fromText(name) : name,
      !freeForm && name === 'content' && value.encoding === 'base64'
        ? this.fromEncoded(value as Card)
        : this.from(inner, name, freeForm || FREE_FORM.has(name)),
    ]);
    return Object.fromEntries(fields);
  }

  private fromEncoded(card: Card): string {
    const { content = '', mediaType = '' } = card;
    if (['image', 'other'].includes(cardFormat(card)) && !/svg/i.test(mediaType)) return content;
    const source = cardSource(card);
    const cleaned = this.fromText(source);
    return cleaned === source ? content : Buffer.from(cleaned).toString('base64');
  }
}
