// Who is in a tournament: a list before the start, and the standings from then on; entering and removing them.
/** @import {Standing, Tournament, TournamentCommand, TournamentPlayer} from '../types.js' */
import { fill, h } from '../core/dom.js';
import { dotted, t, word } from '../core/i18n.js';
import { me } from '../core/session.js';
import { button, card, dangerButton, dialog, form, input } from '../core/widgets.js';
import { entrantName, entrantOf, headcountOf, isKnockout } from './words.js';

/** @param {TournamentPlayer | undefined} entrant */
function who(entrant) {
  const notes = dotted([entrant?.display_name, word('entrant', entrant?.left)]);
  return h(
    'div',
    { class: 'who' },
    h('a', { href: entrant?.name && !entrant.by_name && `#/stats/${entrant.id}` }, h('bdi', {}, entrantName(entrant))),
    notes && h('small', {}, h('bdi', {}, notes)),
  );
}

/** @param {Tournament} tournament */
function entryList(tournament) {
  const rows = tournament.players.map((entrant) => h('li', { class: 'row' }, who(entrant)));
  return card(
    t('tournament.players'),
    h('p', { class: 'muted' }, rows.length ? headcountOf(tournament) : t('tournament.players.none')),
    h('ol', { class: 'rows' }, rows),
  );
}

/** @param {Tournament} tournament */
function standings(tournament) {
  const isSwiss = tournament.format === 'swiss';
  const row = (/** @type {Standing} */ { player_id, rank, wins, losses, opponents_wins, points_for, points_against }) =>
    h(
      'tr',
      { class: player_id === me()?.id && 'own' },
      h('td', {}, rank),
      h('th', { scope: 'row' }, who(entrantOf(tournament, player_id))),
      [wins, isSwiss ? opponents_wins : losses, `${points_for}–${points_against}`].map((figure) => h('td', {}, figure)),
    );
  const headings = /** @type {const} */ (['rank', 'player', 'wins', isSwiss ? 'opponents' : 'losses', 'points']).map(
    (column) => h('th', { scope: 'col' }, t(`standings.${column}`)),
  );
  return card(
    t('standings'),
    h(
      'table',
      { class: 'standings' },
      h('thead', {}, h('tr', {}, headings)),
      h('tbody', {}, tournament.standings.map(row)),
    ),
    !isKnockout(tournament) && h('small', {}, t(isSwiss ? 'standings.help.swiss' : 'standings.help')),
  );
}

/** @param {Tournament} tournament */
export const playersCard = (tournament) => (tournament.standings.length ? standings : entryList)(tournament);

/**
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function removeButton({ players, status }, command) {
  const row = (/** @type {TournamentPlayer} */ entrant) => {
    const name = entrantName(entrant);
    const warning = t(status === 'open' ? 'tournament.remove.open' : 'tournament.remove.running', { name });
    const remove = () => command('remove', { player: entrant.id });
    return h('li', { class: 'row' }, who(entrant), dangerButton(t('tournament.remove.one'), warning, remove));
  };
  const rows = () => players.filter(({ left }) => !left).map(row);
  return button(t('tournament.remove'), () => dialog(t('tournament.remove'), h('ul', { class: 'rows' }, rows())));
}

/**
 * It stays open, since people are entered one after another.
 * @param {TournamentCommand} command
 */
export function askForEntrants(command) {
  const entered = h('p', { class: 'muted', role: 'status' });
  const label = input(t('name'), {
    name: 'name',
    required: true,
    maxlength: 60,
    autocapitalize: 'words',
    autocomplete: 'off',
  });
  const field = /** @type {HTMLInputElement} */ (label.querySelector('input'));
  const enter = async (/** @type {Record<string, string>} */ { name }) => {
    await command('entrants', { name });
    fill(entered, t('tournament.enter.done', { name }));
    // The organiser may have begun the next one meanwhile.
    if (field.value.startsWith(name)) field.value = field.value.slice(name.length);
    field.focus();
  };
  fill(entered, t('tournament.enter.help'));
  dialog(t('tournament.enter'), entered, form(t('tournament.enter.one'), enter, label));
}
