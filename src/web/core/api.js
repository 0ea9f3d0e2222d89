// Requests to the API. One that the network or a restart interrupts is sent again until it is answered;
// every change carries an Idempotency-Key, so a repeat changes nothing.
/** @import {Refusal} from './refusals.js' */
import { h, sleep } from './dom.js';
import { showConnection } from './notices.js';
import { explain } from './refusals.js';
import { save, saved } from './storage.js';

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Query
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {object} [body] Sent as JSON, unless it is a Blob or a form.
 * @property {number} [version] Of the match that the request is meant for.
 * @property {string} [key] The Idempotency-Key, for a request that must outlive the page.
 * @property {number} [patienceMs] How long the first try waits for its reply to begin.
 * @property {number} [tries] How many may fail before it is given up as `unavailable`. By default there is no end.
 * @property {AbortSignal} [signal]
 */

const PATIENCE_MS = 10_000;
const BRIEF_MS = 2000;
const RATE_LIMIT_PAUSE_MS = 3000;
const WORTH_REPEATING = [408, 502, 503, 504];
/** A server can fail after it has saved a change. A repeat with the same key finds that out. */
const REPEATS_AFTER_500 = 2;
const JSON_TYPE = /^application\/(problem\+)?json/;

/** A refusal by the server, with a message in the player's language. */
export class Problem extends Error {
  /**
   * @param {Refusal} problem
   * @param {string} [path] Of the request that was refused.
   */
  constructor(problem, path) {
    super(explain(problem, path));
    this.code = problem.code;
    this.status = problem.status;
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
export async function send(method, path, options = {}) {
  const { query, body, version, key = randomHex(), tries = Infinity, signal } = options;
  const { patienceMs = PATIENCE_MS + 1000 * Number(query?.wait ?? 0) } = options;
  const token = saved.session?.token;
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (method !== 'GET') headers.set('Idempotency-Key', key);
  if (version) headers.set('If-Match', `"${version}"`);
  const isUpload = body instanceof Blob || body instanceof FormData;
  if (body && !isUpload) headers.set('Content-Type', 'application/json');
  const request = { method, headers, body: isUpload ? body : JSON.stringify(body) };
  const url = withQuery(`/v1${path}`, query);
  let repeatsAfter500 = method === 'GET' ? 0 : REPEATS_AFTER_500;
  for (let failures = 0; failures < tries; failures++) {
    const began = Date.now();
    const response = await attempt(url, request, patienceMs * leeway(failures), signal);
    signal?.throwIfAborted();
    const isInDoubt = response?.status === 500 && repeatsAfter500-- > 0;
    if (response && !WORTH_REPEATING.includes(response.status) && !isInDoubt) {
      showConnection('requests', true);
      if (response.ok) return response;
      const problem = { status: response.status, ...(await response.json().catch(() => ({}))) };
      // Leaving the page cuts the body short, and what is left would be worded as an unknown error.
      signal?.throwIfAborted();
      const isWrongPassword = method === 'POST' && path === '/tokens';
      if (response.status === 401 && !isWrongPassword) forgetSession(token);
      throw new Problem(problem, path);
    }
    const wasQuick = Date.now() - began < 1000;
    // One quick failure is usually mended by the next try, before anyone could read a banner.
    if (failures || !wasQuick) showConnection('requests', false);
    if (wasQuick) await backOff(failures);
  }
  // The banner promises another try.
  showConnection('requests', true);
  throw new Problem({ code: 'unavailable' }, path);
}

/**
 * A slow link earns more time, but not at once: after a silent break, each of the browser's idle connections is dead
 * and takes a try to be rid of.
 * @param {number} failures
 */
const leeway = (failures) => Math.min(1 + Math.floor(failures / 4), 4);

/**
 * One try. It fails if the reply is slow to come, as on a link that died without saying so, or if JSON is cut short.
 * @param {string} url
 * @param {RequestInit} request
 * @param {number} patienceMs
 * @param {AbortSignal} [signal]
 */
async function attempt(url, request, patienceMs, signal) {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), patienceMs);
  const either = signal ? AbortSignal.any([signal, silence.signal]) : silence.signal;
  try {
    const response = await fetch(url, { ...request, cache: 'no-store', signal: either });
    if (JSON_TYPE.test(response.headers.get('Content-Type') ?? '')) await response.clone().arrayBuffer();
    return response;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * This device was signed out from elsewhere. The window hears `sessionchange`, and then `signedout`.
 * @param {string | undefined} token The one that the server refused, which may have been replaced since.
 */
function forgetSession(token) {
  if (!token || token !== saved.session?.token) return;
  save({ session: undefined });
  dispatchEvent(new Event('sessionchange'));
  dispatchEvent(new Event('signedout'));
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
 * For work of many requests, which should slow down rather than stop.
 * @template T
 * @param {() => Promise<T>} request
 */
export async function withinRateLimit(request) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'rate_limited') throw error;
      await sleep(RATE_LIMIT_PAUSE_MS);
    }
  }
}

/**
 * Waits for a request, but not for long, so that a page opens with what it has when there is no link.
 * @param {Promise<unknown>} request
 */
export const briefly = (request) => Promise.race([request, sleep(navigator.onLine ? BRIEF_MS : 0)]);

/**
 * Saves a reply as a file. A plain link would not carry the token.
 * @param {string} name
 * @param {string} path
 * @param {Query[]} [queries] With several, the replies follow one another in the file.
 */
export async function download(name, path, queries = [{}]) {
  const parts = [];
  for (const query of queries) parts.push(await (await send('GET', path, { query })).blob());
  const href = URL.createObjectURL(new Blob(parts, { type: parts[0].type }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
