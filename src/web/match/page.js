// The page of one match: joins the live match to its controls, the pointer and the keyboard.
/** @import {Match, Visit} from '../types.js' */
import { get, post, randomHex } from '../core/api.js';
import { fill, h, refill } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { onMyMatches } from '../core/inbox.js';
import { variantTitle } from '../core/variants.js';
import { button } from '../core/widgets.js';
import { shownHere } from '../lobby/offers.js';
import { controlsFor } from './controls.js';
import { firstCommitment } from './fairness.js';
import { keepFocus } from './focus.js';
import { listen } from './input.js';
import { LiveMatch } from './live.js';
import { withMissedOpening } from './opening.js';
import { offerPush } from './push-offer.js';
import { shortcut } from './shortcuts.js';
import { tools } from './tools.js';
import { isOver, outcomeOf, ownSide } from './words.js';

/** @param {Visit} visit */
export async function matchPage({ id, query, signal }) {
  const inviteCode = query.get('invite') ?? undefined;
  const found = await get(`/matches/${id}`, { include: 'tree', invite_code: inviteCode }, signal);
  const { now: match, earlier } = await withMissedOpening(found, signal);
  const live = new LiveMatch(match, inviteCode, signal);
  const draw = drawer(live);
  live.onChange(draw);
  listen(live, signal);
  live.start(earlier);
  shownHere.add(match.id);
  addEntropy(match);
  offerPush(match, signal);
  // A match that is over has no stream of its own to tell of a rematch or a message.
  onMyMatches(() => (isOver(live.match) && live.match.you ? live.feed.refresh() : draw()), signal);
  return live.table.element;
}

/**
 * With a text of the player's own in the formula, the server cannot have chosen the dice.
 * @param {Match} match
 */
function addEntropy(match) {
  if (!firstCommitment(match) || !ownSide(match) || !match.actions.includes('entropy')) return;
  // The player did not ask for this, so a refusal, as when another tab was first, is no news to them.
  post(`/matches/${match.id}/entropy`, { value: randomHex() }).catch(() => {});
}

/**
 * @param {LiveMatch} live
 * @returns {() => void} Draws all that is round the board.
 */
function drawer(live) {
  const status = h('div', { class: 'status', role: 'status', tabindex: -1 });
  const [extra, buttons] = [h('div', { class: 'extra' }), h('div', { class: 'buttons' })];
  const { table } = live;
  const reader = button(t('spoken.position'), () => live.narrator.tellPosition(), {
    class: 'spoken',
    ...shortcut('B'),
  });
  fill(live.controls, status, h('div', { class: 'stack' }, extra, buttons), reader, live.narrator.element);
  return () => {
    const { match } = live;
    // An invitation never changes, and drawing it again would wipe a half-typed name.
    if (match.status === 'open' && table.element.classList.contains('open')) return;
    const controls = controlsFor(live);
    refill(status, h('strong', {}, controls.status), h('span', {}, controls.detail));
    refill(extra, controls.extra);
    refill(buttons, controls.buttons);
    refill(live.tools, tools(live));
    if (isOver(match) && !table.element.classList.contains('over')) table.showResult(outcomeOf(match));
    table.element.classList.toggle('open', match.status === 'open');
    table.element.classList.toggle('over', isOver(match));
    table.element.classList.toggle('sending', live.sending === 'slow');
    const myTurn = match.status === 'playing' && match.waiting_for === ownSide(match);
    document.title = `${myTurn ? `● ${t('status.yourTurn')}` : variantTitle(match.variant)} · Kotra`;
    keepFocus(table.element, status);
  };
}
