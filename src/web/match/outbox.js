// Commands on their way to the server. Each is stored, with its key and the version that it was meant for, until it has
// an answer. So one that was confirmed offline survives a reload, is made at most once, and never on a later position.
/** @import {Command, Match, MatchEvent, Order} from '../types.js' */
import { Problem, post, randomHex } from '../core/api.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { me } from '../core/session.js';
import { save, saved } from '../core/storage.js';

/** A clock may be running, so a silent link is given up sooner than usual. */
const PATIENCE_MS = 3000;

/** @type {Map<Order, Promise<Match | undefined>>} */
const underWay = new Map();

/**
 * Sends commands one after another, and tells the player if one is refused.
 * @param {string} matchId
 * @param {Command[]} commands
 * @param {number} [version]
 * @returns {Promise<Match | undefined>} The last reply, with the events of them all.
 */
export function placeOrder(matchId, commands, version) {
  const order = { key: randomHex(), playerId: me()?.id, matchId, commands, version };
  save({ unsent: [...(saved.unsent ?? []), order] });
  return deliver(order);
}

/** Sends what was still unanswered when the board was last closed. */
export function resumeOrders() {
  saved.unsent?.filter(({ playerId }) => playerId === me()?.id).forEach(deliver);
}

/**
 * The answers to come, to what an earlier page sent for this match.
 * @param {string} matchId
 */
export const awaitedAnswers = (matchId) =>
  [...underWay].filter(([order]) => order.matchId === matchId).map(([, answer]) => answer);

/** @param {Order} order */
function deliver(order) {
  const answer = sendEach(order).then((match) => {
    underWay.delete(order);
    save({ unsent: saved.unsent?.filter(({ key }) => key !== order.key) });
    return match;
  });
  underWay.set(order, answer);
  return answer;
}

/** @param {Order} order */
async function sendEach({ key, matchId, commands, version }) {
  /** @type {Match | undefined} */
  let match;
  /** @type {MatchEvent[]} */
  const events = [];
  try {
    for (const { name, body } of commands) {
      // After a throw, the server may have passed or played by itself.
      if (match && !match.actions.includes(name)) break;
      match = await post(`/matches/${matchId}/${name}`, body, {
        key: `${key}-${name}`,
        version: match?.version ?? version,
        query: { include: 'tree' },
        patienceMs: PATIENCE_MS,
      });
      events.push(...(match?.events ?? []));
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const isInDoubt = (error.status ?? 0) >= 500;
    toast(isInDoubt ? t('order.inDoubt') : t('order.refused', { reason: error.message }));
  }
  return match && { ...match, events };
}
