// The drawn board. It shows what it is told to, and knows no rules.
/** @import {Child} from '../core/dom.js' */
/** @import {Board, Side, Step, Variant} from '../types.js' */
/** @import {Cube, Die} from './dice.js' */
import { refill, svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { setupOf } from '../core/variants.js';
import { Checkers, countOn } from './checkers.js';
import { drawCube, drawDice, tumble } from './dice.js';
import { BAR, Geometry, OFF, RADIUS, SIDES, USUAL_POINT_LENGTH, WIDTH } from './geometry.js';
import { bearings, surface } from './surface.js';

/** @typedef {{place: number, kind: 'source' | 'chosen' | 'target', hits?: boolean, movable?: boolean}} Spot */

export class BoardView {
  dice = svg('g', { class: 'dice' });
  spots = svg('g');
  #surface = svg('g');
  #bearings = svg('g', { 'aria-hidden': 'true' });
  #trail = svg('g', { class: 'trail' });
  #cube = svg('g');
  /** @type {Map<Element, () => Child | Child[]>} How each layer was last drawn, to do it again in other proportions. */
  #drawings = new Map();
  #variant;
  /** @type {Side} Whose numbers the points have, to the eye and the ear alike. */
  #numbering;

  /**
   * @param {Variant} variant
   * @param {{layout?: string, viewer?: Side, pointLength?: number}} options
   */
  constructor(variant, { layout, viewer = 'white', pointLength = USUAL_POINT_LENGTH } = {}) {
    this.#variant = variant;
    this.#numbering = viewer;
    this.geometry = new Geometry(setupOf(variant, layout), viewer, pointLength);
    this.checkers = new Checkers(this.geometry);
    this.element = svg(
      'svg',
      { class: 'board', viewBox: `0 0 ${WIDTH} ${this.geometry.height}`, role: 'group' },
      this.#surface,
      this.#bearings,
      this.#trail,
      this.#cube,
      this.checkers.element,
      this.spots,
      this.dice,
    );
    this.#draw(this.#surface, () => surface(this.geometry, variant));
    this.numberFor(viewer);
    this.checkers.show(this.geometry.setup.board);
    this.describe();
  }

  /**
   * @param {Element} layer
   * @param {() => Child | Child[]} drawing
   */
  #draw(layer, drawing) {
    this.#drawings.set(layer, drawing);
    refill(layer, drawing());
  }

  /** @param {number} pointLength */
  fit(pointLength) {
    this.geometry.pointLength = pointLength;
    this.element.setAttribute('viewBox', `0 0 ${WIDTH} ${this.geometry.height}`);
    this.checkers.rearrange();
    for (const [layer, drawing] of this.#drawings) refill(layer, drawing());
  }

  /** @param {Side} side Whose numbers and direction to show. */
  numberFor(side) {
    this.#numbering = side;
    this.#draw(this.#bearings, () => bearings(this.geometry, this.#variant, side));
  }

  /** Puts the position into words, for a screen reader, and returns them. */
  describe() {
    const { route } = this.geometry.setup[this.#numbering];
    const sides = SIDES.map((side) => {
      const held = [BAR, ...route, OFF].filter((place) => this.checkers.count(side, place));
      const piles = held.map((place) => `${this.nameOf(place)} × ${this.checkers.count(side, place)}`);
      return `${t(`side.${side}`)}: ${piles.join(', ')}`;
    });
    this.element.setAttribute('aria-label', sides.join('. '));
    return sides.join('. ');
  }

  /** @param {Die[]} dice */
  showDice(dice, thrown = false) {
    this.#draw(this.dice, () => drawDice(this.geometry, dice));
    if (thrown) tumble(this.dice);
  }

  /** @param {Cube} [cube] */
  showCube(cube) {
    this.#draw(this.#cube, () => cube && drawCube(this.geometry, cube));
  }

  /**
   * Marks where the checkers of a play that is already on the board came from.
   * @param {Side} side
   * @param {Step[]} steps
   */
  showTrail(side, steps) {
    this.#draw(this.#trail, () =>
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
    this.#draw(this.spots, () =>
      spots.map(({ place, kind, hits, movable }) => {
        const count = countOn(board, side, place) + Number(kind === 'target');
        const { x, y, scale } = this.geometry.checker(side, place, count - 1, count);
        const label = t(hits ? 'spot.hit' : `spot.${kind}`, { place: this.nameOf(place) });
        const look = ['spot', kind, hits && 'hits', movable && 'movable'].filter(Boolean).join(' ');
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
    this.#draw(this.spots, () => []);
  }

  /**
   * @param {number} place
   * @param {Side} [side] Whose number to give. By default that on the board.
   */
  nameOf(place, side = this.#numbering) {
    if (place === OFF) return t(this.#variant.bears_off ? 'board.off' : 'board.captured');
    return place === BAR ? t('board.bar') : String(this.geometry.ownNumber(side, place));
  }
}
