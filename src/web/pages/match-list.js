// A match as one row of a list.
/** @import {Match, Side} from '../types.js' */
import { SIDES, other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { dateTime, dotted, locale, t, word } from '../core/i18n.js';
import { isChallenge, waitsForMe } from '../core/inbox.js';
import { variantTitle } from '../core/variants.js';
import { cancelNote } from '../match/cancellation.js';
import { fullName, isPassAndPlay, nameOf, ownSide, termsOf } from '../match/words.js';
import { signed } from './figures.js';

/**
 * A match as it went for the player who looks at it.
 * @param {Match} match
 */
export const matchRow = (match) => row(match, ownSide(match));

/**
 * A match as it went for some player.
 * @param {Match} match
 * @param {string} playerId
 */
export function matchRowOf(match, playerId) {
  const seat = SIDES.find((side) => match[side].player_id === playerId);
  return row(match, isPassAndPlay(match) ? undefined : seat);
}

/**
 * @param {Match} match
 * @param {Side | undefined} subject The side whose opponent, score and result are shown.
 */
function row(match, subject) {
  const [first, state] = [subject ?? 'white', stateOf(match, subject)];
  const [ending, unread] = [endingOf(match, subject), match.unread_messages];
  // Messages are read on the match's own page.
  const page = match.status === 'finished' && !unread ? 'replay' : 'match';
  return h(
    'li',
    {},
    h(
      'a',
      { class: 'row', href: `#/${page}/${match.id}` },
      h(
        'div',
        { class: 'who' },
        h('bdi', { class: 'names' }, titleOf(match, subject)),
        h('small', {}, factsOf(match)),
        ending && h('small', { class: 'ending' }, ending),
        h('small', {}, timeOf(match)),
        Boolean(unread) && h('small', { class: 'unread' }, t('list.unread', { n: unread })),
      ),
      h(
        'div',
        { class: 'standing' },
        match.game && h('b', {}, `${match[first].score}–${match[other(first)].score}`),
        h('span', { class: `tag ${state}` }, word('state', state) || state),
      ),
    ),
  );
}

/**
 * @param {Match} match
 * @param {Side} side
 */
function seatName(match, side) {
  const person = match[side].name ? match[side] : match.invited;
  return person?.display_name ? fullName(person) : nameOf(match, side);
}

/**
 * @param {Match} match
 * @param {Side} [subject]
 */
function titleOf(match, subject) {
  if (isPassAndPlay(match)) return t('opponent.me');
  if (subject) return seatName(match, other(subject));
  if (!match.game && match.source !== 'imported') return seatName(match, match.creator);
  return SIDES.map((side) => seatName(match, side)).join(' – ');
}

/** @param {Match} match */
function factsOf(match) {
  const { rating } = match[match.creator];
  const facts = [
    match.tournament_id && t('list.tournament'),
    match.event_name,
    variantTitle(match.variant),
    termsOf(match),
    match.status === 'open' && !match.you && rating && t('list.offerer', { rating: Math.round(rating) }),
  ];
  return dotted(facts);
}

/**
 * @param {Match} match
 * @param {Side} [subject]
 */
function stateOf(match, subject) {
  if (isChallenge(match)) return 'challenge';
  if (waitsForMe(match)) return 'turn';
  if (match.status === 'open' && !match.you) return 'join';
  if (match.voided) return 'voided';
  if (match.result && subject) return match.result.winner === subject ? 'won' : 'lost';
  return match.status;
}

/**
 * What the tag leaves unsaid of how a match or a challenge ended.
 * @param {Match} match
 * @param {Side} [subject]
 */
function endingOf(match, subject) {
  const { status, result } = match;
  if (status === 'cancelled') return cancelNote(match);
  if (status !== 'finished' || match.voided) return '';
  if (!result) return match.length > 0 ? t('list.unfinished') : '';
  const change = subject && match[subject].rating_change;
  const facts = [
    !subject && t('list.winner', { name: nameOf(match, result.winner) }),
    word('list.by', result.reason),
    change !== undefined && t('list.rating', { change: signed(change, 1) }),
  ];
  return dotted(facts);
}

/** @param {Match} match */
function timeOf(match) {
  if (match.deadline && waitsForMe(match)) return t('list.deadline', { time: dateTime(match.deadline) });
  if (match.undated) return t('list.undated');
  // A file's date is stored as UTC, so the player's own zone could show the day before.
  const isFromFile = match.source === 'imported';
  /** @type {Intl.DateTimeFormatOptions} */
  const style = isFromFile ? { timeZone: 'UTC' } : { timeStyle: 'short' };
  return new Date(match.updated_at).toLocaleString(locale(), { dateStyle: 'medium', ...style });
}
