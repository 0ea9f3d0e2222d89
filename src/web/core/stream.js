// Server-sent events, read with fetch because EventSource cannot send a token.
import { Problem, backOff, send } from './api.js';
import { showConnection } from './notices.js';

/** The server sends a comment every 15 seconds, so this much silence means a dead link. */
const LONGEST_SILENCE_MS = 20_000;

/** @param {Problem} problem */
const mayPass = ({ status = 0, code }) => status >= 500 || status === 429 || code === 'limit_reached';

/**
 * @typedef {object} Listener
 * @property {() => import('./api.js').Query} [query] Asked afresh for each connection, so that it can resume.
 * @property {() => void} [opened]
 * @property {(type: string, data: any) => void} message
 */

/**
 * Follows a stream, reconnecting whenever it breaks or ends, until `signal` fires, the server has no more to say, or it
 * refuses the stream for good.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export async function follow(path, signal, listener) {
  const link = Symbol(path);
  let refusals = 0;
  try {
    while (!signal.aborted) {
      try {
        const response = await send('GET', path, { query: listener.query?.(), signal });
        refusals = 0;
        showConnection(link, true);
        if (response.status === 204) return;
        await listen(response, listener);
      } catch (error) {
        if (error instanceof Problem && !mayPass(error)) throw error;
        if (error instanceof Problem && ++refusals > 1) showConnection(link, false);
      }
      if (!signal.aborted) await backOff(1 + refusals);
    }
  } finally {
    showConnection(link, true);
  }
}

/**
 * @param {Response} response
 * @param {Listener} listener
 */
async function listen({ body }, { opened, message }) {
  if (!body) return;
  opened?.();
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const watchdog = setTimeout(() => reader.cancel(), LONGEST_SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const blocks = (unfinished + value).split('\n\n');
    unfinished = blocks.pop() ?? '';
    for (const block of blocks) {
      const [type, data] = [field(block, 'event'), field(block, 'data')];
      if (type && data) message(type, JSON.parse(data));
    }
  }
}

/**
 * @param {string} block
 * @param {string} name
 */
function field(block, name) {
  return block
    .split('\n')
    .find((line) => line.startsWith(`${name}:`))
    ?.slice(name.length + 1)
    .trim();
}
