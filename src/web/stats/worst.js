// The player's worst decisions, each leading to its place in the analysis of its match.
/** @import {Decision, Having} from '../types.js' */
/** @import {Scope} from './page.js' */
import { LEAST_ERROR, choiceName, decisionAddress, lossOf, subjectOf } from '../analysis/words.js';
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { date, dotted, t, unbroken, word } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { PagedList } from '../pages/paged-list.js';

/** @typedef {Having<Decision, 'match_id' | 'variant'>} Found */

const DAY_MS = 86_400_000;

/**
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
export async function worstDecisions(scope, signal) {
  const list = new PagedList({ name: 'decisions', row: decisionRow, empty: t('stats.worst.empty'), page: 5 });
  const search = { ...scope, sort: 'loss', min_loss: LEAST_ERROR };
  await list.show((cursor, limit) => get('/me/decisions', { ...search, cursor, limit }, signal));
  return list;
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
