// What the browser remembers: the session, the player's preferences, unsent commands and recent dice commitments.
/** @import {Order, Session} from '../types.js' */

const KEY = 'kotra';

/**
 * @type {{session?: Session, language?: string, theme?: string, pace?: string, variant?: string,
 *   forms?: Record<string, Record<string, string>>, commitments?: Record<string, string>, tapGuard?: boolean,
 *   importNames?: string[], unsent?: Order[]}}
 */
export const saved = {};

function load() {
  try {
    Object.assign(saved, { session: undefined }, JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    // Without storage, everything lasts as long as the tab.
  }
}

/** @param {typeof saved} changes */
export function save(changes) {
  Object.assign(saved, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // As above.
  }
}

load();
addEventListener('storage', () => {
  const before = saved.session?.token;
  load();
  if (saved.session?.token !== before) location.reload();
});
