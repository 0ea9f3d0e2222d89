// One player's results, rating and dice, with the leaderboard.
/** @import {Leader, List, Player, RatingChange, Stats, Visit} from '../types.js' */
import { get, send, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { percent, t, word } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { me } from '../core/session.js';
import { variantChoices, variantNamed, variantTitle } from '../core/variants.js';
import { button, card, dangerButton, select } from '../core/widgets.js';
import { diceChart, ratingChart } from './charts.js';
import { askForTerms } from './new-match.js';

/** @param {Visit} visit */
export async function statsPage({ id, query, signal }) {
  const who = id || me()?.id;
  const filter = query.get('variant') ?? '';
  /** @type {(path: string, query?: Record<string, string | number>) => Promise<any>} */
  const about = async (path, asked) => who && get(`/players/${who}${path}`, asked, signal);
  /** @type {[(Player & {bot: boolean})?, Stats?, List<{variant: string, matches: number}>?]} */
  const [player, stats, ratings] = await Promise.all([
    about(''),
    about('/stats', { variant: filter }),
    about('/ratings'),
  ]);
  // Ratings are kept by variant, so "all" shows the one most played.
  const { variant } = variantNamed(filter || ratings?.items.toSorted((a, b) => b.matches - a.matches)[0]?.variant);
  /** @type {[List<RatingChange> | undefined, List<Leader>]} */
  const [changes, leaders] = await Promise.all([
    about(`/ratings/${variant}`, { limit: 200 }),
    get(`/leaderboards/${variant}`, { limit: 20 }, signal),
  ]);
  const picker = select(
    t('variant'),
    'variant',
    who ? [['', t('filter.any')], ...variantChoices()] : variantChoices(),
    filter,
  );
  picker.addEventListener('change', ({ target }) => {
    location.hash = withQuery(`#/stats/${id}`, { variant: /** @type {HTMLSelectElement} */ (target).value });
  });
  const title = player ? word('bot', player.name) || player.name : t('nav.stats');
  return h(
    'div',
    { class: 'narrow' },
    h('div', { class: 'title' }, h('h1', {}, h('bdi', {}, title)), picker),
    player && !player.bot && player.id !== me()?.id && dealings(player, variant),
    stats?.matches ? results(stats) : card(t('stats.results'), h('p', { class: 'muted' }, t('stats.empty'))),
    changes && !player?.bot && rating(variant, changes.items),
    stats &&
      stats.dice.rolls > 0 &&
      card(
        t('stats.dice'),
        diceChart(stats.dice),
        h(
          'p',
          { class: 'muted' },
          t('stats.dice.help', {
            n: stats.dice.rolls,
            doubles: stats.dice.doubles,
            expected: Math.round(stats.dice.expected_doubles),
          }),
        ),
      ),
    leaderboard(variant, leaders.items),
  );
}

/**
 * @param {Player} player
 * @param {string} variant
 */
function dealings({ id, name }, variant) {
  const block = async () => {
    await send('PUT', `/me/blocks/${id}`);
    toast(t('saved'));
  };
  return h(
    'div',
    { class: 'buttons' },
    button(t('stats.challenge'), () => askForTerms('friend', { variant, opponent: name }), { class: 'primary' }),
    h('a', { class: 'button', href: withQuery('#/history', { player: name }) }, t('nav.history')),
    me() && dangerButton(t('block'), t('block.warning', { name }), block),
  );
}

/** @param {Stats} stats */
function results(stats) {
  const streak = stats.current_streak;
  const figures = [
    [t('stats.matches'), `${stats.wins}–${stats.losses}`],
    [t('stats.share'), percent(stats.wins / stats.matches)],
    [t('stats.games'), `${stats.games_won}–${stats.games_lost}`],
    [t('stats.gammons'), `${stats.gammons_won}–${stats.gammons_lost}`],
    [t(streak < 0 ? 'stats.losing' : 'stats.winning'), Math.abs(streak)],
    [t('stats.best'), stats.longest_win_streak],
  ];
  return card(
    t('stats.results'),
    h(
      'dl',
      { class: 'figures' },
      figures.map(([label, value]) => h('div', {}, h('dt', {}, label), h('dd', {}, value))),
    ),
  );
}

/**
 * @param {string} variant
 * @param {RatingChange[]} changes
 */
function rating(variant, changes) {
  return card(
    `${t('stats.rating')} · ${variantTitle(variant)}`,
    changes.length
      ? [h('p', { class: 'rating' }, Math.round(changes[0].rating)), ratingChart(changes)]
      : h('p', { class: 'muted' }, t('stats.unrated')),
  );
}

/**
 * @param {string} variant
 * @param {Leader[]} leaders
 */
function leaderboard(variant, leaders) {
  const rows = leaders.map((leader) =>
    h(
      'li',
      {},
      h(
        'a',
        { class: 'row', href: withQuery(`#/stats/${leader.player_id}`, { variant }) },
        h('span', { class: 'rank' }, leader.rank),
        h('div', { class: 'who' }, h('bdi', {}, leader.name), h('small', {}, t('stats.played', { n: leader.matches }))),
        h('b', {}, Math.round(leader.rating)),
      ),
    ),
  );
  return card(
    `${t('stats.leaders')} · ${variantTitle(variant)}`,
    rows.length ? h('ol', { class: 'rows' }, rows) : h('p', { class: 'muted' }, t('stats.unrated')),
  );
}
