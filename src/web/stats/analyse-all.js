// Having all of the player's matches analysed.
/** @import {Scope} from './page.js' */
import { get, post } from '../core/api.js';
import { fill, h, sleep } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { button } from '../core/widgets.js';

const POLL_MS = 2000;

/**
 * A button that has every match analysed, which gives way to a count of those that wait.
 * @param {Scope} scope
 * @param {() => Promise<void>} update Called when more have been analysed.
 * @param {AbortSignal} signal
 */
export async function analyseAll(scope, update, signal) {
  const element = h('div', { class: 'stack' });
  const waiting = async () => /** @type {number} */ ((await get('/me/analyses', {}, signal)).queued);
  /** @param {number} queued */
  const follow = async (queued) => {
    for (let left = queued; left > 0;) {
      fill(
        element,
        h('progress', { max: queued, value: queued - left, 'aria-label': t('analysis') }),
        h('p', { class: 'muted' }, t('stats.queued', { n: left })),
      );
      await sleep(POLL_MS);
      const before = left;
      left = await waiting();
      if (left < before) await update();
    }
    element.remove();
  };
  const start = async () => {
    const { queued } = await post('/me/analyses', undefined, { query: scope, signal });
    if (!queued) await update();
    await follow(queued);
  };
  const queued = await waiting();
  if (queued) follow(queued);
  else fill(element, button(t('stats.analyseAll'), start));
  return element;
}
