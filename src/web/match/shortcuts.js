// Keys that press a button. A letter counts by its place on the keyboard, so it works in any layout.

/** The attributes of the button that Enter presses. */
export const MAIN = { class: 'primary', 'data-key': 'Enter' };

/**
 * The attributes of a button that a letter presses.
 * @param {string} letter
 */
export const shortcut = (letter) => ({ 'data-key': `Key${letter}`, 'aria-keyshortcuts': letter });

/**
 * Presses the button that has this key, and says whether there is one.
 * @param {Element} within
 * @param {string} key
 */
export function press(within, key) {
  const button = within.querySelector(`[data-key="${key}"]:enabled`);
  if (button instanceof HTMLElement) button.click();
  return Boolean(button);
}
