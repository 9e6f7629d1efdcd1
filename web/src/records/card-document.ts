import DOMPurify from 'dompurify';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'";

// A card was drawn for a light page unless it says otherwise, so the frame is light in both themes.
const STYLE = `
  html { color-scheme: light; background: #fff; color: #171b24; font: 14px/1.5 system-ui, sans-serif }
  body { margin: 12px; overflow-wrap: anywhere }
  img { max-width: 100% }
  pre, .slack { white-space: pre-wrap }
  a { color: #3551cf; text-decoration: underline }
  table { border-collapse: collapse }
  th, td { padding: 2px 12px 2px 0; text-align: left }
  .slack section, .slack h3 { margin: 0 0 8px }
  .slack .fields { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; margin-top: 8px }
  .slack .note { color: #5a6373; font-size: 12px }
  .slack .button { display: inline-block; margin-right: 8px; padding: 3px 12px; border: 1px solid #c3c9d2;
    border-radius: 4px; font-weight: 600 }`;

const NO_WAY_OUT = {
  WHOLE_DOCUMENT: true,
  FORBID_TAGS: ['form', 'area', 'audio', 'video', 'source', 'track'],
  FORBID_ATTR: ['href', 'xlink:href', 'srcset', 'action', 'formaction', 'background', 'poster', 'autofocus'],
  // Only an image that the card carries within itself keeps its address.
  ALLOWED_URI_REGEXP: /^(?:data:image\/|[^:/\\]*$)/i,
};

/** A page for a sandboxed frame. Whatever could run, load or navigate is removed, and forbidden again by policy. */
export function cardDocument(html: string): string {
  const page = DOMPurify.sanitize(html, { ...NO_WAY_OUT, RETURN_DOM: true }) as HTMLElement;
  for (const element of page.querySelectorAll('[src]:not([src^="data:" i])')) element.removeAttribute('src');
  const head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style>`;
  return `<!doctype html>${head}${page.outerHTML}`;
}
