// How things stood after each event of a record.
/** @import {Board, MatchEvent, MatchRecord} from '../types.js' */
/** @import {Cube} from '../board/dice.js' */
import { SIDES, other } from '../board/geometry.js';
import { me } from '../core/session.js';

/** @typedef {{event: MatchEvent, board: Board, cube: Cube, white: number, black: number, crawford: boolean}} Frame */

/**
 * A frame for every event from the first game's start.
 * @param {MatchRecord} record
 */
export function framesOf({ match, events }) {
  /** @type {Frame[]} */
  const frames = [];
  const firstCube = { value: match.start?.cube_value ?? 1, owner: match.start?.cube_owner };
  for (const event of events) {
    const before = frames.at(-1);
    const board = event.board ?? before?.board;
    if (!board) continue;
    frames.push({
      event,
      board,
      cube: before ? cubeAfter(event, before.cube) : firstCube,
      white: event.white_score ?? before?.white ?? 0,
      black: event.black_score ?? before?.black ?? 0,
      crawford: Boolean(event.type === 'game_started' ? event.crawford : before?.crawford),
    });
  }
  return frames;
}

/**
 * @param {MatchEvent} event
 * @param {Cube} before
 * @returns {Cube}
 */
function cubeAfter({ type, side = 'white', cube_value: value = 1, cube_owner }, before) {
  if (type === 'game_started') return { value: 1 };
  if (type === 'doubled') return { value, offeredTo: other(side) };
  if (type === 'took') return { value, owner: side };
  if (type === 'cube_set') return { value, owner: cube_owner };
  return type === 'dropped' ? { value } : before;
}

/**
 * A record is written for a spectator; this is its match with the player's own side named.
 * @param {MatchRecord} record
 */
export const matchOf = ({ match }) => ({
  ...match,
  you: SIDES.find((side) => me() && match[side].player_id === me()?.id),
});
