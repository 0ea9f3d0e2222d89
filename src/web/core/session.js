// Who is playing. A visitor becomes a guest only on first sitting down to play.
/** @import {Player, Session} from '../types.js' */
import { Problem, post, send } from './api.js';
import { t } from './i18n.js';
import { accountAddress, reopenPage } from './navigation.js';
import { save, saved } from './storage.js';

export const me = () => saved.session?.player;

/** @param {Session | undefined} session */
export function setSession(session) {
  save({ session });
  keepSession();
  dispatchEvent(new Event('sessionchange'));
}

/** Safari clears a script's storage after a week away, and a guest would go with it. The server's cookie stays. */
export function keepSession() {
  // The player did not ask for this, and it is done again at each start.
  if (me()) send('PUT', '/session').catch(() => {});
}

/** @returns {Promise<boolean>} Whether a visitor has turned out to have a session. The page is then opened afresh. */
export async function restoreSession() {
  if (me()) return false;
  const reply = await send('GET', '/session');
  const session = reply.status === 200 && (await reply.json());
  if (session && !me()) {
    setSession(session);
    reopenPage();
  }
  return Boolean(session);
}

/** @param {Player} account The player's own, as the server now has it. */
export function noteName({ name }) {
  const { session } = saved;
  if (session && name !== session.player.name) setSession({ ...session, player: { ...session.player, name } });
}

/**
 * Makes a guest of a visitor. If a first try made one and was then refused something else, a new name renames them.
 * @param {string} [typedName] By default, one is made up.
 */
export async function ensurePlayer(typedName) {
  const name = typedName?.trim();
  // A new guest would take the cookie of one who has yet to be restored.
  if (await restoreSession()) return;
  if (!me()) await signUpGuest(name);
  else if (name && name !== me()?.name) noteName(await (await send('PATCH', '/me', { body: { name } })).json());
}

/** @param {string} [name] */
async function signUpGuest(name) {
  for (let digits = 4; !saved.session; digits++) {
    const madeUp = `${t('guest')}-${Math.floor(10 ** (digits - 1) * (1 + 9 * Math.random()))}`;
    try {
      setSession(await post('/players', { name: name || madeUp }));
    } catch (error) {
      const code = error instanceof Problem && error.code;
      if (code === 'forbidden') location.hash = accountAddress();
      if (name || code !== 'name_taken') throw error;
    }
  }
}
