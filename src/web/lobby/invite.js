// What invitations to matches and to tournaments share: the link to send, and the form for whoever opens it.
import { withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { accountAddress } from '../core/navigation.js';
import { toast } from '../core/notices.js';
import { ensurePlayer, me } from '../core/session.js';
import { button, form, input } from '../core/widgets.js';

/**
 * @param {string} address Under the server's root.
 * @param {{code?: string, label?: string}} options
 */
export function linkToShare(address, { code, label = t('invite.link') }) {
  const field = h('input', {
    readonly: true,
    value: location.origin + withQuery(`/${address}`, { invite: code }),
    'aria-label': label,
    onfocus: ({ target }) => target.select(),
  });
  return { field, copyButton: button(t('invite.copy'), () => copy(field), { class: 'primary' }) };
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

/** @param {string} [value] */
export const guestNameField = (value) => input(t('name.optional'), { name: 'guest', value, maxlength: 30 });

/**
 * A visitor may give a name and join as a guest, or sign in and come back.
 * @param {string} label
 * @param {() => Promise<unknown>} join
 */
export function joinForm(label, join) {
  const submit = async (/** @type {Record<string, string>} */ { guest }) => {
    await ensurePlayer(guest);
    await join();
  };
  const element = form(label, submit, !me() && guestNameField());
  if (!me()) element.append(h('a', { class: 'aside', href: accountAddress() }, t('invite.signIn')));
  return element;
}
