// Signing in and up. Either leads back to the page that the player came from, such as an invitation.
import { post } from '../core/api.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { address } from '../core/navigation.js';
import { restoreSession, setSession } from '../core/session.js';
import { card, form, input } from '../core/widgets.js';
import { forgottenPasswordButton } from './mail.js';

/** @param {string} [value] */
export const nameField = (value) =>
  input(t('name'), { name: 'name', value, required: true, maxlength: 30, autocomplete: 'username' });

/** @type {(label: string, name: string) => Node} */
export const knownPassword = (label, name) =>
  input(label, { name, type: 'password', required: true, autocomplete: 'current-password' });

export const newPassword = () =>
  input(t('password.new'), {
    name: 'password',
    type: 'password',
    required: true,
    minlength: 8,
    autocomplete: 'new-password',
  });

export const deviceLabel = () =>
  /Android|iPhone|iPad|Windows|Mac|Linux/.exec(navigator.userAgent.replace('Linux; ', ''))?.[0];

/**
 * @param {string} path
 * @param {object} credentials
 */
async function become(path, credentials) {
  // A guest who has yet to be restored would be lost with no warning.
  if (await restoreSession()) return;
  setSession(await post(path, credentials));
  const next = address().query.get('next');
  // Replaced, so that Back does not return to a form that has done its work.
  location.replace(next?.startsWith('#/') ? next : '#/');
}

/** @param {Record<string, string>} values */
const signIn = ({ name, password }) => become('/tokens', { name: name.trim(), password, label: deviceLabel() });

/** @param {Record<string, string>} values */
const signUp = ({ name, password }) => become('/players', { name: name.trim(), password });

export const signInForm = () => form(t('signIn'), signIn, nameField(), knownPassword(t('password'), 'password'));

/** @param {boolean} hasMail Whether the server sends any. */
export const entranceCards = (hasMail) =>
  h(
    'div',
    { class: 'columns' },
    card(t('signIn'), signInForm(), hasMail && forgottenPasswordButton()),
    card(t('signUp'), form(t('signUp'), signUp, nameField(), newPassword())),
  );
