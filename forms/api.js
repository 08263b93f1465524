// Calls to the server, under the web apps' login.

/** Camunda's REST API as its web apps reach it. */
export const ENGINE = '/camunda/api/engine/engine/default';

/**
 * Reads JSON. What it throws has a message for the reader.
 * @param {string} path
 */
export async function read(path) {
  return (await call('GET', path)).json();
}

/**
 * Sends JSON, and resolves to the JSON of the answer, if it has any.
 * @param {'POST' | 'PUT' | 'DELETE'} method
 * @param {string} path
 * @param {object} [body]
 */
export async function write(method, path, body) {
  const text = await (await call(method, path, body)).text();
  return text ? JSON.parse(text) : undefined;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function call(method, path, body) {
  const headers = {
    'Content-Type': 'application/json',
    'X-Requested-With': 'XMLHttpRequest',
    'X-XSRF-TOKEN': document.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]*)/)?.[1] ?? '',
  };
  const reply = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error('The server does not answer. Check your connection, and try again.');
  });
  if (reply.ok) return reply;
  if (reply.status === 401) throw new Error('Your login has ended. Reload the page to log in again.');
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered with status ${reply.status}.`);
}
