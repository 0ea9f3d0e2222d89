// Reads a match's server-sent events. `EventSource` reconnects by itself, from the last event that it saw.

import { EventSource } from "eventsource";
import { MatchEventFromJSON, MatchFromJSON, type MatchEvent } from "./kotra/index.js";

/** Calls `show` once for each event, in order, and resolves when the match is over. */
export function follow(server: string, token: string, id: string, show: (event: MatchEvent) => void): Promise<void> {
  const stream = new EventSource(`${server}/v1/matches/${id}/stream`, {
    fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, Authorization: `Bearer ${token}` } }),
  });
  return new Promise((resolve, reject) => {
    stream.addEventListener("event", (message: MessageEvent<string>) => {
      show(MatchEventFromJSON(JSON.parse(message.data)));
    });
    stream.addEventListener("match", (message: MessageEvent<string>) => {
      if (["finished", "cancelled"].includes(MatchFromJSON(JSON.parse(message.data)).status)) {
        stream.close();
        resolve();
      }
    });
    stream.addEventListener("error", (error) => {
      // 204 answers a stream that is resumed after the match's last event.
      if (error.code === 204) resolve();
      else if (stream.readyState === stream.CLOSED) reject(new Error(`the stream failed: ${String(error.message)}`));
    });
  });
}
