// Where the player was on each page of the browser's history, so that Back and Forward return there.

/** @typedef {Map<string, number>} Place */

/** @type {Map<number, Place>} */
const places = new Map();
/** @type {Place} */
let current = new Map();
let retry = 0;

// A page is drawn only once its requests are answered, which is too late for the browser to scroll it.
history.scrollRestoration = 'manual';

/** Notes how far the page being left was scrolled, and turns to the place of the one being opened. */
export function arrive() {
  clearTimeout(retry);
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, '');
  if (!document.querySelector('main[inert]')) current.set('scroll', scrollY);
  current = places.get(history.state.entry) ?? new Map();
  places.set(history.state.entry, current);
}

export const restoreScroll = () => scrollTo(0, current.get('scroll') ?? 0);

/** Numbers that the open page wants to find again, such as the length of a list. */
export const place = () => current;

/**
 * Changes the address without opening a page, or adding to the history.
 * @param {string} hash
 */
export function replaceAddress(hash) {
  clearTimeout(retry);
  try {
    history.replaceState(history.state, '', hash);
  } catch {
    // Safari refuses more than a few changes a second, as when a key is held down.
    retry = setTimeout(() => replaceAddress(hash), 1000);
  }
}
