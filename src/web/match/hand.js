// A play made by hand, in a match or in practice: with the pointer, or with the keyboard.
/** @import {BoardView} from '../board/board.js' */
/** @import {Hand} from '../board/gestures.js' */
/** @import {Step} from '../types.js' */
/** @import {Draft} from './draft.js' */
import { handleBoardKey, listenToPointer } from '../board/gestures.js';
import { openedDialog } from '../core/widgets.js';
import { press } from './shortcuts.js';

/**
 * @typedef {object} Player
 * @property {Draft} [draft]
 * @property {(change: (draft: Draft) => Step[] | void) => void} edit
 */

/**
 * @param {{board: BoardView, element: Element}} table Its element holds the buttons that keys press.
 * @param {Player} player
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => void} [onKey] Also hears each key that is not the board's.
 */
export function playByHand({ board, element }, player, signal, onKey) {
  /** @type {Hand} */
  const hand = {
    pick: (place) => player.edit((draft) => draft.pick(place)),
    drag(place, at) {
      if (player.draft?.chosen !== place) player.edit((draft) => draft.choose(place));
      if (player.draft?.chosen === place) board.checkers.hold(player.draft.side, place, at);
    },
  };
  const swapDice = () => player.edit((draft) => draft.swapDice());

  /** @type {(event: KeyboardEvent) => boolean} Whether the browser should leave the key alone. */
  const handleKey = (event) => {
    const { code, key, repeat } = event;
    if (isForSomethingElse(event)) return false;
    if (handleBoardKey(board, hand, event)) return true;
    if (key === 'Enter' || key === ' ') {
      if (isWithin(event, 'a, button')) return false;
      if (!repeat) press(element, 'Enter');
      return true;
    }
    if (key === 'Escape') hand.pick(undefined);
    else if (code === 'KeyS') swapDice();
    else if (key === 'Backspace' || code === 'KeyU') press(element, 'KeyU');
    else if (!repeat) press(element, code);
    onKey?.(event);
    return false;
  };

  listenToPointer(board, hand);
  board.dice.addEventListener('click', (event) => {
    event.stopPropagation();
    if (!press(element, 'Enter')) swapDice();
  });
  addEventListener('keydown', (event) => handleKey(event) && event.preventDefault(), { signal });
}

/** @type {(event: Event, selector: string) => boolean} */
const isWithin = ({ target }, selector) => target instanceof Element && Boolean(target.closest(selector));

/** @param {KeyboardEvent} event */
function isForSomethingElse(event) {
  const isTyping = isWithin(event, 'input, select') && !(event.key === 'Enter' && isWithin(event, '.status'));
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  return isTyping || isModified || isWithin(event, 'dialog, .log') || Boolean(openedDialog());
}
