import { cardFormat, cardSource } from '@gatewatch/core/cards/card-text';
import type { Card } from '@gatewatch/core/events/schema';
import { marked } from 'marked';
import { type SyntheticEvent, useMemo, useState } from 'react';
import { cardDocument } from './card-document';
import styles from './card-view.module.css';
import { slackHtml } from './slack-html';

const TALLEST_FRAME = 6000;

function htmlOf(card: Card): string | undefined {
  const format = cardFormat(card);
  if (format === 'html') return cardSource(card);
  if (format === 'markdown') return marked.parse(cardSource(card), { async: false, breaks: true });
  return format === 'slack' ? slackHtml(cardSource(card)) : undefined;
}

/** Without `allow-scripts` nothing in the frame can run; `allow-same-origin` only lets this page measure it. */
function Frame({ html }: { html: string }) {
  const [height, setHeight] = useState<number>();
  const page = useMemo(() => cardDocument(html), [html]);
  const fit = ({ currentTarget: frame }: SyntheticEvent<HTMLIFrameElement>) => {
    const { documentElement: root, body } = frame.contentDocument ?? {};
    if (!root || !body) return;
    // Only a new width calls for a new height: a card sized to its frame would otherwise grow without end.
    let width: number | undefined;
    new ResizeObserver(() => {
      if (width === frame.clientWidth) return;
      width = frame.clientWidth;
      setHeight(Math.min(TALLEST_FRAME, Math.max(root.offsetHeight, body.scrollHeight) + 1));
    }).observe(frame);
  };
  return (
    <iframe
      className={styles.frame}
      title="The card as shown"
      sandbox="allow-same-origin"
      referrerPolicy="no-referrer"
      srcDoc={page}
      style={{ height }}
      onLoad={fit}
    />
  );
}

function WithoutContent({ card }: { card: Card }) {
  const lines = card.elements?.flatMap(({ text }) => text ?? []) ?? [];
  if (lines.length > 0) return <pre className={styles.text}>{lines.join('\n')}</pre>;
  return (
    <p className="notice">
      {card.erasedWords === undefined
        ? `The log holds this card's version, ${card.version}, and not its content.`
        : 'The content of this card has been erased.'}
    </p>
  );
}

/** A card as its reviewer saw it. It holds strangers' words, so nothing in it can run, load or navigate. */
export function CardView({ card }: { card: Card }) {
  const html = useMemo(() => htmlOf(card), [card]);
  const { content, mediaType = '', encoding } = card;
  if (content === undefined) return <WithoutContent card={card} />;
  if (html !== undefined) return <Frame html={html} />;

  const format = cardFormat(card);
  if (format !== 'image' && format !== 'other') return <pre className={styles.text}>{cardSource(card)}</pre>;
  const data = encoding === 'base64' ? content : Buffer.from(content).toString('base64');
  if (format === 'image') {
    const type = /^image\/[\w.+-]+/i.exec(mediaType)?.[0];
    return <img className={styles.image} alt="The card as shown" src={`data:${type};base64,${data}`} />;
  }
  return (
    <p className="notice">
      A card of type {mediaType} cannot be drawn here.{' '}
      <a download="card.bin" href={`data:application/octet-stream;base64,${data}`}>
        Download it
      </a>
    </p>
  );
}
