// Players by the names that the board shows, which for a bot is a translated label.
/** @import {List, Player} from '../types.js' */
import { get } from '../core/api.js';
import { word } from '../core/i18n.js';
import { fullName } from '../match/words.js';

/** @type {Player[] | undefined} */
let bots;

/** @param {{name?: string, display_name?: string}} player */
export const shownName = (player) => word('bot', player.name) || fullName(player);

/** @param {string} text */
const folded = (text) => text.toLowerCase().replaceAll('ё', 'е').trim().split(/\s+/).join(' ');

/**
 * The bots whose labels hold the text.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function botsLabelled(text, signal) {
  bots ??= /** @type {List<Player>} */ (await get('/bots', {}, signal)).items;
  return bots.filter((bot) => folded(shownName(bot)).includes(folded(text)));
}

/**
 * The first player whose name begins so, or else a bot with such a label.
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Player | undefined>}
 */
export async function findPlayer(text, signal) {
  const [found] = /** @type {List<Player>} */ (await get('/players', { name: text, limit: 1 }, signal)).items;
  return found ?? (await botsLabelled(text, signal)).at(0);
}
