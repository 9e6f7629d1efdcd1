export const ADMIN_KEY = 'test-admin-key';

/** Calls a server over HTTP. Reads wait for everything that this client has written. */
export function apiClient(url, key = ADMIN_KEY, written = { position: 0 }) {
  /** Any call, whatever its status. A string or Buffer body is sent as it is. */
  async function send(method, path, body?, headers = {}) {
    const raw = typeof body === 'string' || Buffer.isBuffer(body);
    const response = await fetch(url + path, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: raw ? body : JSON.stringify(body),
      redirect: 'manual',
    });
    const text = await response.text();
    const isJson = /[/+]json\b/.test(response.headers.get('content-type') ?? '');
    const result = {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
    if (method !== 'GET' && result.body.position > written.position) written.position = result.body.position;
    return result;
  }

  /** A call that must succeed. Returns its body. */
  async function call(method, path, body?) {
    const response = await send(method, path, body);
    if (response.status >= 300)
      throw new Error(`${method} ${path}: ${response.status} ${JSON.stringify(response.body)}`);
    return response.body;
  }

  const get = (path, query = {}) =>
    call('GET', Object.keys(query).length ? `${path}?${new URLSearchParams(query)}` : path);
  const read = (path, query = {}) => get(path, { minPosition: written.position, ...query });

  async function postAll(path, items) {
    let receipt;
    for (let start = 0; start < items.length; start += 5000)
      receipt = await call('POST', path, items.slice(start, start + 5000));
    return receipt;
  }

  return {
    url,
    send,
    call,
    get,
    read,
    post: (path, body?) => call('POST', path, body),
    events: (events) => postAll('/v1/events', events),
    decisions: (decisions) => postAll('/v1/decisions', decisions),
    metrics: async (query) => (await read('/v1/metrics', query)).rows,
    /** Waits until the rollup has everything that this client has written. */
    rolledUp: () => read('/v1/metrics', { gate: '-' }),
    withKey: (otherKey) => apiClient(url, otherKey, written),
    /** A client with a new key of this role. */
    async as(role, { name = role, gates = null as string[] | null } = {}) {
      return apiClient(url, (await call('POST', '/v1/keys', { name, role, gates })).key, written);
    },
  };
}
