// The pages that the links in letters lead to. None acts until its button is pressed, since scanners open links too.
/** @import {Session, Visit} from '../types.js' */
import { Problem, get, post, send } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { me, setSession } from '../core/session.js';
import { cardPage, form } from '../core/widgets.js';
import { deviceLabel, newPassword } from './sign-in.js';

/**
 * @param {'confirmation' | 'stopMail'} purpose
 * @param {() => Promise<unknown>} act
 */
function oneButtonPage(purpose, act) {
  const page = h('div');
  const finish = async () => {
    await act();
    const done = h('p', { role: 'status' }, t(`${purpose}.done`));
    fill(page, cardPage(t(purpose), done, h('a', { href: '#/' }, t('toMatches'))));
  };
  fill(page, cardPage(t(purpose), form(t(`${purpose}.button`), finish, h('p', {}, t(`${purpose}.help`)))));
  return page;
}

/** @param {Visit} visit */
export const confirmPage = ({ query }) =>
  oneButtonPage('confirmation', () =>
    send('POST', '/email-confirmations', { body: { code: query.get('code') ?? '' } }),
  );

/** @param {Visit} visit */
export const stopMailPage = ({ query }) =>
  oneButtonPage('stopMail', () => send('POST', '/unsubscriptions', { query: { key: query.get('key') ?? '' } }));

/** @param {Visit} visit */
export async function recoverPage({ query, signal }) {
  /** @type {Session | undefined} The code is good only once, so a password that is refused must not spend it again. */
  let session;
  const recover = async (/** @type {Record<string, string>} */ { password }) => {
    session ??= await redeem(query.get('code') ?? '');
    setSession(session);
    await send('PATCH', '/me', { body: { password } });
    toast(t('recover.done', { name: session.player.name }));
    location.replace('#/');
  };
  const warning = (await isGuest(signal)) && h('p', { class: 'muted' }, t('recover.guest', { name: me()?.name }));
  return cardPage(t('recover'), warning, form(t('password.set'), recover, newPassword()));
}

/**
 * The player who is locked out may well have a token here that no longer works.
 * @param {AbortSignal} signal
 */
async function isGuest(signal) {
  try {
    return Boolean(me()) && !(await get('/me', {}, signal)).has_password;
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}

/**
 * @param {string} code
 * @returns {Promise<Session>}
 */
async function redeem(code) {
  try {
    return await post('/tokens', { recovery_code: code, label: deviceLabel() });
  } catch (error) {
    const isSpent = error instanceof Problem && error.status === 401;
    throw isSpent ? new Problem({ code: 'invalid_field', field: 'code' }) : error;
  }
}
