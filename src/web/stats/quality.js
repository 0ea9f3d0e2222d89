// How well a player plays, by their analysed matches: PR month by month and, on one's own page, where they lose most
// and the way to practise it.
/** @import {AnalysisStats, Period, Stats} from '../types.js' */
/** @import {Scope} from './page.js' */
import { prOf } from '../analysis/words.js';
import { get, withQuery } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { locale, t } from '../core/i18n.js';
import { card, linkButton } from '../core/widgets.js';
import { bar, figureList, signed } from '../pages/figures.js';
import { PagedList, pagesOf } from '../pages/paged-list.js';
import { analyseAll } from './analyse-all.js';
import { worstDecisions } from './decisions.js';
import { groupsCard } from './groups.js';

/**
 * @param {Stats} stats
 * @param {{scope: Scope, isMe: boolean}} whose
 * @param {AbortSignal} signal
 */
export async function quality(stats, { scope, isMe }, signal) {
  const figures = h('div', { class: 'stack' });
  await drawFigures(figures, stats);
  if (!isMe) return stats.analysis.matches > 0 && card(t('stats.quality'), figures);
  const worst = await worstDecisions(scope, 5, signal);
  if (!countOf(stats) && !worst.length) return false;
  const [groups, practice] = await Promise.all([groupsCard(scope, signal), practiceOffer(scope, signal)]);
  groups.element.append(practice.element);
  const update = async () => {
    const now = await get('/players/me/stats', { ...scope, by: 'month' }, signal);
    await Promise.all([drawFigures(figures, now), groups.refresh(), practice.refresh(), worst.refresh()]);
  };
  const offer = stats.analysis.matches < countOf(stats) && (await analyseAll(scope, update, signal));
  return [card(t('stats.quality'), figures, offer), groups.element, card(t('stats.worst'), worst.element)];
}

/**
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
async function practiceOffer({ variant }, signal) {
  const element = linkButton(withQuery('#/practice', { variant }), '');
  const refresh = async () => {
    const { due } = await get('/me/practice', { variant, limit: 1 }, signal);
    [element.hidden, element.textContent] = [!due, t('practice.start', { n: due })];
  };
  element.classList.add('primary');
  await refresh();
  return { element, refresh };
}

/** @param {Stats} stats */
const countOf = ({ matches, without_result }) => matches + without_result;

/**
 * @param {Element} element
 * @param {Stats} stats
 */
async function drawFigures(element, stats) {
  const { analysis, periods = [] } = stats;
  const coverage = h(
    'p',
    { class: 'muted' },
    t('stats.analysed', { done: analysis.matches, n: countOf(stats) }),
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

/** @param {AnalysisStats} analysis */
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
  const name = new Date(month).toLocaleDateString(locale(), { month: 'short', year: 'numeric', timeZone: 'UTC' });
  return h(
    'li',
    { class: 'row month' },
    h('div', { class: 'who' }, h('span', {}, name), h('small', {}, t('stats.played', { n: matches }))),
    bar(pr / highest),
    h('b', {}, prOf(pr)),
  );
}
