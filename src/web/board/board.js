// The drawn board. It shows what it is told to, and knows no rules.
/** @import {Board, Side, Step, Variant} from '../types.js' */
/** @import {Cube, Die} from './dice.js' */
import { fill, refill, svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { setupOf } from '../core/variants.js';
import { Checkers, countOn } from './checkers.js';
import { drawCube, drawDice, tumble } from './dice.js';
import { BAR, Geometry, OFF, RADIUS, SIDES, WIDTH } from './geometry.js';
import { bearings, surface } from './surface.js';

/** @typedef {{place: number, kind: 'source' | 'chosen' | 'target', hits?: boolean}} Spot */

export class BoardView {
  dice = svg('g', { class: 'dice' });
  spots = svg('g');
  #bearings = svg('g', { 'aria-hidden': 'true' });
  #trail = svg('g', { class: 'trail' });
  #cube = svg('g');
  #variant;

  /**
   * @param {Variant} variant
   * @param {{layout?: string, viewer?: Side, pointLength?: number}} options
   */
  constructor(variant, { layout, viewer = 'white', pointLength = 240 } = {}) {
    this.#variant = variant;
    this.geometry = new Geometry(setupOf(variant, layout), viewer, pointLength);
    this.checkers = new Checkers(this.geometry);
    this.element = svg(
      'svg',
      { class: 'board', viewBox: `0 0 ${WIDTH} ${this.geometry.height}`, role: 'group' },
      surface(this.geometry, variant),
      this.#bearings,
      this.#trail,
      this.#cube,
      this.checkers.element,
      this.spots,
      this.dice,
    );
    this.numberFor(viewer);
    this.checkers.show(this.geometry.setup.board);
    this.describe();
  }

  /** @param {Side} side Whose numbers and direction to show. */
  numberFor(side) {
    fill(this.#bearings, bearings(this.geometry, this.#variant, side));
  }

  /** Puts the position into words, for a screen reader. */
  describe() {
    const { route } = this.geometry.setup[this.geometry.viewer];
    const sides = SIDES.map((side) => {
      const held = [BAR, ...route, OFF].filter((place) => this.checkers.count(side, place));
      const piles = held.map(
        (place) => `${this.#name(this.geometry.viewer, place)} × ${this.checkers.count(side, place)}`,
      );
      return `${t(`side.${side}`)}: ${piles.join(', ')}`;
    });
    this.element.setAttribute('aria-label', sides.join('. '));
  }

  /** @param {Die[]} dice */
  showDice(dice, thrown = false) {
    refill(this.dice, drawDice(this.geometry, dice));
    if (thrown) tumble(this.dice);
  }

  /** @param {Cube} [cube] */
  showCube(cube) {
    fill(this.#cube, cube && drawCube(this.geometry, cube));
  }

  /**
   * Marks where the checkers of a play that is already on the board came from.
   * @param {Side} side
   * @param {Step[]} steps
   */
  showTrail(side, steps) {
    fill(
      this.#trail,
      steps.map(({ from }, index) => {
        const height =
          this.checkers.count(side, from) + steps.slice(0, index).filter((step) => step.from === from).length;
        const { x, y } = this.geometry.checker(side, from, height, height + 1);
        return svg('circle', { class: side, cx: x, cy: y, r: RADIUS - 6 });
      }),
    );
  }

  /**
   * Marks the places that can be tapped, each as a button.
   * @param {Side} side
   * @param {Spot[]} spots
   * @param {Board} board The position that they belong to, towards which the checkers may still be gliding.
   */
  showSpots(side, spots, board) {
    refill(
      this.spots,
      spots.map(({ place, kind, hits }) => {
        const count = countOn(board, side, place) + Number(kind === 'target');
        const { x, y, scale } = this.geometry.checker(side, place, count - 1, count);
        const label = t(hits ? 'spot.hit' : `spot.${kind}`, { place: this.#name(side, place) });
        const look = `spot ${kind}${hits ? ' hits' : ''}`;
        return svg(
          'g',
          { class: look, 'data-place': place, role: 'button', tabindex: 0, 'aria-label': label },
          svg('rect', { class: 'area', ...this.geometry.area(side, place), rx: 10 }),
          place === OFF && svg('rect', this.geometry.trayReach(side)),
          svg('circle', { cx: x, cy: y, r: RADIUS * scale }),
        );
      }),
    );
  }

  hideSpots() {
    fill(this.spots);
  }

  /**
   * @param {Side} side
   * @param {number} place
   */
  #name(side, place) {
    if (place === OFF) return t(this.#variant.bears_off ? 'board.off' : 'board.captured');
    return place === BAR ? t('board.bar') : String(this.geometry.ownNumber(side, place));
  }
}
