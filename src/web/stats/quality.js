// How well a player plays, by their analysed matches: PR month by month and, on one's own page, the worst decisions.
/** @import {Judged, Period, Stats} from '../types.js' */
/** @import {Decision} from '../analysis/types.js' */
import { LEAST_ERROR, choiceName, decisionAddress, lossOf, prOf, subjectOf } from '../analysis/words.js';
import { get, post } from '../core/api.js';
import { fill, h, sleep } from '../core/dom.js';
import { date, language, t, word } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { button, card } from '../core/widgets.js';
import { figureList, signed } from '../pages/figures.js';
import { PagedList, pagesOf } from '../pages/paged-list.js';

/**
 * @typedef {{variant: string, source: string}} Scope
 * @typedef {Decision & {match_id: string, variant: string, opponent?: string, finished_at: string}} Found
 */

const POLL_MS = 2000;

/**
 * @param {Stats} stats
 * @param {{scope: Scope, isMe: boolean}} whose
 * @param {AbortSignal} signal
 */
export async function quality(stats, { scope, isMe }, signal) {
  const figures = h('div', { class: 'stack' });
  await drawFigures(figures, stats);
  if (!isMe) return stats.analysis.matches > 0 && card(t('stats.quality'), figures);
  const worst = new PagedList({ name: 'decisions', row: decisionRow, empty: t('stats.worst.empty'), page: 5 });
  await worst.show((cursor, limit) =>
    get('/me/decisions', { ...scope, sort: 'loss', min_loss: LEAST_ERROR, cursor, limit }, signal),
  );
  if (!stats.matches && !worst.length) return false;
  const update = async () => {
    const now = await get('/players/me/stats', { ...scope, by: 'month' }, signal);
    await Promise.all([drawFigures(figures, now), worst.refresh()]);
  };
  const offer = stats.analysis.matches < stats.matches && (await analyseAll(scope, update, signal));
  return [card(t('stats.quality'), figures, offer), card(t('stats.worst'), worst.element)];
}

/**
 * @param {Element} element
 * @param {Stats} stats
 */
async function drawFigures(element, { matches, analysis, periods = [] }) {
  const coverage = h(
    'p',
    { class: 'muted' },
    t('stats.analysed', { done: analysis.matches, n: matches }),
    ' ',
    t('analysis.pr.help'),
  );
  if (!analysis.matches) return fill(element, coverage);
  const months = periods.filter((period) => period.analysis.pr !== undefined).reverse();
  const highest = Math.max(1, ...months.map((period) => period.analysis.pr ?? 0));
  const list = new PagedList({
    name: 'months',
    row: (/** @type {Period} */ period) => monthRow(period, highest),
    page: 12,
  });
  await list.show(pagesOf(months));
  fill(element, totals(analysis), coverage, months.length > 0 && [h('h3', {}, t('stats.byMonth')), list.element]);
}

/** @param {Judged} analysis */
function totals({ pr, play_pr, cube_pr, luck, matches }) {
  return figureList([
    [t('analysis.pr'), prOf(pr)],
    [t('stats.luck'), signed(luck / matches, 2)],
    [t('stats.playPr'), prOf(play_pr)],
    [t('stats.cubePr'), prOf(cube_pr)],
  ]);
}

/**
 * @param {Period} period
 * @param {number} highest The PR that fills a bar.
 */
function monthRow({ month, analysis: { pr = 0, matches } }, highest) {
  const name = new Date(month).toLocaleDateString(language(), { month: 'short', year: 'numeric', timeZone: 'UTC' });
  const bar = h('span');
  bar.style.width = `${(100 * pr) / highest}%`;
  return h(
    'li',
    { class: 'row month' },
    h('div', { class: 'who' }, h('span', {}, name), h('small', {}, t('stats.played', { n: matches }))),
    h('div', { class: 'bar' }, bar),
    h('b', {}, prOf(pr)),
  );
}

/** @param {Found} decision */
function decisionRow(decision) {
  const { match_id, variant, opponent = '', finished_at, played, best, judgement } = decision;
  const occasion = [variantTitle(variant), word('bot', opponent) || opponent, date(finished_at)];
  return h(
    'li',
    {},
    h(
      'a',
      { class: 'row', href: decisionAddress(match_id, decision) },
      h(
        'div',
        { class: 'who' },
        h('span', {}, `${subjectOf(decision)}: ${choiceName(played)}`),
        h('small', {}, t('stats.better', { best: choiceName(best) })),
        h('small', {}, occasion.filter(Boolean).join(' · ')),
      ),
      h('b', { class: `loss ${judgement}` }, lossOf(decision)),
    ),
  );
}

/**
 * A button that has every match analysed, which gives way to a count of those that wait.
 * @param {Scope} scope
 * @param {() => Promise<void>} update
 * @param {AbortSignal} signal
 */
async function analyseAll(scope, update, signal) {
  const element = h('div', { class: 'stack' });
  const waiting = async () => /** @type {number} */ ((await get('/me/analyses', {}, signal)).queued);
  /** @param {number} queued */
  const follow = async (queued) => {
    for (let left = queued; left > 0;) {
      fill(
        element,
        h('progress', { max: queued, value: queued - left }),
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
    await (queued ? follow(queued) : update().then(() => element.remove()));
  };
  const queued = await waiting();
  if (queued) follow(queued);
  else fill(element, button(t('stats.analyseAll'), start));
  return element;
}
