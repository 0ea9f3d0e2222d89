// Calls the player to a live match from whatever page they are on, and tells them what became of an offer.
/** @import {Match} from '../types.js' */
import { other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { isLive, isOwnOffer, liveOffers, myMatches, onNewStatus, waitsForMe } from '../core/inbox.js';
import { address } from '../core/navigation.js';
import { toast } from '../core/notices.js';
import { cancelReason } from '../match/cancellation.js';
import { nameOf, ownSide } from '../match/words.js';

/** @param {Match} match */
export const isOnScreen = ({ id }) => address().page === 'match' && address().id === id;

/**
 * Whether a person sits opposite, and a short clock is running.
 * @param {Match} match
 */
function needsPresence(match) {
  const side = ownSide(match);
  return match.status === 'playing' && isLive(match) && side !== undefined && !match[other(side)].bot;
}

/** @param {Match} match */
const opponentOf = (match) => nameOf(match, other(match.you ?? match.creator));

/** @param {Match} match */
function callTo(match) {
  if (isOnScreen(match)) return;
  toast(t('call.started', { name: opponentOf(match) }));
  const isAtAnotherBoard = myMatches().some((each) => needsPresence(each) && isOnScreen(each));
  if (!isAtAnotherBoard) location.hash = `#/match/${match.id}`;
}

/** @param {Match} offer */
async function tellOfEnd(offer) {
  const news = word('call.ended', await cancelReason(offer), { name: opponentOf(offer) });
  if (news && !isOnScreen(offer)) toast(news);
}

export function listenForCalls() {
  onNewStatus((match, before) => {
    if (needsPresence(match)) callTo(match);
    else if (match.replaced_by && isOnScreen(match)) location.replace(`#/match/${match.replaced_by}`);
    else if (before && isOwnOffer(before) && match.status === 'cancelled') tellOfEnd(match);
  });
}

/** For the header: a way back to a live match, or else to a live offer, that the page does not show. */
export function callLink() {
  const running = myMatches().find((match) => needsPresence(match) && !isOnScreen(match));
  const match = running ?? liveOffers().find((offer) => !isOnScreen(offer));
  if (!match) return undefined;
  const label = running ? t(waitsForMe(running) ? 'call.turn' : 'call.playing') : t('call.waiting');
  return h('a', { href: `#/match/${match.id}`, class: running ? 'call running' : 'call' }, label);
}
