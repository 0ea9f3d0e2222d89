// The head of a tournament's page: its terms, where it stands, and whom the player has to meet.
/** @import {Pairing, Tournament, TournamentCommand} from '../types.js' */
import { h } from '../core/dom.js';
import { dateTime, t } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { me } from '../core/session.js';
import { button, card } from '../core/widgets.js';
import { askForResult, mayReport } from './result.js';
import { entrantName, entrantOf, isIn, nameIn, roundName, statusTag, summaryOf, titleOf, verdictOf } from './words.js';

/** @param {Tournament} tournament */
export function heading(tournament) {
  return h(
    'div',
    { class: 'masthead' },
    h('h1', {}, h('bdi', {}, titleOf(tournament))),
    statusTag(tournament),
    h('p', { class: 'muted' }, summaryOf(tournament)),
    tournament.description && h('p', { class: 'description', dir: 'auto' }, tournament.description),
    h('p', { class: 'muted' }, t('tournament.organiser', { name: entrantName(tournament.organiser) })),
  );
}

/** @param {Tournament} tournament */
function startNote({ starts_at, max_players, terms }) {
  if (!starts_at) return max_players ? t('tournament.starts.full', { n: max_players }) : t('tournament.starts.told');
  const key = terms.rated && isLive(terms) ? 'tournament.starts.at' : 'tournament.starts.by';
  return t(key, { time: dateTime(starts_at) });
}

/**
 * Where the tournament stands, and what that means for the player.
 * @param {Tournament} tournament
 */
export function news(tournament) {
  const { status, terms, actions } = tournament;
  if (status === 'finished') return [h('p', { class: 'champion' }, verdictOf(tournament))];
  if (status === 'cancelled') return [h('p', {}, t('tournament.cancelled'))];
  const isEntered = actions.includes('withdraw');
  const left = entrantOf(tournament, me()?.id)?.left;
  const sentences = [
    status === 'open' && isEntered && t('tournament.entered'),
    status === 'open' && startNote(tournament),
    isEntered && isLive(terms) && !tournament.over_the_board && t('tournament.stayHere'),
    left && t(left === 'removed' ? 'tournament.removed' : 'tournament.left'),
  ].filter(Boolean);
  return sentences.length ? [h('p', {}, sentences.join(' '))] : [];
}

/**
 * Whom the player has to meet now.
 * @param {Tournament} tournament
 * @param {TournamentCommand} command
 */
export function ownPairings(tournament, command) {
  const isReady = (/** @type {Pairing} */ { white_id, black_id, match_id }) =>
    tournament.over_the_board ? white_id && black_id : match_id;
  const isDue = (/** @type {Pairing} */ pairing) => isIn(pairing, me()?.id) && isReady(pairing) && !pairing.outcome;
  const row = (/** @type {Pairing} */ pairing) => {
    const { white_id, black_id, match_id, round } = pairing;
    const opponent = nameIn(tournament, white_id === me()?.id ? black_id : white_id);
    const who = h('div', { class: 'who' }, h('bdi', {}, opponent), h('small', {}, roundName(tournament, round)));
    const report = button(t('result.report'), () => askForResult(tournament, pairing, command), { class: 'primary' });
    if (!match_id) return h('li', { class: 'row' }, who, mayReport(tournament, pairing) && report);
    const play = h('span', { class: 'tag turn' }, t('pairing.play'));
    return h('li', {}, h('a', { class: 'row', href: `#/match/${match_id}` }, who, play));
  };
  const due = tournament.status === 'running' ? tournament.pairings.filter(isDue) : [];
  return due.length > 0 && card(t('tournament.own'), h('ul', { class: 'rows' }, due.map(row)));
}
