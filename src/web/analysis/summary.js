// Each side's PR, luck and errors over the match.
/** @import {Analysis, Match} from '../types.js' */
import { SIDES } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { dialog } from '../core/widgets.js';
import { nameOf } from '../match/words.js';
import { signed } from '../pages/figures.js';
import { prOf } from './words.js';

const COLUMNS = /** @type {const} */ (['pr', 'luck', 'mistakes', 'blunders']);

/**
 * @param {Match} match
 * @param {Analysis} analysis
 */
export function summary(match, analysis) {
  const rows = SIDES.map((side) => {
    const { pr, luck, mistakes, blunders } = analysis[side];
    const name = h('span', { class: 'named' }, h('span', { class: `chip ${side}` }), h('bdi', {}, nameOf(match, side)));
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, name),
      [prOf(pr), signed(luck, 2), mistakes, blunders].map((figure) => h('td', {}, figure)),
    );
  });
  const headings = COLUMNS.map((column) => h('th', { scope: 'col' }, t(`analysis.${column}`)));
  return h(
    'table',
    { class: 'summary' },
    h(
      'thead',
      {},
      h('tr', {}, h('th', { scope: 'col' }, h('span', { class: 'spoken' }, t('filter.player'))), headings),
    ),
    h('tbody', {}, rows),
  );
}

export function explainFigures() {
  const topics = /** @type {const} */ (['loss', 'pr', 'luck', 'cube', 'graph', 'keys']);
  dialog(
    t('analysis.help'),
    topics.map((topic) => h('p', { class: topic === 'keys' && 'muted with-mouse' }, t(`analysis.${topic}.help`))),
  );
}
