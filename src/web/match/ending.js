// The result of a match, and where to go from it.
/** @import {Controls} from './controls.js' */
/** @import {Match} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { myMatches, remember } from '../core/inbox.js';
import { button, linkButton } from '../core/widgets.js';
import { lifetimeOf } from '../lobby/offers.js';
import { cancelNote } from './cancellation.js';
import { nextMatchButton } from './next-match.js';
import { outcomeOf } from './words.js';

/** @param {Match} match */
export const replayLink = ({ id, game }) => game && linkButton(`#/replay/${id}`, t('replay'));

/** @param {Match} match */
export const tournamentLink = ({ tournament_id: id }) => id && linkButton(`#/tournament/${id}`, t('tournament.back'));

/**
 * A match keeps its `rematch_id` after the offer has been declined or has lapsed.
 * @param {Match} match
 */
const rematchNote = ({ rematch_id }) =>
  myMatches().some(({ id, status }) => id === rematch_id && status === 'open') && t('status.rematch');

/** @param {LiveMatch} live */
function rematchButton({ match, isFresh }) {
  const offerOrAccept = async () => {
    /** @type {Match} */
    const rematch = await post(`/matches/${match.id}/rematch`, { expires_in_seconds: lifetimeOf(match, 'rematch') });
    location.hash = `#/match/${rematch.id}`;
    remember([rematch]);
  };
  return button(t('rematch'), offerOrAccept, { class: 'primary', disabled: isFresh });
}

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export function ending(live) {
  const { match } = live;
  const onward = [tournamentLink(match), match.you && nextMatchButton(live)];
  return {
    status: outcomeOf(match),
    detail: match.status === 'cancelled' ? cancelNote(match) : rematchNote(match),
    extra: onward.some(Boolean) && h('div', { class: 'buttons small' }, onward),
    buttons: [
      replayLink(match),
      match.status === 'finished' && linkButton(`#/analysis/${match.id}`, t('ending.analysis')),
      match.actions.includes('rematch') ? rematchButton(live) : linkButton('#/', t('home')),
    ],
  };
}
