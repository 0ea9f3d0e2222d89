// Why a match was called off. Only its last event says so, and that never changes, so each is read once.
/** @import {Match} from '../types.js' */
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { word } from '../core/i18n.js';

/** @type {Map<string, string | undefined>} */
const reasons = new Map();

/**
 * Gives nothing if the match cannot be read, as when it is an invitation that was open to its link alone.
 * @param {Match} match A cancelled one.
 */
export async function cancelReason({ id, version, events }) {
  if (reasons.has(id)) return reasons.get(id);
  /** @type {Partial<Match>} */
  const known = events?.length ? { events } : await get(`/matches/${id}`, { after: version - 1 }).catch(() => ({}));
  const cancellation = known.events?.find(({ type }) => type === 'cancelled');
  if (cancellation) reasons.set(id, cancellation.reason);
  return cancellation?.reason;
}

/**
 * The reason in words. They are there at once if it is known, and otherwise come when it is.
 * @param {Match} match A cancelled one.
 */
export function cancelNote(match) {
  const note = h('span', {}, word('list.cancelled', reasons.get(match.id)));
  cancelReason(match).then((reason) => (note.textContent = word('list.cancelled', reason)));
  return note;
}
