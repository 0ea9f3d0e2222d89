// Looking after one's account: names, password, address, devices, vacation and blocks. A visitor is asked to sign in.
/** @import {Account, Api, List, Player, TokenInfo, Visit} from '../types.js' */
import { get, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { dateTime, t } from '../core/i18n.js';
import { reopenPage } from '../core/navigation.js';
import { toast } from '../core/notices.js';
import { me, noteName, setSession } from '../core/session.js';
import { saved } from '../core/storage.js';
import { button, card, dangerButton, dialog, form, input } from '../core/widgets.js';
import { fullName } from '../match/words.js';
import { mailCard } from './mail.js';
import { pushCard } from './notice-choices.js';
import { PagedList } from './paged-list.js';
import { languageSetting, paceSetting, themeSetting } from './preferences.js';
import { entranceCards, knownPassword, nameField, newPassword, signInForm } from './sign-in.js';

const DAY_SECONDS = 86400;

/**
 * Makes a change, and shows the page as it then is.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function change(method, path, body) {
  await send(method, path, { body });
  toast(t('saved'));
  reopenPage();
}

/** @param {object} body */
const changeAccount = (body) => change('PATCH', '/me', body);

/** @param {Visit} visit */
export async function accountPage({ signal }) {
  const preferences = card(t('preferences'), languageSetting(), themeSetting(), paceSetting());
  /** @type {Api['ServerInfo']} */
  const { mail } = await get('/server', {}, signal);
  if (!me())
    return h('div', { class: 'narrow' }, h('h1', { class: 'spoken' }, t('signIn')), entranceCards(mail), preferences);
  /** @type {[Account, List<TokenInfo>, Node | false]} */
  const [account, tokens, blocked] = await Promise.all([
    get('/me', {}, signal),
    get('/tokens', { limit: 200 }, signal),
    blocks(signal),
  ]);
  noteName(account);
  return h(
    'div',
    { class: 'narrow' },
    h('h1', {}, h('bdi', {}, account.name)),
    sanction('account.suspended', account.suspended_until),
    sanction('account.muted', account.muted_until),
    h('div', { class: 'columns' }, names(account), password(account)),
    pushCard(account, changeAccount),
    mail && mailCard(account, currentPassword(account), changeAccount),
    preferences,
    vacation(account),
    blocked,
    card(t('devices'), h('ul', { class: 'rows' }, tokens.items.map(device)), leaving(account)),
  );
}

/** @type {(key: 'account.suspended' | 'account.muted', until?: string) => Node | undefined} */
const sanction = (key, until) => (until ? h('p', { class: 'sanction' }, t(key, { time: dateTime(until) })) : undefined);

/** @param {Account} account */
function names(account) {
  const rename = (/** @type {Record<string, string>} */ { name, display_name }) =>
    changeAccount({ name: name.trim(), display_name: display_name.trim() });
  const displayName = input(t('name.display'), {
    name: 'display_name',
    value: account.display_name,
    maxlength: 60,
    autocomplete: 'name',
    autocapitalize: 'words',
  });
  const help = h('small', {}, t('name.display.help'));
  return card(t('profile'), form(t('rename'), rename, nameField(account.name), displayName, help));
}

/** @param {Account} account */
const currentPassword = ({ has_password }) => has_password && knownPassword(t('password.current'), 'current_password');

/** @param {Account} account */
function password(account) {
  return card(
    t('password'),
    !account.has_password && h('p', { class: 'muted' }, t('password.guest')),
    form(t('password.set'), changeAccount, currentPassword(account), newPassword()),
  );
}

/** @param {AbortSignal} signal */
async function blocks(signal) {
  const row = (/** @type {Player} */ player) =>
    h(
      'li',
      { class: 'row' },
      h('div', { class: 'who' }, h('bdi', {}, fullName(player))),
      button(t('unblock'), () => change('DELETE', `/me/blocks/${player.id}`)),
    );
  const list = new PagedList({ name: 'blocks', row });
  await list.show((cursor, limit) => get('/me/blocks', { cursor, limit }, signal));
  // A list that failed has no rows, but says why.
  return Boolean(list.element.textContent) && card(t('blocked'), list.element);
}

/** @param {TokenInfo} token */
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
    setSession(undefined);
    location.hash = '#/';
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
