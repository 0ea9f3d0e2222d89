// A `fetch` for a bad link. Give it only reads, and writes that carry an Idempotency-Key.

import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 8;
// Longer than the longest `wait`, so that only a dead connection reaches it.
const TIMEOUT_MS = 70_000;

/** Sends the same request over `link` again until the server has either done it or refused it for good. */
export function retrying(link: typeof fetch = fetch): typeof fetch {
  return async (url, init) => {
    for (let attempt = 1; ; attempt++) {
      let pauseMs = Math.random() * 250 * 2 ** attempt;
      try {
        const response = await link(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
        // The link can also fail in the middle of the body.
        await response.clone().arrayBuffer();
        if (![408, 429, 502, 503, 504].includes(response.status) || attempt === ATTEMPTS) return response;
        pauseMs += 1000 * (Number(response.headers.get("Retry-After")) || 0);
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
      await sleep(pauseMs);
    }
  };
}
