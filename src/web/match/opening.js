// The first turns of a match, which a bot may have played before its page was open.
/** @import {Match} from '../types.js' */
import { get } from '../core/api.js';
import { isLive } from '../core/inbox.js';
import { isFirstSight } from './fairness.js';
import { ownSide } from './words.js';

const MOST_MISSED = 30;

/**
 * The match with all its events, and how it stood before the opening throw, if the player has yet to see that.
 * With a live clock there is no time for it.
 * @param {Match} match
 * @param {AbortSignal} signal
 * @returns {Promise<{now: Match, earlier?: Match}>}
 */
export async function withMissedOpening(match, signal) {
  const isYoung = match.game?.number === 1 && match.version <= MOST_MISSED && !match.start;
  if (!isYoung || !ownSide(match) || isLive(match) || !isFirstSight(match)) return { now: match };
  /** @type {Match} */
  const now = await get(`/matches/${match.id}`, { include: 'tree', after: 0 }, signal);
  const { events = [], you } = now;
  const { seq, board } = events.find(({ type }) => type === 'game_started') ?? {};
  const hasPlayed = events.some(({ type, side, automatic }) => type === 'moved' && side === you && !automatic);
  if (!seq || !board || hasPlayed) return { now };
  const game = { number: 1, phase: 'opening', turn: you ?? 'white', board, cube_value: 1, crawford: false };
  return { now, earlier: { ...now, version: seq, game, actions: [], events: [] } };
}
