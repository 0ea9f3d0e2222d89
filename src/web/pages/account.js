// Signing in, and looking after one's account: name, password, devices, vacation and blocks.
/** @import {Account, List, Player, Visit} from '../types.js' */
import { Problem, get, post, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { dateTime, t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { setSession } from '../core/session.js';
import { saved } from '../core/storage.js';
import { button, card, dangerButton, dialog, form, input } from '../core/widgets.js';
import { paceSetting, themeSetting } from './preferences.js';

/** @typedef {{id: string, label?: string, created_at: string, current: boolean}} Token */

const DAY_SECONDS = 86400;

/** @param {string} [value] */
const nameField = (value) =>
  input(t('name'), { name: 'name', value, required: true, maxlength: 30, autocomplete: 'username' });

/** @type {(label: string, name: string) => Node} */
const knownPassword = (label, name) =>
  input(label, { name, type: 'password', required: true, autocomplete: 'current-password' });

const newPassword = () =>
  input(t('password.new'), {
    name: 'password',
    type: 'password',
    required: true,
    minlength: 8,
    autocomplete: 'new-password',
  });

/**
 * Makes a change, and shows the page as it then is.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function change(method, path, body) {
  await send(method, path, { body });
  toast(t('saved'));
  dispatchEvent(new Event('hashchange'));
}

/** @param {import('../types.js').Session | undefined} session */
function become(session) {
  setSession(session);
  location.hash = '#/';
}

/** @param {Record<string, string>} values */
async function signIn({ name, password }) {
  const label = /Android|iPhone|iPad|Windows|Mac|Linux/.exec(navigator.userAgent.replace('Linux; ', ''))?.[0];
  become(
    await post('/tokens', { name: name.trim(), password, label }).catch((error) => {
      throw error.code === 'unauthenticated' ? new Problem({ detail: t('signIn.wrong') }) : error;
    }),
  );
}

/** @param {Record<string, string>} values */
async function setPassword(values) {
  await change('PATCH', '/me', values).catch((error) => {
    throw error.code === 'forbidden' ? new Problem({ detail: t('invalid.current_password') }) : error;
  });
}

const signInForm = () => form(t('signIn'), signIn, nameField(), knownPassword(t('password'), 'password'));

/** @param {Visit} visit */
export async function accountPage({ signal }) {
  const preferences = card(t('preferences'), themeSetting(), paceSetting());
  if (!saved.session) {
    const signUp = async (/** @type {Record<string, string>} */ { name, password }) =>
      become(await post('/players', { name: name.trim(), password }));
    return h(
      'div',
      { class: 'narrow' },
      h(
        'div',
        { class: 'columns' },
        card(t('signIn'), signInForm()),
        card(t('signUp'), form(t('signUp'), signUp, nameField(), newPassword())),
      ),
      preferences,
    );
  }
  /** @type {[Account, List<Token>, List<Player>]} */
  const [account, tokens, blocks] = await Promise.all([
    get('/me', {}, signal),
    get('/tokens', { limit: 200 }, signal),
    get('/me/blocks', { limit: 200 }, signal),
  ]);
  setSession({ ...saved.session, player: { id: account.id, name: account.name } });
  const unblock = (/** @type {Player} */ { id, name }) =>
    h(
      'li',
      { class: 'row' },
      h('bdi', { class: 'who' }, name),
      button(t('unblock'), () => change('DELETE', `/me/blocks/${id}`)),
    );
  return h(
    'div',
    { class: 'narrow' },
    h('h1', {}, h('bdi', {}, account.name)),
    h(
      'div',
      { class: 'columns' },
      card(
        t('profile'),
        form(t('rename'), ({ name }) => change('PATCH', '/me', { name: name.trim() }), nameField(account.name)),
      ),
      card(
        t('password'),
        !account.has_password && h('p', { class: 'muted' }, t('password.guest')),
        form(
          t('password.set'),
          setPassword,
          account.has_password && knownPassword(t('password.current'), 'current_password'),
          newPassword(),
        ),
      ),
    ),
    preferences,
    vacation(account),
    blocks.items.length > 0 && card(t('blocked'), h('ul', { class: 'rows' }, blocks.items.map(unblock))),
    card(t('devices'), h('ul', { class: 'rows' }, tokens.items.map(device)), leaving(account)),
  );
}

/** @param {Token} token */
function device({ id, label, created_at, current }) {
  return h(
    'li',
    { class: 'row' },
    h('div', { class: 'who' }, h('bdi', {}, label ?? t('device')), h('small', {}, dateTime(created_at))),
    current
      ? h('span', { class: 'tag' }, t('device.this'))
      : button(t('signOut'), () => change('DELETE', `/tokens/${id}`)),
  );
}

/** @param {Account} account */
function vacation({ vacation_until, vacation_seconds_left }) {
  const daysLeft = Math.floor(vacation_seconds_left / DAY_SECONDS);
  const start = (/** @type {Record<string, string>} */ { days }) =>
    // A minute short, in case this device's clock is ahead of the server's.
    change('PUT', '/me/vacation', { until: new Date(Date.now() + (Number(days) * DAY_SECONDS - 60) * 1000) });
  return card(
    t('vacation'),
    h('p', { class: 'muted' }, t('vacation.help', { n: daysLeft })),
    vacation_until
      ? [
          h('p', {}, t('vacation.until', { time: dateTime(vacation_until) })),
          button(t('vacation.end'), () => change('DELETE', '/me/vacation')),
        ]
      : daysLeft > 0 &&
          form(
            t('vacation.start'),
            start,
            input(t('vacation.days'), {
              name: 'days',
              type: 'number',
              min: 1,
              max: daysLeft,
              value: Math.min(7, daysLeft),
              required: true,
            }),
          ),
  );
}

/** @param {Account} account */
function leaving({ has_password }) {
  /** @param {string} path */
  const leave = async (path) => {
    await send('DELETE', path);
    become(undefined);
  };
  const signOut = () => leave(`/tokens/${saved.session?.token_id}`);
  const switchAccount = () => dialog(t('signIn'), h('p', { class: 'muted' }, t('signOut.guest')), signInForm());
  return h(
    'div',
    { class: 'buttons' },
    has_password ? button(t('signOut'), signOut) : button(t('signIn.other'), switchAccount),
    dangerButton(t('deleteAccount'), t('deleteAccount.warning'), () => leave('/me')),
  );
}
