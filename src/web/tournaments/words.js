// Tournaments, in words.
/** @import {Pairing, Tournament, TournamentPlayer} from '../types.js' */
import { h } from '../core/dom.js';
import { dotted, t, unbroken, word } from '../core/i18n.js';
import { me } from '../core/session.js';
import { variantTitle } from '../core/variants.js';
import { termsOf } from '../match/words.js';

/** @param {Tournament} tournament */
export const isKnockout = ({ format }) => format === 'knockout';

/** @param {Tournament} tournament */
export const takesEntries = ({ status, late_entry }) => status === 'open' || (status === 'running' && late_entry);

/** @param {Tournament} tournament */
export const isMember = ({ organiser, players }) => [organiser, ...players].some(({ id }) => id === me()?.id);

/** @param {Tournament} tournament */
export const isOrganiser = ({ organiser }) => organiser.id === me()?.id;

/**
 * @param {Pairing} pairing
 * @param {string | undefined} id
 */
export const isIn = ({ white_id, black_id }, id) => id !== undefined && [white_id, black_id].includes(id);

/** @param {Tournament} tournament */
export const roundCount = ({ pairings }) => Math.max(0, ...pairings.map(({ round }) => round));

/**
 * @param {Tournament} tournament
 * @param {string | undefined} id
 */
export const entrantOf = ({ players }, id) => players.find((player) => player.id === id);

/** @param {TournamentPlayer | undefined} entrant */
export const entrantName = (entrant) => entrant?.name ?? t('seat.deleted');

/**
 * @param {Tournament} tournament
 * @param {string | undefined} id
 */
export const nameIn = (tournament, id) => entrantName(entrantOf(tournament, id));

/**
 * One that never started loses its name when its organiser deletes their account.
 * @param {Tournament} tournament
 */
export const titleOf = ({ name }) => name || t('tournament.unnamed');

/** @param {Tournament} tournament */
export function summaryOf({ format, rounds, terms, over_the_board }) {
  const place = over_the_board && t('tournament.overTheBoard');
  const length = rounds && unbroken(t('tournament.rounds', { n: rounds }));
  return dotted([word('format', format), length, variantTitle(terms.variant), termsOf(terms), place]);
}

/** @param {Tournament} tournament */
export function headcountOf({ players, max_players, status }) {
  return status === 'open' && max_players
    ? t('tournament.places', { n: players.length, most: max_players })
    : t('tournament.headcount', { n: players.length });
}

/** @param {Tournament} tournament */
export const statusTag = ({ status }) =>
  h('span', { class: `tag is-${status}` }, word('tournament.status', status) || status);

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
export function roundName(tournament, round) {
  const fromEnd = isKnockout(tournament) && word('round.fromEnd', roundCount(tournament) - round);
  return fromEnd || t(tournament.rounds ? 'round.of' : 'round', { n: round, total: tournament.rounds });
}

/** @param {Tournament} tournament */
export function verdictOf(tournament) {
  const first = tournament.standings.filter(({ rank }) => rank === 1).map(({ player_id }) => player_id);
  if (!tournament.winner_id && (isKnockout(tournament) || first.length < 2)) return t('tournament.noWinner');
  return tournament.winner_id
    ? t('tournament.winner', { name: nameIn(tournament, tournament.winner_id) })
    : t('tournament.shared', { names: first.map((id) => nameIn(tournament, id)).join(', ') });
}
