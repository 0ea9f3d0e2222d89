// Past and present matches, with filters that live in the address; export and import.
/** @import {List, Match, Visit} from '../types.js' */
import { Problem, download, get, post, withQuery } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { ensurePlayer, me } from '../core/session.js';
import { variantChoices } from '../core/variants.js';
import { button, input, select, valuesOf } from '../core/widgets.js';
import { matchRow } from './match-list.js';

const PAGE = 20;

/**
 * The API's query for the form's values. Dates are the player's own days, and the last is included.
 * @param {Record<string, string>} values
 */
function queryFor({ player, opponent, variant, state, kind, since, until }) {
  /** @type {(day: string, time: string) => string | undefined} */
  const moment = (day, time) => new Date(`${day}T${time}`).toJSON() ?? undefined;
  const isResult = state === 'won' || state === 'lost';
  return {
    player: player.trim() || (me() && 'me'),
    opponent: opponent.trim(),
    variant,
    [isResult ? 'result' : 'status']: state,
    rated: { rated: true, unrated: false }[kind],
    source: kind === 'imported' ? kind : undefined,
    since: moment(since, '00:00'),
    until: moment(until, '23:59:59.999'),
  };
}

/** @param {URLSearchParams} query */
function filterForm(query) {
  /** @type {(name: 'state' | 'kind', values: string[]) => Node} */
  const choice = (name, values) =>
    select(
      t(`filter.${name}`),
      name,
      [['', t('filter.any')], ...values.map((value) => /** @type {[string, string]} */ ([value, word(name, value)]))],
      query.get(name),
    );
  /** @type {(name: 'player' | 'opponent' | 'since' | 'until', type: string, placeholder?: string) => Node} */
  const text = (name, type, placeholder) =>
    input(t(`filter.${name}`), { name, type, placeholder, value: query.get(name) ?? '' });
  const more = ['player', 'opponent', 'kind', 'since', 'until'].some((name) => query.has(name));
  return h(
    'form',
    { class: 'stack', onsubmit: (event) => event.preventDefault() },
    h(
      'div',
      { class: 'filters' },
      select(t('variant'), 'variant', [['', t('filter.any')], ...variantChoices()], query.get('variant')),
      choice('state', ['won', 'lost', 'finished', 'playing', 'cancelled']),
    ),
    h(
      'details',
      { open: more },
      h('summary', {}, t('filter.more')),
      h(
        'div',
        { class: 'filters' },
        text('player', 'search', me()?.name),
        text('opponent', 'search'),
        text('since', 'date'),
        text('until', 'date'),
        choice('kind', ['rated', 'unrated', 'imported']),
      ),
    ),
  );
}

function importButton() {
  const upload = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const contents = new Blob([await file.arrayBuffer()]);
    picker.value = '';
    await ensurePlayer();
    location.hash = `#/replay/${(await post('/imports', contents)).id}`;
  };
  const picker = h('input', { type: 'file', hidden: true, onchange: upload });
  return [button(t('import'), () => picker.click(), { title: t('import.help') }), picker];
}

/** @param {Visit} visit */
export async function historyPage({ query, signal }) {
  const [filters, rows, end] = [filterForm(query), h('ul', { class: 'rows' }), h('div', { class: 'stack' })];
  let latest = 0;
  /** @param {string} [cursor] */
  const load = async (cursor) => {
    const [asked, search] = [++latest, queryFor(valuesOf(filters))];
    /** @type {List<Match>} */
    let page = { items: [] };
    let nothing = t('history.empty');
    try {
      if (!search.player && (search.opponent || 'result' in search)) nothing = t('history.whose');
      else page = await get('/matches', { ...search, cursor, limit: PAGE }, signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      nothing = error.message;
    }
    if (asked !== latest) return;
    if (!cursor) fill(rows);
    rows.append(...page.items.map(matchRow));
    fill(
      end,
      page.next_cursor && button(t('history.more'), () => load(page.next_cursor)),
      !rows.children.length && h('p', { class: 'empty' }, nothing),
    );
  };
  filters.addEventListener('change', () => {
    history.replaceState(null, '', withQuery('#/history', valuesOf(filters)));
    return load();
  });
  await load();
  const exportAll = () => download('kotra-matches.ndjson', '/matches/export', queryFor(valuesOf(filters)));
  return h(
    'div',
    { class: 'narrow' },
    h(
      'div',
      { class: 'title' },
      h('h1', {}, t(me() ? 'nav.history' : 'history.public')),
      h('div', { class: 'buttons small' }, importButton(), button(t('export'), exportAll, { title: t('export.help') })),
    ),
    h('section', { class: 'card stack' }, filters, rows, end),
  );
}
