// Calls the player to a live match from whatever page they are on, and tells them of challenges and of what became
// of an offer.
/** @import {Match} from '../types.js' */
import { other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { isChallenge, isLive, isOwnOffer, myMatches, onNewStatus, waitsForMe } from '../core/inbox.js';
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
const opponentOf = (match) => nameOf(match, isChallenge(match) ? match.creator : other(match.you ?? match.creator));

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
    else if (isChallenge(match) && !isOnScreen(match)) toast(t('call.challenged', { name: opponentOf(match) }));
    else if (match.replaced_by && isOnScreen(match)) location.replace(`#/match/${match.replaced_by}`);
    else if (before && isOwnOffer(before) && match.status === 'cancelled') tellOfEnd(match);
  });
}

/** @type {(match: Match, label: string, look?: string) => Node} */
const link = ({ id }, label, look = '') => h('a', { href: `#/match/${id}`, class: `call ${look}` }, label);

/** For the header: a way to a live match, or else to a live challenge or offer, that the page does not show. */
export function callLink() {
  const elsewhere = myMatches().filter((match) => isLive(match) && !isOnScreen(match));
  const [running, challenge, offer] = [needsPresence, isChallenge, isOwnOffer].map((fits) => elsewhere.find(fits));
  if (running) return link(running, t(waitsForMe(running) ? 'call.turn' : 'call.playing'), 'running');
  if (challenge) return link(challenge, t('state.challenge'), 'running');
  return offer && link(offer, t('call.waiting'));
}
