import { Parser } from 'htmlparser2';
import type { Card } from '../events/schema';

const UNSEEN_TAGS = new Set(['script', 'style', 'title', 'template']);
const LINE_TAGS = /^(br|p|div|li|tr|dt|h[1-6]|hr|pre|section|header|footer|blockquote|table|ul|ol|dl)$/;
const CELL_TAGS = /^(td|th|dd|button)$/;

function textOfHtml(html: string): string {
  let text = '';
  let unseenDepth = 0;
  const edge = (step: number) => (tag: string) => {
    if (UNSEEN_TAGS.has(tag)) unseenDepth += step;
    if (LINE_TAGS.test(tag)) text += '\n';
    else if (CELL_TAGS.test(tag)) text += ' ';
  };
  const ontext = (chunk: string) => {
    if (unseenDepth === 0) text += chunk;
  };
  new Parser({ onopentagname: edge(1), onclosetag: edge(-1), ontext }).end(html);
  return text;
}

function textOfSlackBlocks(blocks: string): string {
  const lines: string[] = [];
  try {
    JSON.parse(blocks, (key, value: unknown) => {
      if (key === 'text' && typeof value === 'string') lines.push(value);
      return value;
    });
  } catch {
    return blocks;
  }
  return lines.join('\n');
}

export const SLACK_BLOCKS = 'application/vnd.slack.blocks+json';

export type CardFormat = 'text' | 'html' | 'markdown' | 'slack' | 'image' | 'other';

export function cardFormat({ mediaType = 'text/plain' }: Card): CardFormat {
  if (/^image\//i.test(mediaType)) return 'image';
  if (/html/i.test(mediaType)) return 'html';
  if (/markdown/i.test(mediaType)) return 'markdown';
  if (/slack/i.test(mediaType)) return 'slack';
  return /^text\/|json/i.test(mediaType) ? 'text' : 'other';
}

/** The content as characters. Meaningful for every format but `image` and `other`. */
export function cardSource({ content = '', encoding }: Card): string {
  return encoding === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}

/** The words that a reviewer could read on a card, or undefined when the card does not tell. */
export function cardText(card: Card): string | undefined {
  const format = cardFormat(card);
  if (card.content === undefined || format === 'image' || format === 'other') {
    const declared = card.elements?.flatMap((element) => element.text ?? []) ?? [];
    return declared.length > 0 ? declared.join('\n') : undefined;
  }
  const source = cardSource(card);
  if (format === 'html') return textOfHtml(source);
  return format === 'slack' ? textOfSlackBlocks(source) : source;
}

const WORD = /[\p{L}\p{N}]\S*/gu;

/** Runs of non-space characters that hold a letter or a digit. Rules and bullets are not words. */
export function countWords(text: string): number {
  let words = 0;
  for (WORD.lastIndex = 0; WORD.test(text);) words++;
  return words;
}
