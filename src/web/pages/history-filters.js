// The history's filters: their form, and the API's query for what it holds.
/** @import {Match, Player} from '../types.js' */
/** @import {Query} from '../core/api.js' */
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { me } from '../core/session.js';
import { variantChoices } from '../core/variants.js';
import { input, select } from '../core/widgets.js';
import { botsLabelled, findPlayer } from './players.js';

/**
 * Whose matches, and which of them; or else why none can be found.
 * `query` spans the days in both zones, and so may find a few more than `spans` lets through.
 * @typedef {{since?: string, until?: string}} Span
 * @typedef {{player?: Player, query?: Query, spans?: Record<string, Span>, obstacle?: string}} Search
 */

/** How the name of every bot begins, and of no person. */
const EVERY_BOT = 'bot-';

/** @param {URLSearchParams} query */
export function filterForm(query) {
  /** @type {(name: 'state' | 'kind', values: string[]) => Node} */
  const choice = (name, values) =>
    select(
      t(`filter.${name}`),
      name,
      [['', t('filter.any')], ...values.map((value) => /** @type {[string, string]} */ ([value, word(name, value)]))],
      query.get(name),
    );
  /** @type {(name: 'player' | 'opponent' | 'since' | 'until', type: string, placeholder?: string) => Node} */
  const text = (name, type, placeholder) =>
    input(t(`filter.${name}`), { name, type, placeholder, autocomplete: 'off', value: query.get(name) ?? '' });
  const [opponent, player] = [
    text('opponent', 'search', t('filter.opponent.help')),
    text('player', 'search', me()?.name),
  ];
  // A visitor has no matches of their own, and so starts from a player's name.
  const [first, second] = me() ? [opponent, player] : [player, opponent];
  const more = [me() ? 'player' : 'opponent', 'kind', 'since', 'until'].some((name) => query.has(name));
  return h(
    'form',
    { class: 'stack', role: 'search', onsubmit: (event) => event.preventDefault() },
    h(
      'div',
      { class: 'filters main' },
      first,
      select(t('variant'), 'variant', [['', t('filter.any')], ...variantChoices()], query.get('variant')),
      choice('state', ['won', 'lost', 'finished', 'playing', 'cancelled']),
    ),
    h(
      'details',
      { open: more },
      h('summary', {}, t('filter.more')),
      h(
        'div',
        { class: 'filters' },
        second,
        choice('kind', ['rated', 'unrated', 'imported']),
        text('since', 'date'),
        text('until', 'date'),
      ),
    ),
  );
}

/**
 * Dates are the days that rows show, the last included: the player's own, and for an import those of UTC.
 * @param {Record<string, string>} values The form's.
 * @param {AbortSignal} signal
 * @returns {Promise<Search>}
 */
export async function searchFor({ player: name, opponent, variant, state, kind, since, until }, signal) {
  const spans = { played: spanOf(since, until, ''), imported: spanOf(since, until, 'Z') };
  const isResult = state === 'won' || state === 'lost';
  const player = name.trim() ? await findPlayer(name.trim(), signal) : me();
  if (!player && name.trim()) return { obstacle: t('history.nobody', { name }) };
  if (!player && (opponent.trim() || isResult)) return { obstacle: t('history.whose') };
  const otherSeat = player && opponent.trim() ? await against(opponent.trim(), player, signal) : {};
  if (!otherSeat) return { player, obstacle: t('history.nobody', { name: opponent }) };
  const query = {
    player: player?.id,
    ...otherSeat,
    variant,
    [isResult ? 'result' : 'status']: state,
    rated: { rated: true, unrated: false }[kind],
    source: kind === 'imported' ? kind : undefined,
    // A row shows when its match last changed, so the order and the dates go by that too.
    sort: 'updated',
    since: [spans.played.since, spans.imported.since].sort()[0],
    until: [spans.played.until, spans.imported.until].sort()[1],
  };
  return { player, query, spans: since || until ? spans : undefined };
}

/** @type {(first: string, last: string, zone: string) => Span} */
const spanOf = (first, last, zone) => ({
  since: new Date(`${first}T00:00${zone}`).toJSON() ?? undefined,
  until: new Date(`${last}T23:59:59.999${zone}`).toJSON() ?? undefined,
});

/**
 * @param {Search} search
 * @param {Match} match
 */
export function isWithinDays({ spans }, { source, updated_at }) {
  const { since = updated_at, until = updated_at } = spans?.[source] ?? {};
  return Date.parse(since) <= Date.parse(updated_at) && Date.parse(updated_at) <= Date.parse(until);
}

/**
 * @param {string} name
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {Promise<Query | undefined>}
 */
async function against(name, player, signal) {
  if (player.bot) {
    // A bot has too many matches for the server to search by part of a name.
    const opponent = await findPlayer(name, signal);
    return opponent && { opponent: opponent.id };
  }
  const [asTyped, asLabel] = [{ opponent_name: name }, await labelled(name, signal)];
  if (!asLabel) return asTyped;
  const { items } = await get('/matches', { player: player.id, ...asTyped, limit: 1 }, signal);
  return items.length ? asTyped : asLabel;
}

/**
 * Reads a text as one of the board's own labels, which the server does not know: a bot's, or "name (display name)".
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Query | undefined>}
 */
async function labelled(text, signal) {
  const [, name] = text.match(/^(.+?) \(/) ?? [];
  if (name) return { opponent_name: name };
  const bots = await botsLabelled(text, signal);
  if (!bots.length) return undefined;
  return bots.length === 1 ? { opponent: bots[0].id } : { opponent_name: EVERY_BOT };
}
