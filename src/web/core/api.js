// Requests to the API. One that the network or a restart interrupts is sent again until it is answered;
// every POST carries an Idempotency-Key, so a repeat changes nothing.
import { h, sleep } from './dom.js';
import { t, word } from './i18n.js';
import { showConnection } from './notices.js';
import { save, saved } from './storage.js';

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Query
 * @typedef {{query?: Query, body?: object, version?: number, signal?: AbortSignal}} Options
 */

/** A refusal by the server, with a message for the player. */
export class Problem extends Error {
  /** @param {{code?: string, detail?: string, field?: string}} problem */
  constructor({ code, detail, field }) {
    const known = code === 'invalid_field' ? word('invalid', field) : word('error', code, { detail });
    super(known || detail || t('error.unknown'));
    this.code = code;
  }
}

/** Random hex. Unlike `crypto.randomUUID`, this works on plain-http origins. */
export const randomHex = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * @param {string} path
 * @param {Query} query Empty values are left out.
 */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/** @param {number} failures How many attempts in a row have failed. */
export const backOff = (failures) => sleep(Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2));

/**
 * @param {string} method
 * @param {string} path Under `/v1`.
 * @param {Options} options
 */
export async function send(method, path, { query, body, version, signal } = {}) {
  const headers = new Headers();
  if (saved.session) headers.set('Authorization', `Bearer ${saved.session.token}`);
  if (method === 'POST') headers.set('Idempotency-Key', randomHex());
  if (version) headers.set('If-Match', `"${version}"`);
  if (body && !(body instanceof Blob)) headers.set('Content-Type', 'application/json');
  const content = body instanceof Blob ? body : JSON.stringify(body);
  for (let failures = 0; ; failures++) {
    const response = await attempt(
      withQuery(`/v1${path}`, query),
      { method, headers, body: content },
      failures,
      signal,
    );
    signal?.throwIfAborted();
    const answered = response && ![408, 502, 503, 504].includes(response.status);
    if (answered || failures) showConnection(Boolean(answered));
    if (answered && response.ok) return response;
    if (answered) throw await refusal(response, path);
    await backOff(failures);
  }
}

/**
 * One try. It fails if the reply is slow to come, as on a link that died without saying so, or if JSON is cut short.
 * @param {string} url
 * @param {RequestInit} request
 * @param {number} failures Each earns the next try more time.
 * @param {AbortSignal} [signal]
 */
async function attempt(url, request, failures, signal) {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), Math.min(failures + 1, 6) * 10_000);
  const either = signal ? AbortSignal.any([signal, silence.signal]) : silence.signal;
  try {
    const response = await fetch(url, { ...request, cache: 'no-store', signal: either });
    if (response.headers.get('Content-Type')?.startsWith('application/json')) await response.clone().arrayBuffer();
    return response;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Response} response
 * @param {string} path
 */
async function refusal(response, path) {
  // From `/tokens`, 401 means a wrong password; from anywhere else, that this device was signed out.
  if (response.status === 401 && saved.session && path !== '/tokens') {
    save({ session: undefined });
    dispatchEvent(new Event('sessionchange'));
  }
  return new Problem(await response.json().catch(() => ({})));
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const get = async (path, query, signal) => (await send('GET', path, { query, signal })).json();

/**
 * @param {string} path
 * @param {object} [body]
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export const post = async (path, body, options) => (await send('POST', path, { body, ...options })).json();

/**
 * Saves a reply as a file. A plain link would not carry the token.
 * @param {string} name
 * @param {string} path
 * @param {Query} [query]
 */
export async function download(name, path, query) {
  const href = URL.createObjectURL(await (await send('GET', path, { query })).blob());
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
