// A live offer stays open only while its maker has the board on screen, so that nobody's clock runs in their absence.
/** @import {Match} from '../types.js' */
import { Problem, post } from '../core/api.js';
import { isLive, liveOffers, noteServerTime, onMyMatches, remember, serverNow } from '../core/inbox.js';
import { saved } from '../core/storage.js';
import { tellOfDeparture } from '../core/worker.js';

/** How long an offer outlasts its maker's leaving. An invitation allows for a visit to another app, to send its link. */
const GRACE_SECONDS = { lobby: 60, rematch: 60, invitation: 300 };
const RENEW_AFTER_MS = 20_000;
const CHECK_EVERY_MS = 5000;

/** @type {Set<string>} */
const underWay = new Set();
/** @type {Set<string>} The matches that this tab has shown. The player's other offers may be awaited elsewhere. */
export const shownHere = new Set();

/**
 * The `expires_in_seconds` for a new offer. One that is not live keeps the server's own.
 * @param {{clock?: Match['clock']}} terms
 * @param {keyof typeof GRACE_SECONDS} kind
 */
export const lifetimeOf = (terms, kind) => (isLive(terms) ? GRACE_SECONDS[kind] : undefined);

/** @param {Match} offer */
function isDue({ actions, expires_at = '', expires_in_seconds = 0 }) {
  const renewedAt = Date.parse(expires_at) - expires_in_seconds * 1000;
  return actions.includes('renew') && serverNow() - renewedAt >= RENEW_AFTER_MS;
}

/** @param {Match} offer */
async function renew({ id }) {
  underWay.add(id);
  try {
    const renewed = await post(`/matches/${id}/renew`);
    // If this device's clock has jumped ahead, the offer would otherwise be due again at once, without end.
    noteServerTime(renewed);
    remember([renewed]);
  } catch (error) {
    // It was taken or has lapsed, which the stream tells; anything else is tried again at the next check.
    if (!(error instanceof Problem)) throw error;
  } finally {
    underWay.delete(id);
  }
}

function renewThoseDue() {
  if (document.hidden) return;
  for (const offer of liveOffers()) if (isDue(offer) && !underWay.has(offer.id)) renew(offer);
}

/** Where there is no service worker, or the whole browser quits, they are left to lapse. */
function withdrawOnLeaving() {
  const offers = liveOffers().flatMap(({ id }) => (shownHere.has(id) ? id : []));
  if (saved.session && offers.length) tellOfDeparture({ token: saved.session.token, offers });
}

export function keepOffersOpen() {
  addEventListener('pagehide', withdrawOnLeaving);
  setInterval(renewThoseDue, CHECK_EVERY_MS);
  onMyMatches(renewThoseDue);
}
