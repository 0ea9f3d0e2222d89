// The lists of the front page: the player's own matches, and the lobby.
/** @import {List, Match} from '../types.js' */
import { get } from '../core/api.js';
import { t } from '../core/i18n.js';
import { onMyMatches, waitsForMe } from '../core/inbox.js';
import { lastKnownMatches } from '../core/last-inbox.js';
import { poll } from '../core/poll.js';
import { me } from '../core/session.js';
import { card } from '../core/widgets.js';
import { isOver } from '../match/words.js';
import { matchRow } from '../pages/match-list.js';
import { PagedList, pagesOf } from '../pages/paged-list.js';

const LOBBY_REFRESH_MS = 10_000;

/** @satisfies {Record<string, {holds: (match: Match) => boolean, page: number}>} */
const OWN_LISTS = {
  inbox: { holds: waitsForMe, page: 10 },
  mine: { holds: (match) => !isOver(match) && !waitsForMe(match), page: 10 },
  ended: { holds: isOver, page: 5 },
};

/**
 * Some of the player's matches. The card hides while there are none.
 * @param {keyof typeof OWN_LISTS} name
 * @param {AbortSignal} signal
 */
export async function ownCard(name, signal) {
  const { holds, page } = OWN_LISTS[name];
  const list = new PagedList({ name, row: matchRow, page });
  const element = card(t(`home.${name}`), list.element);
  element.classList.add(name);
  await list.show((cursor, limit) => {
    const matches = lastKnownMatches().filter(holds);
    element.hidden = matches.length === 0;
    return pagesOf(matches)(cursor, limit);
  });
  onMyMatches(() => list.refresh(), signal);
  return element;
}

/**
 * @param {Node} postButton
 * @param {AbortSignal} signal
 */
export function lobbyCard(postButton, signal) {
  const list = new PagedList({ name: 'lobby', row: matchRow, empty: t('home.lobby.empty'), page: 10 });
  const loaded = list.show(async (cursor, limit) => {
    /** @type {List<Match>} */
    const offers = await get('/matches', { status: 'open', joinable: me() && true, cursor, limit }, signal);
    // A challenge can be joined too, but belongs in the inbox.
    return { ...offers, items: offers.items.filter(({ invited }) => !invited) };
  });
  poll(() => list.refresh(), LOBBY_REFRESH_MS, signal);
  const element = card(t('home.lobby'), list.element, postButton);
  element.classList.add('lobby');
  return { element, loaded };
}
