// The account of an import: what was imported, was there already or was refused.
/** @import {Line} from './batches.js' */
import { h } from '../core/dom.js';
import { dotted, t } from '../core/i18n.js';
import { figureList } from '../pages/figures.js';
import { PagedList, pagesOf } from '../pages/paged-list.js';

const OUTCOMES = /** @type {const} */ (['imported', 'duplicate', 'refused']);
/** A list this short is shown without being asked for. */
const SHORT_LIST = 3;

/** @type {(lines: Line[], outcome: string) => Line[]} */
const having = (lines, outcome) => lines.filter((line) => line.outcome === outcome);

/** @param {Line[]} lines */
export const totals = (lines) =>
  figureList(OUTCOMES.map((outcome) => [t(`import.${outcome}`), having(lines, outcome).length]));

/**
 * The files of each outcome, the refused first.
 * @param {Line[]} lines
 */
export function fileLists(lines) {
  return OUTCOMES.toReversed().map((outcome) => {
    const files = having(lines, outcome);
    const list = new PagedList({ name: outcome, row: fileRow });
    list.show(pagesOf(files));
    const summary = h('summary', {}, `${t(`import.${outcome}`)}: ${files.length}`);
    const advice = outcome === 'refused' && h('p', { class: 'muted' }, t('import.formats'));
    return files.length > 0 && h('details', { open: files.length <= SHORT_LIST }, summary, list.element, advice);
  });
}

/** @param {Line} line */
function fileRow({ file, match_id, white, black, warnings, detail }) {
  const facts = [white && black && `${white} – ${black}`, warnings && t('import.warned', { n: warnings }), detail];
  const text = h('div', { class: 'file-name' }, h('bdi', {}, file), h('small', {}, dotted(facts)));
  return h(
    'li',
    {},
    match_id ? h('a', { class: 'row', href: `#/replay/${match_id}` }, text) : h('div', { class: 'row' }, text),
  );
}
