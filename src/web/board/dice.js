// Dice and the doubling cube.
/** @import {Side} from '../types.js' */
/** @import {Geometry} from './geometry.js' */
import { svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { MARGIN, WIDTH } from './geometry.js';
import { animate } from './motion.js';

/**
 * @typedef {{side: Side, face: number, spent?: boolean}} Die
 * @typedef {{value: number, owner?: Side, offeredTo?: Side}} Cube
 */

const SIZE = 64;
/** For each face, the cells of a three-by-three grid that hold a pip. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * Each side's dice land on its own right-hand half.
 * @type {(geometry: Geometry, side: Side) => number}
 */
const landing = (geometry, side) => WIDTH * (side === geometry.viewer ? 0.76 : 0.24);

/**
 * @param {Geometry} geometry
 * @param {Die[]} dice
 */
export function drawDice(geometry, dice) {
  return dice.map((die) => {
    const row = dice.filter(({ side }) => side === die.side);
    const x = landing(geometry, die.side) + (row.indexOf(die) - (row.length - 1) / 2) * (SIZE + 10);
    const pips = PIPS[die.face].map((cell) =>
      svg('circle', { cx: ((cell % 3) - 1) * 17, cy: (Math.floor(cell / 3) - 1) * 17, r: 6 }),
    );
    const look = `die ${die.side}${die.spent ? ' spent' : ''}`;
    return svg(
      'g',
      { transform: `translate(${x} ${geometry.height / 2})`, role: 'img', 'aria-label': die.face },
      svg('g', { class: look }, svg('rect', { x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE, rx: 13 }), pips),
    );
  });
}

/** @param {Element} layer */
export function tumble(layer) {
  layer.querySelectorAll('.die').forEach((die, index) => {
    const spin = index % 2 ? 1 : -1;
    animate(
      die,
      [
        { transform: `translate(${spin * 40}px, 70px) rotate(${spin * 260}deg) scale(0.4)`, opacity: 0 },
        { transform: `translate(0, -8px) rotate(${spin * -14}deg) scale(1.15)`, opacity: 1, offset: 0.7 },
        { transform: 'none' },
      ],
      450,
    );
  });
}

/**
 * The cube rests on the bar, at its owner's end. On offer, it lies before the side that must answer.
 * @param {Geometry} geometry
 * @param {Cube} cube
 */
export function drawCube(geometry, { value, owner, offeredTo }) {
  const end = owner === geometry.viewer ? geometry.height - MARGIN - 28 : MARGIN + 28;
  const x = offeredTo ? landing(geometry, offeredTo) : WIDTH / 2;
  const y = owner && !offeredTo ? end : geometry.height / 2;
  const transform = `translate(${x} ${y}) scale(${offeredTo ? 1.5 : 1})`;
  return svg(
    'g',
    { class: 'cube', transform, role: 'img', 'aria-label': t('board.cube', { value }) },
    svg('rect', { x: -23, y: -23, width: 46, height: 46, rx: 9 }),
    svg('text', {}, value),
  );
}
