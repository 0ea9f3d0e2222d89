// Where the player loses most: their decisions by phase, score or opponent, each row leading to its errors.
/** @import {Api, Stats} from '../types.js' */
/** @import {Scope} from './page.js' */
import { prOf } from '../analysis/words.js';
import { get, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { dotted, percent, t, word } from '../core/i18n.js';
import { place } from '../core/place.js';
import { card, segments } from '../core/widgets.js';
import { bar } from '../pages/figures.js';
import { PagedList, pagesOf } from '../pages/paged-list.js';

const WAYS = /** @type {const} */ (['phase', 'score', 'opponent']);

/**
 * What finds a group's decisions.
 * @param {string} by
 * @param {string} key
 */
export const filterFor = (by, key) =>
  ({ score: { away: key }, opponent: { opponent_name: `"${key}"` } })[by] ?? { phase: key };

/**
 * @param {string} by
 * @param {string} key
 */
export function groupName(by, key) {
  if (by === 'opponent') return word('bot', key) || key || t('groups.nameless');
  if (by !== 'score') return word('phase', key) || key;
  const [own, theirs] = key.split('-');
  return theirs ? t('groups.away', { own, theirs }) : t('groups.money');
}

/**
 * @param {Api['StatsGroup']} group
 * @param {{by: string, scope: Scope, totalLoss: number}} among
 */
function row({ key, decisions, loss, pr }, { by, scope, totalLoss }) {
  const facts = [t('groups.decisions', { n: decisions }), `${t('analysis.pr')} ${prOf(pr)}`];
  const share = totalLoss && loss / totalLoss;
  const content = [
    h('div', { class: 'who' }, h('bdi', {}, groupName(by, key)), h('small', {}, dotted(facts))),
    bar(share),
    h('b', {}, percent(share)),
  ];
  // Nameless seats cannot be searched for.
  const href = key ? withQuery('#/decisions', { by, key, ...scope }) : undefined;
  return h('li', {}, h(href ? 'a' : 'div', { class: 'row group', href }, content));
}

/**
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
export async function groupsCard(scope, signal) {
  const here = place();
  /** @type {PagedList<Node>} */
  const list = new PagedList({ name: 'groups', row: (drawn) => drawn, empty: t('stats.worst.empty'), page: 6 });
  const chosen = () => WAYS[here.get('by') ?? 0];
  const refresh = () =>
    list.show(async (cursor, limit) => {
      const by = chosen();
      /** @type {Stats} */
      const { groups = [] } = await get('/players/me/stats', { ...scope, by }, signal);
      const judged = groups.filter(({ decisions }) => decisions).sort((a, b) => b.loss - a.loss);
      const totalLoss = judged.reduce((sum, { loss }) => sum + loss, 0);
      return pagesOf(judged.map((group) => row(group, { by, scope, totalLoss })))(cursor, limit);
    });
  const pick = (/** @type {string} */ picked) => {
    here.set(
      'by',
      WAYS.findIndex((way) => way === picked),
    );
    refresh();
  };
  const picker = segments(
    t('groups.help'),
    'by',
    WAYS.map((way) => [way, t(`groups.${way}`)]),
    chosen(),
    pick,
  );
  await refresh();
  return { element: card(t('groups'), picker, list.element), refresh };
}
