// The controls of a match that still has a free seat: sharing it, joining it and calling it off.
/** @import {Controls} from './controls.js' */
/** @import {LiveMatch} from './live.js' */
import { post, randomHex, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { ensurePlayer, me } from '../core/session.js';
import { button, form, input } from '../core/widgets.js';
import { nameOf } from './words.js';

/**
 * @param {LiveMatch} live
 * @returns {Controls}
 */
export function invitation(live) {
  const { match } = live;
  const cancel = (/** @type {string} */ label) =>
    match.actions.includes('cancel') && button(label, () => live.send('cancel'));
  if (match.you === match.creator && match.invited) {
    return {
      status: t('status.waiting', { name: match.invited.name }),
      detail: t('invite.sent'),
      buttons: [cancel(t('invite.withdraw'))],
    };
  }
  if (match.you === match.creator) {
    const link = location.origin + withQuery(`/#/match/${match.id}`, { invite: match.invite_code });
    const field = h('input', {
      readonly: true,
      value: link,
      'aria-label': t('invite.link'),
      onfocus: ({ target }) => target.select(),
    });
    return {
      status: t('invite.title'),
      detail: t(match.visibility === 'public' ? 'invite.public' : 'invite.private'),
      extra: field,
      buttons: [cancel(t('invite.withdraw')), button(t('invite.copy'), () => copy(field), { class: 'primary' })],
    };
  }
  const join = async (/** @type {Record<string, string>} */ { name }) => {
    await ensurePlayer(name?.trim());
    await post(`/matches/${match.id}/join`, { invite_code: live.inviteCode, entropy: randomHex() });
    // The page starts afresh, since its stream was opened by someone with no seat.
    history.replaceState(null, '', `#/match/${match.id}`);
    dispatchEvent(new Event('hashchange'));
  };
  const mayJoin = match.actions.includes('join') || (!me() && !match.invited);
  return {
    status: t('invite.from', { name: nameOf(match, match.creator) }),
    extra: mayJoin && form(t('invite.join'), join, !me() && input(t('name.optional'), { name: 'name', maxlength: 30 })),
    buttons: [cancel(t('decline'))],
  };
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Plain-http origins have no `navigator.clipboard`.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  toast(t(copied || document.execCommand('copy') ? 'invite.copied' : 'invite.copyByHand'));
}
