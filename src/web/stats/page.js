// One player's results, quality of play, rating and dice, with the leaderboard.
/** @import {DiceStats, List, Player, Rating, RatingChange, Stats, Visit} from '../types.js' */
import { get, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { percent, t, word } from '../core/i18n.js';
import { me } from '../core/session.js';
import { variantChoices, variantNamed, variantTitle } from '../core/variants.js';
import { card, select, valuesOf } from '../core/widgets.js';
import { figureList } from '../pages/figures.js';
import { diceChart, ratingChart } from './charts.js';
import { dealings } from './dealings.js';
import { leaderboard } from './leaders.js';
import { quality } from './quality.js';

/** @typedef {{variant: string, source: string}} Scope Which of a player's matches count. */

const MOST_RATING_CHANGES = 200;

/** @param {Visit} visit */
export async function statsPage({ id, query, signal }) {
  const who = id || me()?.id;
  if (!who) return visitorsPage(variantNamed(query.get('variant')).variant, signal);
  /** @type {[Player, List<Rating>]} */
  const [player, ratings] = await Promise.all([
    get(`/players/${who}`, {}, signal),
    get(`/players/${who}/ratings`, {}, signal),
  ]);
  const isMe = player.id === me()?.id;
  // Imports are private, so only one's own page can count them.
  const scope = { variant: query.get('variant') ?? '', source: isMe ? (query.get('source') ?? 'all') : '' };
  // Ratings are kept by variant, so "all" shows the one most played.
  const { variant } = variantNamed(
    scope.variant || ratings.items.toSorted((a, b) => b.matches - a.matches)[0]?.variant,
  );
  /** @type {[Stats, List<RatingChange>]} */
  const [stats, changes] = await Promise.all([
    get(`/players/${who}/stats`, { ...scope, by: 'month' }, signal),
    get(`/players/${who}/ratings/${variant}`, { limit: MOST_RATING_CHANGES }, signal),
  ]);
  const [offers, judged, leaders] = await Promise.all([
    !isMe && dealings(player, variant, signal),
    quality(stats, { scope, isMe }, signal),
    leaderboard(variant, signal),
  ]);
  const pickers = [
    select(t('variant'), 'variant', [['', t('filter.any')], ...variantChoices()], scope.variant),
    isMe &&
      select(
        t('stats.source'),
        'source',
        ['all', 'played', 'imported'].map((source) => [source, word('stats.source', source)]),
        scope.source,
      ),
  ];
  return h(
    'div',
    { class: 'narrow' },
    h('div', { class: 'title' }, heading(player), scopeForm(id, pickers)),
    offers,
    results(stats),
    judged,
    !player.bot &&
      rating(
        variant,
        changes.items,
        ratings.items.find((each) => each.variant === variant),
      ),
    stats.dice.rolls > 0 && dice(stats.dice),
    leaders,
  );
}

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 */
async function visitorsPage(variant, signal) {
  const picker = select(t('variant'), 'variant', variantChoices(), variant);
  return h(
    'div',
    { class: 'narrow' },
    h('div', { class: 'title' }, h('h1', {}, t('nav.stats')), scopeForm('', [picker])),
    card(t('stats.results'), h('p', { class: 'muted' }, t('stats.empty'))),
    await leaderboard(variant, signal),
  );
}

/** @param {Player} player */
const heading = ({ name, display_name }) =>
  h(
    'div',
    {},
    h('h1', {}, h('bdi', {}, word('bot', name) || display_name || name)),
    display_name && h('p', { class: 'muted' }, h('bdi', {}, name)),
  );

/**
 * @param {string} id
 * @param {(Node | false)[]} pickers
 */
function scopeForm(id, pickers) {
  const onchange = () => (location.hash = withQuery(`#/stats/${id}`, valuesOf(form)));
  /** @type {HTMLFormElement} */
  const form = h('form', { class: 'scope', onchange }, pickers);
  return form;
}

/** @param {Stats} stats */
function results(stats) {
  if (!stats.matches && !stats.games) return card(t('stats.results'), h('p', { class: 'muted' }, t('stats.empty')));
  const streak = stats.current_streak;
  return card(
    t('stats.results'),
    figureList([
      [t('stats.matches'), `${stats.wins}–${stats.losses}`],
      [t('stats.share'), stats.matches ? percent(stats.wins / stats.matches) : '–'],
      [t('stats.games'), `${stats.games_won}–${stats.games_lost}`],
      [t('stats.gammons'), `${stats.gammons_won}–${stats.gammons_lost}`],
      [t(streak < 0 ? 'stats.losing' : 'stats.winning'), Math.abs(streak)],
      [t('stats.best'), stats.longest_win_streak],
    ]),
  );
}

/**
 * @param {string} variant
 * @param {RatingChange[]} changes
 * @param {Rating} [now]
 */
function rating(variant, changes, now) {
  const title = `${t('stats.rating')} · ${variantTitle(variant)}`;
  if (!changes.length) return card(title, h('p', { class: 'muted' }, t('stats.unrated')));
  const rank = now?.rank && h('span', { class: 'muted' }, t('stats.rank', { rank: now.rank }));
  return card(
    title,
    h('p', { class: 'standing-now' }, h('span', { class: 'rating' }, Math.round(changes[0].rating)), rank),
    ratingChart(changes),
  );
}

/** @param {DiceStats} rolled */
function dice(rolled) {
  const figures = { n: rolled.rolls, doubles: rolled.doubles, expected: Math.round(rolled.expected_doubles) };
  return card(t('stats.dice'), diceChart(rolled), h('p', { class: 'muted' }, t('stats.dice.help', figures)));
}
