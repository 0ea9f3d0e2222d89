// The pointer and the keyboard on a live match.
/** @import {Hand} from '../board/gestures.js' */
/** @import {LiveMatch} from './live.js' */
import { handleBoardKey, listenToPointer } from '../board/gestures.js';
import { askForDice, isFace, takesThrow } from './real-dice.js';

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
export function listen(live, signal) {
  const { board } = live.table;
  /** @type {Hand} */
  const hand = {
    pick: (place) => live.edit((draft) => draft.pick(place)),
    drag(place, at) {
      if (live.draft?.chosen !== place) live.edit((draft) => draft.choose(place));
      else if (live.draft) board.checkers.hold(live.draft.side, place, at);
    },
  };
  listenToPointer(board, hand);
  board.dice.addEventListener('click', (event) => {
    event.stopPropagation();
    if (!press(live, 'Enter')) swapDice(live);
  });
  addEventListener('keydown', (event) => handleKey(live, hand, event) && event.preventDefault(), { signal });
}

/** @param {LiveMatch} live */
const swapDice = (live) => live.edit((draft) => draft.swapDice());

/**
 * Presses the button that has this key, and says whether there is one.
 * @param {LiveMatch} live
 * @param {string} key
 */
function press(live, key) {
  const button = live.controls.querySelector(`[data-key="${key}"]:enabled`);
  if (button instanceof HTMLElement) button.click();
  return Boolean(button);
}

/**
 * @param {LiveMatch} live
 * @param {Hand} hand
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the browser should leave the key alone.
 */
function handleKey(live, hand, event) {
  const { code, key, target, repeat } = event;
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  const isElsewhere = within('dialog, .log') || (within('input') && !(key === 'Enter' && within('.status')));
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere || document.querySelector('dialog[open]'))
    return false;
  if (handleBoardKey(live.table.board, hand, event)) return true;
  if (key === 'Enter' || key === ' ') {
    if (within('a, button')) return false;
    if (!repeat) press(live, 'Enter');
    return true;
  }
  if (isFace(key) && takesThrow(live)) askForDice(live, key);
  else if (key === 'Escape') dismiss(live, hand);
  else if (code === 'KeyS') swapDice(live);
  else press(live, key === 'Backspace' ? 'KeyU' : code);
  return false;
}

/**
 * @param {LiveMatch} live
 * @param {Hand} hand
 */
function dismiss(live, hand) {
  live.table.hideResult();
  hand.pick(undefined);
}
