// The player's matches as they were last seen, for a board that opens with no link.
/** @import {Match} from '../types.js' */
import { hasSynced, myMatches, onMyMatches } from './inbox.js';
import { me } from './session.js';
import { copyOf, keepCopy } from './storage.js';

const MOST_KEPT = 50;

/** @returns {Match[]} */
export function lastKnownMatches() {
  if (hasSynced()) return myMatches();
  const copy = copyOf('inbox');
  return me() && copy?.playerId === me()?.id ? copy.matches : myMatches();
}

/** @param {Match} match */
const asRow = (match) => ({ ...match, events: undefined, tree: undefined });

function keep() {
  if (!me()) keepCopy('inbox', undefined);
  else if (hasSynced()) keepCopy('inbox', { playerId: me()?.id, matches: myMatches().slice(0, MOST_KEPT).map(asRow) });
}

export const keepLastInbox = () => onMyMatches(keep);
