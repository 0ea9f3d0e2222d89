// What lies on the board of a live match besides the checkers: the spots to tap, the dice, the last play and the cube.
/** @import {Match} from '../types.js' */
/** @import {LiveMatch} from './live.js' */
import { other } from '../board/geometry.js';
import { diceOf } from './table.js';
import { isPassAndPlay } from './words.js';

/** @type {(terms: Pick<Match, 'use_cube' | 'length'>, isCrawford?: boolean) => boolean} */
export const showsCube = ({ use_cube, length }, isCrawford) => use_cube && length !== 1 && !isCrawford;

/** @param {LiveMatch} live */
export function showPosition({ match, draft, thrown, busy, acting, lastTurn, table: { board } }) {
  const { game } = match;
  if (game && isPassAndPlay(match)) board.numberFor(game.turn);
  if (draft && !busy) board.showSpots(draft.side, draft.spots, draft.node.board);
  else board.hideSpots();
  if (!game || acting) return;
  const last = lastTurn?.game === game.number ? lastTurn : undefined;
  const offeredTo = game.phase === 'double' ? other(game.turn) : undefined;
  const type = game.phase === 'opening' ? 'opening_rolled' : 'rolled';
  const held = thrown && diceOf({ type, dice: thrown.dice, side: game.turn });
  const rolled = game.dice && diceOf({ type: 'rolled', dice: game.dice, side: game.turn });
  board.showDice(draft?.dice ?? held ?? rolled ?? (last && !offeredTo ? diceOf(last, true) : []));
  board.showTrail(last?.side ?? 'white', (!draft?.steps.length && last?.steps) || []);
  const cube = { value: game.cube_value * (offeredTo ? 2 : 1), owner: game.cube_owner, offeredTo };
  board.showCube(showsCube(match, game.crawford) ? cube : undefined);
  board.describe();
}
