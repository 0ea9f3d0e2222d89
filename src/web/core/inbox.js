// The matches that wait for the player, kept current from their own stream.
/** @import {Match} from '../types.js' */
import { me } from './session.js';
import { follow } from './stream.js';

/** @type {Set<string>} */
export const waiting = new Set();

const changes = new EventTarget();
let connection = new AbortController();

/** @param {Match} match */
export const isChallenge = (match) =>
  match.status === 'open' && Boolean(match.invited && match.invited.id === me()?.id);

/** @param {Match} match */
export const waitsForMe = (match) =>
  isChallenge(match) || (match.status === 'playing' && Boolean(match.you) && match.you === match.waiting_for);

/**
 * @param {() => void} listener Called when any of the player's matches may have changed.
 * @param {AbortSignal} [signal]
 */
export function onMyMatches(listener, signal) {
  changes.addEventListener('change', listener, { signal });
}

/** A hidden tab lets go of the stream, since a browser allows only six HTTP/1.1 connections to a server. */
export function watchInbox() {
  connection.abort();
  connection = new AbortController();
  const announce = () => changes.dispatchEvent(new Event('change'));
  if (!me()) waiting.clear();
  if (!me() || document.hidden) return;
  follow('/me/stream', connection.signal, {
    opened() {
      waiting.clear();
      announce();
    },
    message(_, /** @type {Match} */ match) {
      if (waitsForMe(match)) waiting.add(match.id);
      else waiting.delete(match.id);
      announce();
    },
  });
}
