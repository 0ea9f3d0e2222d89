// A match as one row of a list.
/** @import {Match} from '../types.js' */
import { other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { dateTime, t, word } from '../core/i18n.js';
import { isChallenge, waitsForMe } from '../core/inbox.js';
import { variantTitle } from '../core/variants.js';
import { isPassAndPlay, nameOf, ownSide, termsOf } from '../match/words.js';

/** @param {Match} match */
function titleOf(match) {
  const mine = ownSide(match);
  if (isPassAndPlay(match)) return t('opponent.me');
  if (match.status === 'open' && mine !== match.creator) return nameOf(match, match.creator);
  return mine ? nameOf(match, other(mine)) : `${nameOf(match, 'white')} – ${nameOf(match, 'black')}`;
}

/** @param {Match} match */
function stateOf(match) {
  const mine = ownSide(match);
  if (isChallenge(match)) return 'challenge';
  if (waitsForMe(match)) return 'turn';
  if (match.status === 'open' && !mine) return 'join';
  if (match.result && mine) return match.result.winner === mine ? 'won' : 'lost';
  return match.status;
}

/** @param {Match} match */
export function matchRow(match) {
  const [first, state] = [ownSide(match) ?? 'white', stateOf(match)];
  const href = `#/${match.status === 'finished' ? 'replay' : 'match'}/${match.id}`;
  const time = match.deadline ? t('list.deadline', { time: dateTime(match.deadline) }) : dateTime(match.updated_at);
  return h(
    'li',
    {},
    h(
      'a',
      { class: 'row', href },
      h(
        'div',
        { class: 'who' },
        h('bdi', {}, titleOf(match)),
        h('small', {}, `${variantTitle(match.variant)} · ${termsOf(match)}`),
        h('small', {}, time),
      ),
      match.game && h('b', {}, `${match[first].score}–${match[other(first)].score}`),
      h('span', { class: `tag ${state}` }, word('state', state) || state),
    ),
  );
}
