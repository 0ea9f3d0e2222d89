// The pointer and the keyboard on a live match.
/** @import {LiveMatch} from './live.js' */
import { playByHand } from './hand.js';
import { resignByKey } from './menu.js';
import { askForDice, isFace, takesThrow } from './real-dice.js';

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
export function listen(live, signal) {
  playByHand(live.table, live, signal, ({ code, key }) => {
    if (isFace(key) && takesThrow(live)) askForDice(live, key);
    else if (key === 'Escape') live.table.hideResult();
    else if (code === 'KeyR') resignByKey(live);
  });
}
