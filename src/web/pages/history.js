// Past and present matches, with filters that live in the address; export and import.
/** @import {List, Match, Player, Visit} from '../types.js' */
/** @import {Search} from './history-filters.js' */
import { download, get, withQuery } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { toast } from '../core/notices.js';
import { replaceAddress } from '../core/place.js';
import { me } from '../core/session.js';
import { button, valuesOf } from '../core/widgets.js';
import { importPanel } from '../imports/panel.js';
import { filterForm, isWithinDays, searchFor } from './history-filters.js';
import { matchRow, matchRowOf } from './match-list.js';
import { PagedList } from './paged-list.js';
import { shownName } from './players.js';

/** How long after a key the search starts, if no other key follows. */
const TYPING_MS = 300;

/** @param {Visit} visit */
export async function historyPage({ query, signal }) {
  const [filters, heading, nothing] = [filterForm(query), h('h1', {}, headingFor(me())), h('span')];
  /** @type {PagedList<{match: Match, player?: Player}>} */
  const list = new PagedList({
    name: 'matches',
    row: ({ match, player }) => (player ? matchRowOf(match, player.id) : matchRow(match)),
    empty: nothing,
  });
  const address = () => withQuery('#/history', valuesOf(filters));
  let shown = '';
  const search = () => {
    // The form is read once, so that every page of a search is of that search.
    const [values, asked] = [valuesOf(filters), address()];
    /** @type {Search | undefined} */
    let terms;
    shown = asked;
    return list.show(async (cursor, limit) => {
      terms ??= await searchFor(values, signal);
      const page = await pageOf(terms, { cursor, limit }, signal);
      if (asked === shown) {
        fill(heading, headingFor(terms.player));
        fill(nothing, terms.obstacle ?? t('history.empty'));
      }
      return page;
    });
  };
  onChange(filters, signal, () => {
    if (address() === shown) return;
    replaceAddress(address());
    search();
  });
  await search();
  const imports = importPanel(signal, search);
  const exportButton = button(t('export'), () => exportAll(valuesOf(filters), signal), { title: t('export.help') });
  return h(
    'div',
    { class: 'narrow' },
    h('div', { class: 'title' }, heading, h('div', { class: 'buttons small' }, imports.button, exportButton)),
    imports.element,
    h('section', { class: 'card stack' }, filters, list.element),
  );
}

/** @param {Player} [player] */
function headingFor(player) {
  if (!player) return t(me() ? 'nav.history' : 'history.public');
  return player.id === me()?.id ? t('nav.history') : t('history.of', { name: shownName(player) });
}

/**
 * @param {Search} search
 * @param {{cursor?: string, limit: number}} paging
 * @param {AbortSignal} signal
 */
async function pageOf(search, paging, signal) {
  const { player, query, obstacle } = search;
  /** @type {List<Match>} */
  const { items, next_cursor } = obstacle ? { items: [] } : await get('/matches', { ...query, ...paging }, signal);
  return {
    items: items.filter((match) => isWithinDays(search, match)).map((match) => ({ match, player })),
    next_cursor,
  };
}

/**
 * @param {Record<string, string>} values
 * @param {AbortSignal} signal
 */
async function exportAll(values, signal) {
  const search = await searchFor(values, signal);
  const { query = {}, spans, obstacle } = search;
  const { items, next_cursor } = await pageOf(search, { limit: 1 }, signal);
  if (!items.length && !next_cursor) return toast(obstacle ?? t('history.empty'));
  // A match that is played on meanwhile keeps its place by `created`. Dates need `updated`, where oldest first misses none.
  const bySource = Object.entries(spans ?? {})
    .filter(([source]) => source === (query.source ?? source))
    .map(([source, span]) => ({ ...query, ...span, source, order: 'asc' }));
  await download('kotra-matches.ndjson', '/matches/export', spans ? bySource : [{ ...query, sort: 'created' }]);
}

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 * @param {() => void} listener Called when a field is left, or typing pauses.
 */
function onChange(form, signal, listener) {
  let timer = 0;
  form.addEventListener('change', listener, { signal });
  form.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || listener(), TYPING_MS);
  });
}
