import { escapeHtml } from '@gatewatch/core/wording/html';

type Part = { [key: string]: unknown };

const isPart = (value: unknown): value is Part => typeof value === 'object' && value !== null;

const STYLE_TAGS = { bold: 'b', italic: 'i', strike: 's', code: 'code' };

/** Slack's own markup, in which &, < and > arrive already escaped. */
function markup(text: string): string {
  const linked = text.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (whole, target: string, label?: string) =>
    /^([@#!]|\w+:)/.test(target) ? (label ? `${label} (${target})` : target) : whole,
  );
  return escapeHtml(linked.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'))
    .replace(/```([^]+?)```/g, '<pre>$1</pre>')
    .replace(/`([^`\n]+)`/g, '<code>$1</code>')
    .replace(/(?<!\w)\*([^*\n]+)\*(?!\w)/g, '<b>$1</b>')
    .replace(/(?<!\w)_([^_\n]+)_(?!\w)/g, '<i>$1</i>')
    .replace(/(?<!\w)~([^~\n]+)~(?!\w)/g, '<s>$1</s>');
}

function styled({ text, url, name, user_id: user, style }: Part): string {
  const tags = Object.entries(STYLE_TAGS).filter(([flag]) => isPart(style) && style[flag]);
  const html = escapeHtml(String(text ?? url ?? name ?? user ?? ''));
  return tags.reduce((inner, [, tag]) => `<${tag}>${inner}</${tag}>`, html);
}

/** A block of an unknown type still shows whatever text it holds. */
function draw(part: unknown): string {
  if (Array.isArray(part)) return part.map(draw).join('');
  if (!isPart(part)) return typeof part === 'string' ? escapeHtml(part) : '';
  const inside = (...keys: string[]) => keys.map((key) => draw(part[key])).join('');
  switch (part.type) {
    case 'mrkdwn':
      return `<div>${markup(String(part.text))}</div>`;
    case 'plain_text':
      return `<div>${inside('text')}</div>`;
    case 'text':
    case 'link':
    case 'emoji':
    case 'user':
      return styled(part);
    case 'header':
      return `<h3>${inside('text')}</h3>`;
    case 'divider':
      return '<hr>';
    case 'image':
      return `<div class="note">[Image: ${inside('alt_text')}]</div>`;
    case 'button':
      return `<span class="button">${inside('text')}</span>`;
    case 'context':
      return `<section class="note">${inside('elements')}</section>`;
    default: {
      const fields = part.fields ? `<div class="fields">${inside('fields')}</div>` : '';
      const rest = inside('elements', 'element', 'placeholder', 'options', 'rows', 'accessory');
      return `<section>${inside('label', 'title', 'text', 'blocks', 'attachments')}${fields}${rest}</section>`;
    }
  }
}

/** Block Kit JSON as HTML, or undefined when it is not JSON. */
export function slackHtml(source: string): string | undefined {
  try {
    return `<div class="slack">${draw(JSON.parse(source))}</div>`;
  } catch {
    return undefined;
  }
}
