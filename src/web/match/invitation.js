// The controls of a match that still has a free seat: sharing it, joining it and calling it off.
/** @import {Match} from '../types.js' */
/** @import {Controls} from './controls.js' */
/** @import {LiveMatch} from './live.js' */
import { Problem, post, randomHex } from '../core/api.js';
import { span, t } from '../core/i18n.js';
import { accountAddress, reopenPage } from '../core/navigation.js';
import { replaceAddress } from '../core/place.js';
import { me } from '../core/session.js';
import { button, linkButton } from '../core/widgets.js';
import { joinForm, linkToShare } from '../lobby/invite.js';
import { nameOf } from './words.js';

/** Refusals which mean that the seat has gone. */
const TOO_LATE = ['not_found', 'match_not_open', 'match_over'];

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export const invitation = (live) => (live.match.you === live.match.creator ? forItsMaker(live) : forOthers(live));

/**
 * @param {LiveMatch} live
 * @param {string} label
 */
const cancelButton = (live, label) => live.match.actions.includes('cancel') && button(label, () => live.send('cancel'));

/** @param {Match} match */
const lifetimeNote = ({ expires_in_seconds: seconds }) => (seconds ? t('invite.lapses', { time: span(seconds) }) : '');

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
function forItsMaker(live) {
  const { match } = live;
  const withdraw = cancelButton(live, t('invite.withdraw'));
  const detail = (/** @type {string} */ text) => `${text} ${lifetimeNote(match)}`.trim();
  if (match.invited) {
    const status = t('status.waiting', { name: match.invited.name });
    return { status, detail: detail(t('invite.sent')), buttons: [withdraw] };
  }
  const { field, copyButton } = linkToShare(`#/match/${match.id}`, { code: match.invite_code });
  const isInLobby = !match.invite_code;
  return {
    status: t(isInLobby ? 'invite.looking' : 'invite.title'),
    detail: detail(t(isInLobby ? 'invite.public' : 'invite.private')),
    extra: field,
    buttons: [withdraw, copyButton],
  };
}

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
function forOthers(live) {
  const { match } = live;
  const name = nameOf(match, match.creator);
  const hasWayIn = !match.invited && (!match.invite_only || Boolean(live.inviteCode));
  // A visitor has no `actions`, since the server cannot yet tell what they may do.
  if (match.actions.includes('join') || (!me() && hasWayIn)) {
    return {
      status: t(match.invited || live.inviteCode ? 'invite.from.friend' : 'invite.from', { name }),
      extra: joinForm(t('invite.join'), () => join(live)),
      buttons: [cancelButton(live, t('decline'))],
    };
  }
  return {
    status: t('invite.from', { name }),
    detail: t('invite.notYours'),
    buttons: [cancelButton(live, t('decline')), !me() && linkButton(accountAddress(), t('signIn'))],
  };
}

/** @param {LiveMatch} live */
async function join({ match, inviteCode }) {
  try {
    await post(`/matches/${match.id}/join`, { invite_code: inviteCode, entropy: randomHex() });
    replaceAddress(`#/match/${match.id}`);
  } catch (error) {
    if (!(error instanceof Problem && TOO_LATE.includes(error.code ?? ''))) throw error;
  }
  // The page starts afresh, since its stream was opened by someone with no seat.
  reopenPage();
}
