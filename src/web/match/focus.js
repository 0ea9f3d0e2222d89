// Keeps the keyboard's focus in the game. What had it is often gone after a play, and it would fall to the page's top.
import { openedDialog } from '../core/widgets.js';

/**
 * Call it after each drawing. The focus goes to the next checker or the main button, and otherwise rests on the status.
 * It never goes to a choice that cannot be taken back.
 * @param {Element} within
 * @param {HTMLElement} status
 */
export function keepFocus(within, status) {
  const isAdrift = [null, document.body, status].some((each) => each === document.activeElement);
  if (!isAdrift || openedDialog()) return;
  const found = ['.spot.target', '.spot', '[data-key="Enter"]:enabled'].map((next) => within.querySelector(next));
  /** @type {HTMLElement} */ (found.find(Boolean) ?? status).focus({ preventScroll: true });
}
