// The player's errors, the worst first, each leading to its place in the analysis of its match.
/** @import {Decision, Having, Visit} from '../types.js' */
/** @import {Query} from '../core/api.js' */
import { LEAST_ERROR, choiceName, decisionAddress, lossOf, subjectOf } from '../analysis/words.js';
import { get, withQuery } from '../core/api.js';
import { h } from '../core/dom.js';
import { date, dotted, t, unbroken, word } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { card, linkButton } from '../core/widgets.js';
import { PagedList } from '../pages/paged-list.js';
import { filterFor, groupName } from './groups.js';

/** @typedef {Having<Decision, 'match_id' | 'variant'>} Found */

const DAY_MS = 86_400_000;

/**
 * @param {Query} filters
 * @param {number} page How many rows come at a time.
 * @param {AbortSignal} signal
 */
export async function worstDecisions(filters, page, signal) {
  const list = new PagedList({ name: 'decisions', row: decisionRow, empty: t('stats.worst.empty'), page });
  const search = { ...filters, sort: 'loss', min_loss: LEAST_ERROR };
  await list.show((cursor, limit) => get('/me/decisions', { ...search, cursor, limit }, signal));
  return list;
}

/**
 * The errors of one row of "Where you lose most".
 * @param {Visit} visit
 */
export async function decisionsPage({ query, signal }) {
  const { by = 'phase', key = '', variant = '', source = '' } = Object.fromEntries(query);
  const list = await worstDecisions({ variant, source, ...filterFor(by, key) }, 20, signal);
  const practise =
    by === 'phase' &&
    list.length > 0 &&
    linkButton(withQuery('#/practice', { variant, phase: key }), t('practice.these'));
  return h(
    'div',
    { class: 'narrow' },
    h(
      'div',
      { class: 'title' },
      h('h1', {}, h('bdi', {}, groupName(by, key))),
      h('div', { class: 'buttons small' }, practise),
    ),
    card(dotted([t('stats.worst'), variant && variantTitle(variant)]), list.element),
  );
}

/**
 * A match file's date is stored as midnight in UTC, which the player's own zone could show as the day before.
 * @param {string} time
 */
function dayOf(time) {
  const isPlainDate = Date.parse(time) % DAY_MS === 0;
  return unbroken(date(time, isPlainDate ? 'UTC' : undefined));
}

/** @param {Found} decision */
function decisionRow(decision) {
  const { match_id, variant, opponent = '', finished_at, played, best, judgement } = decision;
  const occasion = [variantTitle(variant), word('bot', opponent) || opponent, finished_at && dayOf(finished_at)];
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
        h('small', {}, dotted(occasion)),
      ),
      h('b', { class: `loss ${judgement}` }, lossOf(decision)),
    ),
  );
}
