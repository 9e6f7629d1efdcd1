import { useState } from 'react';
import { Table } from '../ui/table';
import {
  type Content,
  type Document,
  type FieldRow,
  fieldsOf,
  type Route,
  shapesOf,
  typeText,
} from './openapi';
import styles from './reference.module.css';

/** Text with `code` in backticks. */
const Prose = ({ text = '' }: { text?: string }) =>
  text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));

function Fields({ title, rows }: { title: string; rows: FieldRow[] }) {
  if (rows.length === 0) return null;
  return (
    <div className={styles.fields}>
      <h3>{title}</h3>
      <Table
        label={title}
        rows={rows}
        columns={[
          {
            head: 'Name',
            cell: ({ name, required }) => (
              <>
                <code>{name}</code> {required && <span className="muted small">required</span>}
              </>
            ),
          },
          { head: 'Type', cell: ({ type }) => type },
          rows.some(({ description }) => description) && {
            head: 'Meaning',
            cell: ({ description }) => <Prose text={description} />,
          },
        ]}
      />
    </div>
  );
}

function Body({ title, body, document }: { title: string; body?: Content; document: Document }) {
  const shapes = shapesOf(body?.content?.['application/json']?.schema ?? {}, document);
  return shapes.map((shape, index) => {
    const kind = Object.values(shape.properties ?? {}).find((field) => field.enum?.length === 1)?.enum?.[0];
    return (
      <Fields
        key={index}
        title={shapes.length > 1 ? `${title}: ${kind ?? index + 1}` : title}
        rows={fieldsOf(shape)}
      />
    );
  });
}

function curlFor({ method, path, parameters, requestBody, 'x-roles': roles }: Route): string {
  const required = parameters.filter((parameter) => parameter.in === 'query' && parameter.required);
  const query = required.map(({ name }) => `${name}=${name.toUpperCase()}`).join('&');
  const url = path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase()) + (query && `?${query}`);
  return [
    `curl ${method === 'GET' ? '' : `-X ${method} `}'${location.origin}${url}'`,
    roles.length > 0 && '-H "Authorization: Bearer $KEY"',
    requestBody && '--data-binary @FILE',
  ]
    .filter(Boolean)
    .join(' \\\n  ');
}

export function RouteEntry({ route, document }: { route: Route; document: Document }) {
  const [open, setOpen] = useState(false);
  const { method, path, summary, description, parameters, 'x-roles': roles } = route;
  const parameterRows = parameters.map(({ name, required = false, schema = {}, description }) => ({
    name,
    required,
    type: typeText(schema),
    description: description ?? schema.description,
  }));
  return (
    <details className={styles.route} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>
          <strong>{method}</strong> {path}
        </code>{' '}
        <span className="muted">{summary}</span>
      </summary>
      {open && (
        <div className="stack">
          {description && (
            <p>
              <Prose text={description} />
            </p>
          )}
          <p className="muted small">
            {roles.length > 0 ? `For these roles: ${roles.join(', ')}.` : 'Needs no key.'}
          </p>
          <pre tabIndex={0}>{curlFor(route)}</pre>
          <Fields title="Parameters" rows={parameterRows} />
          <Body title="Body" body={route.requestBody} document={document} />
          <Body title="Answer" body={route.responses[200]} document={document} />
        </div>
      )}
    </details>
  );
}
