// What is shown in place of a page that cannot be opened: why, and the ways on.
import { Problem } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { accountAddress, address, reopenPage } from '../core/navigation.js';
import { me } from '../core/session.js';
import { button, cardPage, linkButton } from '../core/widgets.js';

/** @param {unknown} error */
export function failurePage(error) {
  const { page, query } = address();
  const isHidden = error instanceof Problem && error.code === 'not_found';
  const message = error instanceof Problem ? error.message : t('error.unknown');
  // A private match is hidden from the holders of its code once it is no longer open.
  const isSpentInvitation = isHidden && page === 'match' && query.has('invite');
  const ways = [
    page && linkButton('#/', t('home')),
    !isHidden && button(t('retry'), reopenPage),
    isHidden && !me() && linkButton(accountAddress(), t('signIn')),
  ];
  return cardPage(
    t(isSpentInvitation ? 'invite.gone' : 'page.failed'),
    h('p', {}, isSpentInvitation ? t('invite.gone.why') : message),
    h('div', { class: 'buttons' }, ways),
  );
}
