// Going from one match by post to the next that waits for the player.
/** @import {List, Match} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { get } from '../core/api.js';
import { t } from '../core/i18n.js';
import { waiting } from '../core/inbox.js';
import { button } from '../core/widgets.js';
import { isLive } from './clock.js';
import { isOver } from './words.js';

/**
 * There is none while the opponent's reply is a matter of seconds, or if no other match waits.
 * @param {LiveMatch} live
 */
export function nextMatchButton({ match, isFresh }) {
  const others = waiting.size - Number(waiting.has(match.id));
  const isBrisk = !isOver(match) && (isLive(match) || match.white.bot || match.black.bot);
  if (!others || isBrisk) return undefined;
  const go = async () => {
    /** @type {List<Match>} The most urgent first. */
    const { items } = await get('/me/inbox', { limit: 2 });
    const next = items.find(({ id }) => id !== match.id);
    location.hash = next ? `#/match/${next.id}` : '#/';
  };
  return button(t('nextMatch', { n: others }), go, { class: !isOver(match) && 'primary', disabled: isFresh });
}
