// A play drawn as arrows over the position before it.
/** @import {Side, Step} from '../types.js' */
/** @import {BoardView} from '../board/board.js' */
import { svg } from '../core/dom.js';

/** @typedef {{x: number, y: number}} Point */

/** How far an arrow bows, as a share of its length. It keeps arrows along one row apart. */
const BOW = 0.16;
const HEAD = { length: 30, width: 17 };

/**
 * @param {BoardView} view
 * @param {Side} side
 * @param {Step[]} steps
 */
export function arrowsFor({ geometry, checkers }, side, steps) {
  /** @type {Map<number, number>} */
  const heights = new Map();
  const heightOf = (/** @type {number} */ place) => heights.get(place) ?? checkers.count(side, place);
  /** @type {(place: number) => Point} */
  const topOf = (place) =>
    geometry.checker(side, place, heightOf(place) - 1, Math.max(heightOf(place), checkers.count(side, place)));
  return steps.map(({ from, to }) => {
    const start = topOf(from);
    heights.set(from, heightOf(from) - 1);
    heights.set(to, heightOf(to) + 1);
    return svg('g', { class: 'arrow', 'data-step': `${from}/${to}` }, arrow(start, topOf(to), geometry.height / 2));
  });
}

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} middle The height of the board's middle, towards which it bows.
 */
function arrow(start, end, middle) {
  const halfway = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  const bend = { x: halfway.x, y: halfway.y + Math.sign(middle - halfway.y) * BOW * Math.abs(end.x - start.x) };
  const reach = Math.hypot(end.x - bend.x, end.y - bend.y) || 1;
  const way = { x: (end.x - bend.x) / reach, y: (end.y - bend.y) / reach };
  const neck = { x: end.x - way.x * HEAD.length, y: end.y - way.y * HEAD.length };
  const barb = (/** @type {number} */ turn) =>
    `${neck.x - turn * way.y * HEAD.width} ${neck.y + turn * way.x * HEAD.width}`;
  const shaft = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`;
  return [
    svg('path', { class: 'outline', d: shaft }),
    svg('path', { class: 'head', d: `M${end.x} ${end.y}L${barb(1)}L${barb(-1)}z` }),
    svg('path', { class: 'shaft', d: shaft }),
  ];
}
