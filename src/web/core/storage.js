// What the browser remembers: the session, the player's preferences, unsent commands and recent dice commitments.
/** @import {Order, Session} from '../types.js' */

const KEY = 'kotra';

/**
 * @type {{session?: Session, language?: string, theme?: string, pace?: string, variant?: string,
 *   forms?: Record<string, Record<string, string>>, commitments?: Record<string, string>, tapGuard?: boolean,
 *   importNames?: string[], unsent?: Order[], push?: Record<string, boolean>}}
 */
export const saved = {};

function load() {
  Object.assign(saved, { session: undefined }, read(KEY));
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
  } catch {
    // Without storage, everything lasts as long as the tab.
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value ?? null));
  } catch {
    // As above.
  }
}

/** @param {typeof saved} changes */
export function save(changes) {
  Object.assign(saved, changes);
  write(KEY, saved);
}

/**
 * Keeps a copy of what the server said. It is apart from `saved`, since every tab writes it often.
 * @type {(name: 'variants' | 'inbox' | 'entries', value: unknown) => void}
 */
export const keepCopy = (name, value) => write(`${KEY}.${name}`, value);

/** @type {(name: Parameters<typeof keepCopy>[0]) => any} */
export const copyOf = (name) => read(`${KEY}.${name}`);

load();
addEventListener('storage', ({ key }) => {
  const isCopy = key?.startsWith(`${KEY}.`);
  if (isCopy) return;
  const before = saved.session?.token;
  load();
  if (saved.session?.token !== before) location.reload();
});
