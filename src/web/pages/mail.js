// An account's address and its notices by mail, and the way back in by that address.
/** @import {Account} from '../types.js' */
/** @import {Save} from './notice-choices.js' */
import { send } from '../core/api.js';
import { h } from '../core/dom.js';
import { language, t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { button, card, closeDialog, dialog, form, input } from '../core/widgets.js';
import { noticeChoices } from './notice-choices.js';

/** @param {import('../core/dom.js').Attributes} attributes */
const addressField = (attributes) =>
  input(t('email'), { name: 'email', type: 'email', autocomplete: 'email', ...attributes });

/**
 * @param {Account} account
 * @param {Node | false} passwordField For an account that has a password.
 * @param {Save} save
 */
export function mailCard(account, passwordField, save) {
  const { email, unconfirmed_email } = account;
  const saveAddress = (/** @type {Record<string, string>} */ values) => save({ ...values, language: language() });
  return card(
    t('mail'),
    h('p', { class: 'muted' }, unconfirmed_email ? t('email.sent', { address: unconfirmed_email }) : t('email.help')),
    form(t('email.save'), saveAddress, addressField({ value: unconfirmed_email ?? email }), passwordField),
    email && noticeChoices(account, 'mail', save),
  );
}

export function forgottenPasswordButton() {
  const ask = async (/** @type {Record<string, string>} */ body) => {
    await send('POST', '/recoveries', { body });
    closeDialog();
    toast(t('forgotten.sent'));
  };
  const fields = () => [h('p', { class: 'muted' }, t('forgotten.help')), addressField({ required: true })];
  return button(t('forgotten'), () => dialog(t('forgotten'), form(t('forgotten.send'), ask, fields())), {
    class: 'quiet',
  });
}
