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
 * Sends JSON or a file's bytes, and resolves to the JSON of the answer, if it has any.
 * @param {'POST' | 'PUT' | 'DELETE'} method
 * @param {string} path
 * @param {object} [body]
 */
export async function write(method, path, body) {
  const text = await (await call(method, path, body)).text();
  return text ? JSON.parse(text) : undefined;
}

/**
 * Posts fields, and saves the answer as a file.
 * @param {string} path
 * @param {Record<string, string>} fields
 * @param {string} name
 */
export async function download(path, fields, name) {
  const href = URL.createObjectURL(await (await call('POST', path, new URLSearchParams(fields))).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] goes as JSON, unless it is a form's fields or a file
 */
async function call(method, path, body) {
  const isRaw = body instanceof URLSearchParams || body instanceof Blob;
  const rawType = body instanceof Blob ? 'application/octet-stream' : 'application/x-www-form-urlencoded';
  const headers = {
    'Content-Type': isRaw ? rawType : 'application/json',
    'X-Requested-With': 'XMLHttpRequest',
    'X-XSRF-TOKEN': document.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]*)/)?.[1] ?? '',
  };
  const reply = await fetch(path, { method, headers, body: isRaw ? body : JSON.stringify(body) }).catch(() => {
    throw new Error('The server does not answer. Check your connection, and try again.');
  });
  if (reply.ok) return reply;
  if (reply.status === 401) throw new Error('Your login has ended. Reload the page to log in again.');
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered with status ${reply.status}.`);
}
