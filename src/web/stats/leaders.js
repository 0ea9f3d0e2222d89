// A variant's leaderboard, with the player's own place on it however far down that is.
/** @import {LeaderboardEntry, List, Rating} from '../types.js' */
import { get, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { variantTitle } from '../core/variants.js';
import { card } from '../core/widgets.js';
import { PagedList } from '../pages/paged-list.js';
import { shownName } from '../pages/players.js';

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 */
export async function leaderboard(variant, signal) {
  const list = new PagedList({
    name: 'leaders',
    row: (/** @type {LeaderboardEntry} */ leader) => leaderRow(leader, variant),
    empty: t('stats.unrated'),
  });
  /** @type {[List<Rating> | undefined, void]} */
  const [ratings] = await Promise.all([
    me() && get('/players/me/ratings', {}, signal),
    list.show((cursor, limit) => get(`/leaderboards/${variant}`, { cursor, limit }, signal)),
  ]);
  const own = ratings?.items.find((each) => each.variant === variant);
  return card(
    `${t('stats.leaders')} · ${variantTitle(variant)}`,
    own?.rank && h('p', { class: 'own-rank' }, t('stats.ownRank', { rank: own.rank, rating: Math.round(own.rating) })),
    list.element,
  );
}

/**
 * @param {LeaderboardEntry} leader
 * @param {string} variant
 */
function leaderRow(leader, variant) {
  const { player_id, rank, matches, rating } = leader;
  return h(
    'li',
    {},
    h(
      'a',
      { class: player_id === me()?.id ? 'row own' : 'row', href: withQuery(`#/stats/${player_id}`, { variant }) },
      h('span', { class: 'rank' }, rank),
      h('div', { class: 'who' }, h('bdi', {}, shownName(leader)), h('small', {}, t('stats.played', { n: matches }))),
      h('b', {}, Math.round(rating)),
    ),
  );
}
