// Inviting players to a tournament: by a link, or by a QR code that is held up in the room.
/** @import {Tournament} from '../types.js' */
import { withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button, card, dialog } from '../core/widgets.js';
import { linkToShare } from '../lobby/invite.js';
import { isMember, takesEntries, titleOf } from './words.js';

/** @param {Tournament} tournament */
function showQrCode(tournament) {
  const { id, invite_code } = tournament;
  const src = withQuery(`/v1/tournaments/${id}/qr.svg`, { invite_code });
  dialog(
    titleOf(tournament),
    h('img', { class: 'qr', src, alt: t('tournament.qr') }),
    h('p', { class: 'aside' }, t('tournament.qr.help')),
  );
}

/** @param {Tournament} tournament */
export function invitationCard(tournament) {
  const { id, visibility, invite_code } = tournament;
  if (!takesEntries(tournament) || !isMember(tournament) || (visibility !== 'public' && !invite_code)) return undefined;
  const { field, copyButton } = linkToShare(`#/tournament/${id}`, { code: invite_code });
  const help = t(invite_code ? 'tournament.invite.private' : 'tournament.invite.public');
  copyButton.classList.remove('primary');
  const ways = h(
    'div',
    { class: 'buttons' },
    copyButton,
    button(t('tournament.qr'), () => showQrCode(tournament)),
  );
  return card(t('tournament.invite'), h('p', { class: 'muted' }, help), field, ways);
}
