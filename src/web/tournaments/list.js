// The player's own tournaments, and the public ones.
/** @import {List, Tournament, Visit} from '../types.js' */
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { dateTime, dotted, t } from '../core/i18n.js';
import { replaceAddress } from '../core/place.js';
import { me } from '../core/session.js';
import { button, card, segments } from '../core/widgets.js';
import { PagedList } from '../pages/paged-list.js';
import { askForTournament } from './create.js';
import { removalNotes } from './entries.js';
import { headcountOf, statusTag, summaryOf, titleOf, verdictOf } from './words.js';

const STATUSES = /** @type {const} */ (['open', 'running', 'finished']);
const PAGE = 10;

/** @param {Tournament} tournament */
function row(tournament) {
  const { id, status, starts_at } = tournament;
  const facts = [
    headcountOf(tournament),
    status === 'open' && starts_at && dateTime(starts_at),
    status === 'finished' && verdictOf(tournament),
  ];
  const about = h(
    'div',
    { class: 'who' },
    h('bdi', {}, titleOf(tournament)),
    h('small', {}, summaryOf(tournament)),
    h('small', {}, dotted(facts)),
  );
  return h('li', {}, h('a', { class: 'row', href: `#/tournament/${id}` }, about, statusTag(tournament)));
}

/** @param {AbortSignal} signal */
async function ownCard(signal) {
  const list = new PagedList({ name: 'own', row, empty: t('tournaments.own.none'), page: PAGE });
  await list.show((cursor, limit) => get('/tournaments', { player: 'me', cursor, limit }, signal));
  return card(t('tournaments.own'), list.element);
}

/** @param {Visit} visit */
async function publicCard({ query, signal }) {
  const list = new PagedList({ name: 'public', row, empty: t('tournaments.none'), page: PAGE });
  const show = (/** @type {string} */ status) =>
    list.show(async (cursor, limit) => {
      /** @type {List<Tournament>} */
      const found = await get('/tournaments', { status, cursor, limit }, signal);
      return { ...found, items: found.items.filter(({ visibility }) => visibility === 'public') };
    });
  const first = STATUSES.find((status) => status === query.get('status')) ?? 'open';
  const pick = (/** @type {string} */ status) => {
    replaceAddress(`#/tournaments?status=${status}`);
    show(status);
  };
  const picker = segments(
    t('tournaments.show'),
    'status',
    STATUSES.map((status) => [status, t(`tournaments.${status}`)]),
    first,
    pick,
  );
  await show(first);
  return card(t('tournaments.public'), picker, list.element);
}

/** @param {Visit} visit */
export async function tournamentsPage(visit) {
  const cards = await Promise.all([me() && ownCard(visit.signal), publicCard(visit)]);
  const create = button(t('tournament.new'), askForTournament, { class: 'primary' });
  return h(
    'div',
    { class: 'narrow' },
    h('div', { class: 'title' }, h('h1', {}, t('nav.tournaments')), create),
    h('p', { class: 'muted' }, t('tournaments.pitch')),
    removalNotes(visit.signal),
    cards,
  );
}
