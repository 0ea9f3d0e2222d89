// Works out a finished match's dice again from its secret, by the formula in docs/rules.md.
/** @import {Match, MatchEvent} from '../types.js' */
import { hex } from '../core/api.js';
import { save, saved } from '../core/storage.js';

/** @typedef {'fair' | 'early' | 'insecure' | 'wrong_secret' | 'wrong_throw' | 'wrong_play'} Verdict */

const MOST_COMMITMENTS = 100;

/**
 * Whether this browser has yet to see a match that is in play with the server's dice.
 * @param {Match} match
 */
export const isFirstSight = ({ id, fairness }) => Boolean(fairness && !fairness.secret && !saved.commitments?.[id]);

/**
 * The commitment as this browser first saw it, so that a server cannot swap it along with the secret.
 * @param {Match} match
 */
export function firstCommitment(match) {
  const { id, fairness } = match;
  if (fairness && isFirstSight(match)) {
    const recent = Object.entries(saved.commitments ?? {}).slice(1 - MOST_COMMITMENTS);
    save({ commitments: { ...Object.fromEntries(recent), [id]: fairness.commitment } });
  }
  return saved.commitments?.[id] ?? fairness?.commitment ?? '';
}

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * @param {CryptoKey} key
 * @param {string} message
 */
async function throwDice(key, message) {
  /** @type {number[]} */
  const dice = [];
  let block = new TextEncoder().encode(message);
  while (dice.length < 2) {
    block = new Uint8Array(await crypto.subtle.sign('HMAC', key, block));
    dice.push(...block.filter((byte) => byte < 252).map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/**
 * What a play must share with the throw before it.
 * @param {MatchEvent} event
 */
const rollOf = ({ game, side, dice = [] }) => [game, side, ...[...dice].sort()].join();

/**
 * @param {{commitment: string, secret?: string}} fairness
 * @param {MatchEvent[]} events
 * @returns {Promise<{verdict: Verdict, throws: number}>} `throws` counts those that follow from the secret.
 */
export async function checkDice(fairness, events) {
  if (!fairness.secret) return { verdict: 'early', throws: 0 };
  // Browsers have `crypto.subtle` only over HTTPS and on localhost.
  if (!isSecureContext) return { verdict: 'insecure', throws: 0 };
  const secret = fromHex(fairness.secret);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', secret));
  if (hex(digest) !== fairness.commitment) return { verdict: 'wrong_secret', throws: 0 };
  const key = await crypto.subtle.importKey('raw', secret, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const entropy = { white: '', black: '' };
  let throws = 0;
  let unplayed = '';
  for (const event of events) {
    const { type, side, value = '', dice, draw } = event;
    if (type === 'entropy_added' && side) entropy[side] = value;
    if (type === 'moved' || type === 'passed') {
      if (rollOf(event) !== unplayed) return { verdict: 'wrong_play', throws };
      unplayed = '';
    }
    if (type !== 'rolled' && type !== 'opening_rolled') continue;
    const expected = await throwDice(key, `${throws}:${entropy.white}:${entropy.black}`);
    if (draw !== throws || expected.join() !== dice?.join()) return { verdict: 'wrong_throw', throws };
    unplayed = rollOf(event);
    throws++;
  }
  return { verdict: 'fair', throws };
}
