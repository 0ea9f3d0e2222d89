// Turns taps, drags and keys on the board's marked spots into picks of a place.
/** @import {BoardView} from './board.js' */

/**
 * @typedef {object} Hand
 * @property {(place: number | undefined) => void} pick
 * @property {(place: number, at: DOMPoint) => void} drag
 */

const DRAG_AFTER_PX = 10;

/** @param {EventTarget | null} target */
function placeOf(target, selector = '.spot') {
  const spot = target instanceof Element && target.closest(selector);
  return spot ? Number(spot.getAttribute('data-place')) : undefined;
}

/**
 * @param {BoardView} board
 * @param {Hand} hand
 */
export function listenToPointer({ element }, hand) {
  /** @type {{place: number, x: number, y: number} | undefined} */
  let press;
  let dragged = false;
  element.addEventListener('pointerdown', (event) => {
    const place = placeOf(event.target, '.movable');
    press = place === undefined || event.button ? undefined : { place, x: event.clientX, y: event.clientY };
    dragged = false;
  });
  element.addEventListener('pointermove', ({ clientX, clientY, pointerId, buttons }) => {
    if (!press || !buttons || (!dragged && Math.hypot(clientX - press.x, clientY - press.y) < DRAG_AFTER_PX)) return;
    dragged = true;
    element.setPointerCapture(pointerId);
    hand.drag(press.place, new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse()));
  });
  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY, type }) => {
    const under = type === 'pointerup' ? document.elementFromPoint(clientX, clientY) : null;
    if (press && dragged) hand.pick(placeOf(under, '.target'));
    press = undefined;
  };
  element.addEventListener('pointerup', release);
  element.addEventListener('pointercancel', release);
  element.addEventListener('click', (event) => dragged || hand.pick(placeOf(event.target)));
}

/**
 * Arrows go from spot to spot, and Enter or Space picks one.
 * @param {BoardView} board
 * @param {Hand} hand
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was the board's.
 */
export function handleBoardKey(board, hand, { key, target, repeat }) {
  const spots = () => /** @type {SVGElement[]} */ ([...board.spots.children]);
  const place = placeOf(target);
  if (place !== undefined && (key === 'Enter' || key === ' ')) {
    // The focus follows the play, so a key that is held down would make all of it.
    if (repeat) return true;
    hand.pick(place);
    (spots().find((spot) => spot.matches('.target')) ?? spots()[0])?.focus();
    return true;
  }
  const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  if (!way || !spots().length) return false;
  const ordered = spots().sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
  const index = ordered.findIndex((spot) => spot === target);
  ordered.at(index < 0 ? 0 : (index + way) % ordered.length)?.focus();
  return true;
}
