// The page of one match: joins the live match to its controls, the pointer and the keyboard.
/** @import {Match, Visit} from '../types.js' */
/** @import {Hand} from '../board/gestures.js' */
import { handleBoardKey, listenToPointer } from '../board/gestures.js';
import { get, randomHex } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { onMyMatches } from '../core/inbox.js';
import { variantTitle } from '../core/variants.js';
import { controlsFor } from './controls.js';
import { firstCommitment } from './fairness.js';
import { LiveMatch } from './live.js';
import { tools } from './menu.js';
import { isOver, outcomeOf, ownSide } from './words.js';

/** @param {Visit} visit */
export async function matchPage({ id, query, signal }) {
  const inviteCode = query.get('invite') ?? undefined;
  /** @type {Match} */
  const match = await get(`/matches/${id}`, { include: 'tree', invite_code: inviteCode }, signal);
  const [status, actions] = [h('div', { class: 'status', role: 'status' }), h('div', { class: 'stack' })];
  let drawnOpen = false;
  const live = new LiveMatch(match, inviteCode, signal, () => {
    // An invitation never changes, and drawing it again would wipe a half-typed name.
    if (signal.aborted || (drawnOpen && live.match.status === 'open')) return;
    drawnOpen = live.match.status === 'open';
    drawControls(live, status, actions);
  });
  fill(live.controls, status, actions);
  fill(live.tools, tools(live));
  listen(live, signal);
  live.start();
  // With a text of the player's own in the formula, the server cannot have chosen the dice.
  if (firstCommitment(match) && ownSide(match) && match.actions.includes('entropy')) {
    live.send('entropy', { value: randomHex() });
  }
  onMyMatches(() => live.match.actions.includes('rematch') && live.refresh(), signal);
  return live.table.element;
}

/**
 * @param {LiveMatch} live
 * @param {HTMLElement} status
 * @param {HTMLElement} actions
 */
function drawControls(live, status, actions) {
  const { match, table } = live;
  const controls = controlsFor(live);
  const detail = controls.detail ?? '';
  if (status.textContent !== controls.status + detail)
    fill(status, h('strong', {}, controls.status), h('span', {}, detail));
  fill(actions, controls.extra, h('div', { class: 'buttons' }, controls.buttons));
  table.element.classList.toggle('open', match.status === 'open');
  table.element.classList.toggle('over', isOver(match));
  if (isOver(match)) table.announce(outcomeOf(match));
  const myTurn = match.status === 'playing' && match.waiting_for === ownSide(match);
  document.title = `${myTurn ? `● ${t('status.yourTurn')}` : variantTitle(match.variant)} · Kotra`;
}

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
function listen(live, signal) {
  const { board } = live.table;
  /** @type {Hand} */
  const hand = {
    pick: (place) => live.edit((draft) => draft.pick(place)),
    drag(place, at) {
      if (live.draft?.chosen !== place) live.edit((draft) => draft.choose(place));
      else if (live.draft) board.checkers.hold(live.draft.side, place, at);
    },
  };
  const press = (/** @type {string} */ key) => {
    const button = live.controls.querySelector(`[data-key="${key}"]:enabled`);
    if (button instanceof HTMLElement) button.click();
    return Boolean(button);
  };
  const swapDice = () => live.edit((draft) => draft.swapDice());
  listenToPointer(board, hand);
  board.dice.addEventListener('click', (event) => {
    event.stopPropagation();
    if (!press('Enter')) swapDice();
  });
  addEventListener(
    'keydown',
    (event) => {
      const { code, key, target } = event;
      const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
      if (event.ctrlKey || event.metaKey || event.altKey || within('dialog, input, .log')) return;
      if (handleBoardKey(board, hand, event)) event.preventDefault();
      else if (key === 'Escape') hand.pick(undefined);
      else if (code === 'KeyS') swapDice();
      else if (key === 'Backspace') press('KeyU');
      else if (key !== 'Enter' && key !== ' ') press(code);
      else if (!within('a, button')) {
        event.preventDefault();
        if (!event.repeat) press('Enter');
      }
    },
    { signal },
  );
}
