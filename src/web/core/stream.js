// Server-sent events, read with fetch because EventSource cannot send a token.
import { Problem, backOff, send } from './api.js';
import { sleep } from './dom.js';

/** The server sends a comment every 15 seconds, so this much silence means a dead link. */
const LONGEST_SILENCE_MS = 35_000;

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
  while (!signal.aborted) {
    try {
      const response = await send('GET', path, { query: listener.query?.(), signal });
      if (response.status === 204) return;
      await listen(response, listener);
    } catch (error) {
      if (error instanceof Problem && !['rate_limited', 'limit_reached'].includes(error.code ?? '')) throw error;
      if (error instanceof Problem) await sleep(5000);
    }
    await backOff(1);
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
