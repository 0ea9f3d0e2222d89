// The result of a match, and where to go from it.
/** @import {Controls} from './controls.js' */
/** @import {Match} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button } from '../core/widgets.js';
import { nextMatchButton } from './next-match.js';
import { outcomeOf } from './words.js';

/** @type {(href: string, label: string) => Node} */
const link = (href, label) => h('a', { class: 'button', href }, label);

/** @param {Match} match */
export const replayLink = ({ id, game }) => game && link(`#/replay/${id}`, t('replay'));

/** @param {Match} match */
export const tournamentLink = ({ tournament_id: id }) => id && link(`#/tournament/${id}`, t('tournament.back'));

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export function ending(live) {
  const { match } = live;
  const rematch = async () => {
    location.hash = `#/match/${(await post(`/matches/${match.id}/rematch`)).id}`;
  };
  const mayRematch = match.actions.includes('rematch');
  const onward = [tournamentLink(match), match.you && nextMatchButton(live)];
  return {
    status: outcomeOf(match),
    detail: mayRematch && match.rematch_id ? t('status.rematch') : '',
    extra: onward.some(Boolean) && h('div', { class: 'buttons small' }, onward),
    buttons: [
      replayLink(match),
      match.status === 'finished' && link(`#/analysis/${match.id}`, t('ending.analysis')),
      mayRematch ? button(t('rematch'), rematch, { class: 'primary', disabled: live.isFresh }) : link('#/', t('home')),
    ],
  };
}
