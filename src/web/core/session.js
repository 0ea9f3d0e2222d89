// Who is playing. A visitor becomes a guest only on first sitting down to play.
/** @import {Session} from '../types.js' */
import { Problem, post } from './api.js';
import { t } from './i18n.js';
import { save, saved } from './storage.js';

export const me = () => saved.session?.player;

/** @param {Session | undefined} session */
export function setSession(session) {
  save({ session });
  dispatchEvent(new Event('sessionchange'));
}

/** @param {string} [name] By default, one is made up. */
export async function ensurePlayer(name) {
  for (let digits = 4; !saved.session; digits++) {
    const madeUp = `${t('guest')}-${Math.floor(10 ** (digits - 1) * (1 + 9 * Math.random()))}`;
    try {
      setSession(await post('/players', { name: name || madeUp }));
    } catch (error) {
      const code = error instanceof Problem && error.code;
      if (code === 'forbidden') location.hash = '#/account';
      if (name || code !== 'name_taken') throw error;
    }
  }
}
