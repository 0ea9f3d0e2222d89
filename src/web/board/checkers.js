// The checkers. Each keeps its element for life, so that any change of position can be shown as movement.
/** @import {Board, Side, Step} from '../types.js' */
/** @import {Geometry} from './geometry.js' */
import { svg } from '../core/dom.js';
import { BAR, OFF, POINTS, RADIUS, SIDES, other } from './geometry.js';
import { animate, pause } from './motion.js';

const PLACES = [OFF, ...POINTS, BAR];
const GLIDE_MS = 300;

/**
 * @param {Board} board
 * @param {Side} side
 * @param {number} place
 */
export function countOn(board, side, place) {
  if (place === OFF) return board[`${side}_off`];
  if (place === BAR) return board[`${side}_bar`];
  return Math.max(0, board.points[place - 1] * (side === 'white' ? 1 : -1));
}

/** @param {Side} side */
const newChecker = (side) =>
  svg(
    'g',
    { class: `checker ${side}` },
    svg('circle', { class: 'shadow', r: RADIUS, cy: 3 }),
    svg('circle', { class: 'body', r: RADIUS - 1 }),
    svg('circle', { class: 'groove', r: RADIUS - 10 }),
    svg('text'),
  );

export class Checkers {
  element = svg('g', { class: 'checkers', 'aria-hidden': 'true' });
  /** @type {Record<Side, SVGGElement[][]>} */
  #piles = { white: PLACES.map(() => []), black: PLACES.map(() => []) };
  #geometry;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
  }

  /**
   * @param {Side} side
   * @param {number} place
   */
  count(side, place) {
    return this.#piles[side][place].length;
  }

  /** @param {Board} board */
  show(board) {
    for (const side of SIDES) {
      const piles = this.#piles[side];
      const spare = PLACES.flatMap((place) => piles[place].splice(countOn(board, side, place)));
      for (const place of PLACES) {
        while (piles[place].length < countOn(board, side, place))
          this.#put(side, place, spare.pop() ?? newChecker(side));
        this.#arrange(side, place);
      }
      spare.forEach((checker) => checker.remove());
    }
  }

  /** After a change of the board's proportions. */
  rearrange() {
    for (const side of SIDES) for (const place of PLACES) this.#arrange(side, place);
  }

  /**
   * Moves a checker, then the one that it hit, then the one that the hit displaced.
   * @param {Side} side
   * @param {Step} step
   */
  async step(side, { from, to, hit_to, displaced_from, displaced_to }) {
    await this.#carry(side, from, to);
    if (hit_to === undefined) return;
    this.#burst(side, to);
    await this.#carry(other(side), to, hit_to);
    if (displaced_from && displaced_to) await this.#carry(other(side), displaced_from, displaced_to);
  }

  /**
   * Holds a pile's top checker under the pointer, until the next `show` or `step`.
   * @param {Side} side
   * @param {number} place
   * @param {{x: number, y: number}} at
   */
  hold(side, place, { x, y }) {
    const checker = this.#piles[side][place].at(-1);
    if (!checker) return;
    this.element.append(checker);
    checker.style.transform = `translate(${x}px, ${y}px) scale(1.12)`;
  }

  /**
   * @param {Side} side
   * @param {number} from
   * @param {number} to
   */
  async #carry(side, from, to) {
    const checker = this.#piles[side][from].pop();
    if (!checker) return;
    this.#put(side, to, checker);
    this.#arrange(side, from);
    this.#arrange(side, to);
    await pause(GLIDE_MS);
  }

  /**
   * @param {Side} side
   * @param {number} place
   * @param {SVGGElement} checker
   */
  #put(side, place, checker) {
    this.#piles[side][place].push(checker);
    this.element.append(checker);
    checker.dataset.place = String(place);
  }

  /**
   * @param {Side} side
   * @param {number} place
   */
  #arrange(side, place) {
    this.#piles[side][place].forEach((checker, index, { length }) => {
      const { x, y, scale } = this.#geometry.checker(side, place, index, length);
      const before = checker.style.transform;
      checker.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      const after = checker.style.transform;
      if (before && before !== after) animate(checker, [{ transform: before }, { transform: after }], GLIDE_MS);
      checker.children[3].textContent = index === length - 1 && length > 5 ? String(length) : '';
    });
  }

  /**
   * @param {Side} side
   * @param {number} place
   */
  #burst(side, place) {
    const { x, y } = this.#geometry.checker(side, place, 0, 1);
    const ring = svg('circle', { class: 'burst', cx: x, cy: y, r: RADIUS });
    this.element.append(ring);
    animate(
      ring,
      [
        { opacity: 1, scale: 1 },
        { opacity: 0, scale: 2.4 },
      ],
      2 * GLIDE_MS,
    );
    pause(2 * GLIDE_MS).then(() => ring.remove());
  }
}
