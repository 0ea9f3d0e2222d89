// What can be done about another player: challenge, look up, block or unblock, and report.
/** @import {List, Player} from '../types.js' */
import { get, send, withQuery } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { me } from '../core/session.js';
import { button, dangerButton, linkButton } from '../core/widgets.js';
import { askForReport } from '../match/report.js';
import { askForTerms } from '../pages/new-match.js';

/**
 * @param {Player} player
 * @param {string} variant
 * @param {AbortSignal} signal
 */
export async function dealings(player, variant, signal) {
  const { id, name } = player;
  const matches = linkButton(withQuery('#/history', { player: name }), t('nav.history'));
  if (player.bot) return h('div', { class: 'buttons' }, matches);
  const element = h('div', { class: 'stack' });
  /** @param {boolean} blocked */
  const setBlocked = async (blocked) => {
    await send(blocked ? 'PUT' : 'DELETE', `/me/blocks/${id}`);
    draw(blocked);
  };
  const challenge = button(t('stats.challenge'), () => askForTerms('friend', { variant, opponent: name }), {
    class: 'primary',
  });
  const block = dangerButton(t('block'), t('block.warning', { name }), () => setBlocked(true));
  const unblock = button(t('unblock'), () => setBlocked(false));
  const report = button(t('report'), () => askForReport(player));
  /** @param {boolean} blocked */
  const draw = (blocked) =>
    fill(
      element,
      blocked && h('p', { class: 'verdict', role: 'status' }, t('stats.blocked')),
      h(
        'div',
        { class: 'buttons dealings' },
        blocked ? unblock : challenge,
        matches,
        me() && [report, !blocked && block],
      ),
    );
  draw(Boolean(me()) && (await isBlocked(id, signal)));
  return element;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function isBlocked(id, signal) {
  let cursor;
  do {
    /** @type {List<Player>} */
    const { items, next_cursor } = await get('/me/blocks', { cursor, limit: 200 }, signal);
    if (items.some((blocked) => blocked.id === id)) return true;
    cursor = next_cursor;
  } while (cursor);
  return false;
}
