// As much of ClickHouse's HTTP interface as its client uses, answered by chdb: clickhouse-front.mjs FOLDER PORT
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Session } from 'chdb';

const [folder, port] = process.argv.slice(2);
const session = new Session(folder);
const NOT_SETTINGS = /^(query|query_id|database|default_format|wait_end_of_query)$/;
const literal = (value) => `'${value.replace(/['\\]/g, '\\$&')}'`;

async function run(search, body) {
  const settings = [...search].filter(([name]) => !NOT_SETTINGS.test(name));
  if (settings.length > 0)
    await session.queryAsync(`SET ${settings.map(([name, value]) => `${name} = ${literal(value)}`).join()}`);
  return (
    await session.queryAsync(`${search.get('query') ?? ''}\n${body}`, {
      format: search.get('default_format') ?? 'CSV',
    })
  ).bytes();
}

// Parameters are set on the one session, so queries take turns.
let turn = Promise.resolve();

const server = createServer((request, response) => {
  const { searchParams } = new URL(request.url, 'http://localhost');
  text(request)
    .then((body) => (turn = turn.catch(() => undefined).then(() => run(searchParams, body))))
    .then(
      (answer) => response.end(answer),
      (error) => response.writeHead(500).end(error.message),
    );
});
server.listen(Number(port), '127.0.0.1', () => console.log(String(server.address().port)));
