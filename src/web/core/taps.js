// Guards every page against the second half of a double tap. When a pressed control gives way to something else, the
// place where it was takes no press for a moment. A control that stays put can be pressed as fast as one likes.
import { saved } from './storage.js';

/** The longest gap that operating systems take for a double click. */
const SECOND_TAP_MS = 500;
/** A control may give way only once the server has answered. */
const WATCHED_MS = 2000;
/** How far outside the control a thumb's second tap may land. */
const SLACK_PX = 24;
/** `data-repeat` marks a control that is drawn afresh, but is meant to be pressed again and again. */
const CONTROLS = ':is(button, a[href]):not([data-repeat])';

/** @typedef {{control: Element, area: DOMRect, x: number, y: number, byKey: boolean}} Press */

/** @type {Press | undefined} */
let last;
let timer = 0;
const root = document.documentElement;
const watcher = new MutationObserver(() => {
  if (last && !last.control.contains(document.elementFromPoint(last.x, last.y))) raiseShield(last.area);
});

/** For how long something that has just appeared should take no press. */
export const guardMs = () => (saved.tapGuard === false ? 0 : SECOND_TAP_MS);

/**
 * widgets.css draws the shield, which also keeps a field beneath it from opening.
 * @param {DOMRect} area
 */
function raiseShield({ left, top, width, height }) {
  standDown();
  for (const [name, value] of Object.entries({ left, top, width, height })) {
    root.style.setProperty(`--shield-${name}`, `${value}px`);
  }
  root.classList.add('shielded');
  timer = setTimeout(standDown, guardMs());
}

function standDown() {
  clearTimeout(timer);
  watcher.disconnect();
  root.classList.remove('shielded');
}

/** @param {MouseEvent} event */
function isSecondPress({ detail, clientX: x, clientY: y }) {
  if (!last || !root.classList.contains('shielded')) return false;
  const { byKey, area } = last;
  return detail ? !byKey && x >= area.left && x <= area.right && y >= area.top && y <= area.bottom : byKey;
}

/**
 * @param {MouseEvent} click
 * @returns {Press | undefined}
 */
function pressOf({ target, detail, clientX, clientY }) {
  const onBackdrop = target instanceof HTMLDialogElement;
  const control = onBackdrop ? target : target instanceof Element && target.closest(CONTROLS);
  if (!control) return undefined;
  const { left, top, width, height } = onBackdrop ? new DOMRect(clientX, clientY) : control.getBoundingClientRect();
  const area = new DOMRect(left - SLACK_PX, top - SLACK_PX, width + 2 * SLACK_PX, height + 2 * SLACK_PX);
  return { control, area, x: left + width / 2, y: top + height / 2, byKey: !detail };
}

/** @param {MouseEvent} click */
function screenClick(click) {
  if (isSecondPress(click)) {
    click.preventDefault();
    click.stopImmediatePropagation();
    return;
  }
  const press = guardMs() && pressOf(click);
  if (!press) return;
  standDown();
  last = press;
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  timer = setTimeout(standDown, WATCHED_MS);
}

/** @param {KeyboardEvent} event */
function screenKey(event) {
  const { key, repeat, target } = event;
  const isHeldOver = repeat && target instanceof Element && target.matches(CONTROLS) && target !== last?.control;
  // Any other key shows that the player has seen what is there now.
  if (key !== 'Enter' && key !== ' ') standDown();
  else if (isHeldOver) event.preventDefault();
}

addEventListener('click', screenClick, true);
addEventListener('mousedown', (event) => isSecondPress(event) && event.preventDefault(), true);
addEventListener('keydown', screenKey, true);
addEventListener('input', standDown, true);
