// Going from one match by post to the next that waits for the player.
/** @import {LiveMatch} from './live.js' */
import { t } from '../core/i18n.js';
import { isLive, myMatches, waitsForMe } from '../core/inbox.js';
import { button } from '../core/widgets.js';
import { isOver } from './words.js';

/**
 * There is none while the opponent's reply is a matter of seconds, or if no other match waits.
 * @param {LiveMatch} live
 */
export function nextMatchButton({ match, isFresh }) {
  const others = () =>
    myMatches().filter((each) => waitsForMe(each) && ![match.id, match.rematch_id].includes(each.id));
  const isBrisk = !isOver(match) && (isLive(match) || match.white.bot || match.black.bot);
  if (isBrisk || !others().length) return undefined;
  const goToMostUrgent = () => (location.hash = `#/match/${others()[0].id}`);
  const look = { class: !isOver(match) && 'primary', disabled: isFresh };
  return button(t('nextMatch', { n: others().length }), goToMostUrgent, look);
}
