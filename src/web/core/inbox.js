// The player's open, running and lately ended matches: read with `sync`, and kept current from their own stream.
/** @import {Match} from '../types.js' */
import { post } from './api.js';
import { me } from './session.js';
import { follow } from './stream.js';

/** How far back an ended match still counts as news. */
const LATELY_MS = 14 * 86_400_000;
/** From this delay on, the API calls a clock "by post". */
const BY_POST_SECONDS = 3600;

/** @type {Map<string, Match>} */
const held = new Map();
const changes = new EventTarget();
/** @type {{playerId?: string, since?: string}} Whose matches are held, and the time of their last sync. */
let holder = {};
let connection = new AbortController();
let serverAheadMs = 0;

const announceChange = () => changes.dispatchEvent(new Event('change'));

/** @param {Match} match */
export const isChallenge = (match) =>
  match.status === 'open' && Boolean(match.invited && match.invited.id === me()?.id);

/** @param {Match} match */
export const waitsForMe = (match) =>
  isChallenge(match) || (match.status === 'playing' && Boolean(match.you) && match.you === match.waiting_for);

/**
 * Whether the clock is so short that both players must be at the board.
 * @param {{clock?: Match['clock']}} terms
 */
export const isLive = ({ clock }) => Boolean(clock && clock.delay_seconds < BY_POST_SECONDS);

/** @param {Match} match */
export const isOwnOffer = (match) => match.status === 'open' && match.you === match.creator;

/** The earliest deadline comes first, and then whatever changed last. */
export function myMatches() {
  const due = (/** @type {Match} */ { deadline }) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);
  return [...held.values()].sort((a, b) => due(a) - due(b) || Date.parse(b.updated_at) - Date.parse(a.updated_at));
}

/** Until then, `myMatches` may lack any of them. */
export const hasSynced = () => Boolean(holder.since);

export const liveOffers = () => myMatches().filter((match) => isOwnOffer(match) && isLive(match));

/** The time by the server's clock, which this device's may not share. */
export const serverNow = () => Date.now() + serverAheadMs;

/** @param {{server_time: string}} reply One that has just arrived. */
export function noteServerTime({ server_time }) {
  serverAheadMs = Date.parse(server_time) - Date.now();
}

/**
 * @param {() => void} listener Called when any of the player's matches may have changed.
 * @param {AbortSignal} [signal]
 */
export function onMyMatches(listener, signal) {
  changes.addEventListener('change', listener, { signal });
}

/** @param {(match: Match, before: Match | undefined) => void} listener Not called for what the first sync finds. */
export function onNewStatus(listener) {
  changes.addEventListener('status', (event) => {
    const { match, before } = /** @type {CustomEvent} */ (event).detail;
    listener(match, before);
  });
}

/**
 * Takes in matches of the player's, as the server has just shown them.
 * @param {Match[]} matches
 */
export function remember(matches) {
  const news = [];
  for (const match of matches) {
    const before = held.get(match.id);
    if (before && before.version > match.version) continue;
    held.set(match.id, match);
    if (before ? before.status !== match.status : holder.since) news.push({ match, before });
  }
  for (const detail of news) changes.dispatchEvent(new CustomEvent('status', { detail }));
  announceChange();
}

/** Catches up with what no stream tells: changes while it was shut, new names, and messages that have been read. */
export async function syncInbox() {
  const asked = holder;
  if (!asked.playerId) return;
  const unread = myMatches().filter((match) => match.unread_messages);
  const since = asked.since ?? new Date(Date.now() - LATELY_MS).toISOString();
  const reply = await post('/me/sync', { since, matches: unread.map(({ id, version }) => ({ id, version })) });
  if (asked !== holder) return;
  const isFirst = !hasSynced();
  noteServerTime(reply);
  // A listed match comes back for as long as it has unread messages.
  for (const match of unread) match.unread_messages = undefined;
  remember(reply.matches);
  holder.since = reply.next_since ?? reply.server_time;
  if (reply.next_since) await syncInbox();
  else if (isFirst) announceChange();
}

/** @param {{match_id: string, side: string}} message */
function countUnread({ match_id, side }) {
  const match = held.get(match_id);
  if (match && side !== match.you) match.unread_messages = (match.unread_messages ?? 0) + 1;
  announceChange();
}

function forgetMatches() {
  holder = { playerId: me()?.id };
  held.clear();
  announceChange();
}

/**
 * A hidden tab lets go of the stream, since a browser allows only six HTTP/1.1 connections to a server. It holds on
 * while a live offer might be taken.
 */
const wantsStream = () => Boolean(me()) && (!document.hidden || liveOffers().length > 0);

/** Opens the stream afresh, for a new session or a tab that is shown or hidden. */
export function watchInbox() {
  connection.abort();
  connection = new AbortController();
  if (holder.playerId !== me()?.id) forgetMatches();
  if (!wantsStream()) return;
  onMyMatches(() => wantsStream() || connection.abort(), connection.signal);
  follow('/me/stream', connection.signal, {
    opened: syncInbox,
    message(type, data) {
      if (type === 'match') remember([data]);
      else if (type === 'chat') countUnread(data);
    },
  });
}
