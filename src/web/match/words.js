// Matches and their events, in words.
/** @import {Match, MatchEvent, Side} from '../types.js' */
import { dotted, span, t, unbroken, word } from '../core/i18n.js';

/** @param {Match} match */
export const isPassAndPlay = ({ white, black }) => Boolean(white.player_id) && white.player_id === black.player_id;

/** @param {Match} match */
export const isOver = ({ status }) => status === 'finished' || status === 'cancelled';

/**
 * The side that is "you", which in pass and play is neither.
 * @param {Match} match
 */
export const ownSide = (match) => (isPassAndPlay(match) ? undefined : match.you);

/**
 * @param {Match} match
 * @param {Side} side
 */
export function nameOf(match, side) {
  const { name, bot, deleted } = match[side];
  if (isPassAndPlay(match)) return t(`side.${side}`);
  if (deleted) return t('seat.deleted');
  if (name) return (bot && word('bot', name)) || name;
  return match.invited?.name ?? t(match.source === 'imported' ? `side.${side}` : 'seat.empty');
}

/**
 * A display name is free text that anyone can copy, so it never stands without the name.
 * @param {{name?: string, display_name?: string}} person
 */
export const fullName = ({ name = '', display_name }) =>
  display_name ? `${name} (\u2068${display_name}\u2069)` : name;

/**
 * @param {Match} match
 * @param {number | undefined} level
 */
export const levelName = (match, level) => word(`level.${match.variant}`, level) || word('level', level);

/** @param {NonNullable<Match['clock']>} clock */
export const clockTerms = ({ reserve_seconds, delay_seconds }) => `${span(reserve_seconds)} + ${span(delay_seconds)}`;

/** @param {Pick<Match, 'length' | 'use_cube' | 'clock' | 'rated'> & Partial<Match>} match */
export function termsOf(match) {
  const terms = [
    match.voided && t('terms.voided'),
    match.length ? t('terms.length', { n: match.length }) : t('terms.money'),
    match.use_cube && match.length !== 1 && t('terms.cube'),
    match.clock && clockTerms(match.clock),
    match.rated && t('terms.rated'),
    match.source === 'imported' ? t('terms.imported') : match.dice_source === 'manual' && t('terms.manual'),
  ];
  return dotted(terms.map((term) => term && unbroken(term)));
}

/**
 * @param {Match} match
 * @param {Side} side
 */
export function turnOf(match, side) {
  if (isPassAndPlay(match)) return t(`status.${side}`);
  return side === match.you ? t('status.yourTurn') : t('status.theirTurn', { name: nameOf(match, side) });
}

/** @param {Match} match */
export function outcomeOf(match) {
  if (match.voided) return t('outcome.voided');
  if (!match.result) return t(match.status === 'cancelled' ? 'outcome.cancelled' : 'outcome.none');
  return verdict(match, match.result.winner, match.result.reason);
}

/**
 * @param {Match} match
 * @param {Side} winner
 * @param {string | undefined} reason
 */
function verdict(match, winner, reason) {
  const who = winner === ownSide(match) ? t('outcome.won') : t('outcome.winner', { name: nameOf(match, winner) });
  return [who, word('outcome.by', reason)].filter(Boolean).join(' ');
}

/**
 * The wording of an event: its type's, or that of a special case.
 * @param {Match} match
 * @param {MatchEvent} event
 */
function kindOf(match, { type, side, crawford, level = 1 }) {
  if (type === 'opening_rolled' && !side) return 'tie';
  if (type === 'game_started' && crawford && match.use_cube) return 'crawford_started';
  if (type === 'game_ended' && level > 1) return 'game_won_big';
  return type;
}

/**
 * Whether a turn follows its own side's double, as it does in the Icelandic games.
 * @param {MatchEvent | undefined} last The play or pass before.
 * @param {{game?: number, side?: Side}} turn
 */
export const rollsAgain = (last, { game, side }) =>
  Boolean(last?.dice && last.dice[0] === last.dice[1] && last.game === game && last.side === side);

/**
 * Why a roll had no play.
 * @param {{reason?: string}} pass
 */
export function passReason({ reason }) {
  return word('pass', reason) || t('pass.unknown');
}

/**
 * An event as a line of the log, or '' for one that is not worth a line.
 * @param {Match} match
 * @param {MatchEvent} event
 */
export function describe(match, event) {
  const side = event.side ?? event.winner;
  if (event.type === 'moved') return event.notation ?? '';
  if (event.type === 'passed') return passReason(event);
  if (event.type === 'match_ended' && side) return verdict(match, side, event.reason);
  if (event.type === 'cancelled') return t('outcome.cancelled');
  if (event.type === 'time_given' && !side) return '';
  return word('event', kindOf(match, event), {
    name: side && nameOf(match, side),
    game: event.game,
    value: event.cube_value,
    level: levelName(match, event.level),
    n: event.points_won,
    time: span(event.seconds ?? 0),
  });
}
