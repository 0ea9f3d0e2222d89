// Where things lie on the drawn board, in the SVG's units. The viewer's home is always in the bottom row.
/** @import {Setup, Side} from '../types.js' */

export const BAR = 25;
export const OFF = 0;
export const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);
/** @type {Side[]} */
export const SIDES = ['white', 'black'];
/** @type {(side: Side) => Side} */
export const other = (side) => (side === 'white' ? 'black' : 'white');

export const POINT_WIDTH = 60;
export const BAR_WIDTH = 52;
export const FRAME = 12;
export const TRAY = 46;
/** From the board's edge to the foot of the points: the tray, and then the numbers. */
export const MARGIN = TRAY + 28;
export const WIDTH = 12 * POINT_WIDTH + BAR_WIDTH + 2 * FRAME;
export const RADIUS = 28;
/** Half the height of the strip between the rows, where the dice land. */
export const MIDDLE = 62;
/** The length of points on a screen that is wider than it is tall. */
export const USUAL_POINT_LENGTH = 240;
const OVERHANG = 40;

/**
 * The length of points that comes nearest to giving the board these proportions.
 * @param {number} width
 * @param {number} height
 */
export const pointLengthFor = (width, height) =>
  Math.round(Math.max(200, Math.min(320, (WIDTH * height) / width / 2 - MARGIN - MIDDLE)));

export class Geometry {
  /**
   * @param {Setup} setup
   * @param {Side} viewer
   * @param {number} pointLength
   */
  constructor(setup, viewer, pointLength) {
    this.setup = setup;
    this.viewer = viewer;
    this.pointLength = pointLength;
  }

  get height() {
    return 2 * (MARGIN + this.pointLength + MIDDLE);
  }

  /**
   * A point's number as a side counts it.
   * @param {Side} side
   * @param {number} point
   */
  ownNumber(side, point) {
    return 24 - this.setup[side].route.indexOf(point);
  }

  /**
   * The middle of a point's foot, and which way the point runs from there: 1 is down the screen.
   * @param {number} point
   */
  foot(point) {
    const turned = this.ownNumber(this.viewer, this.setup[this.viewer].home[0]) > 12;
    const slot = (this.ownNumber(this.viewer, point) - 1 + (turned ? 12 : 0)) % 24;
    const column = slot < 12 ? 11 - slot : slot - 12;
    const x = FRAME + (column + 0.5) * POINT_WIDTH + (column < 6 ? 0 : BAR_WIDTH);
    return slot < 12 ? { x, y: this.height - MARGIN, way: -1 } : { x, y: MARGIN, way: 1 };
  }

  /**
   * The centre of one checker in a pile. A tall pile is squeezed to fit.
   * @param {Side} side
   * @param {number} place A point, `BAR` or `OFF`.
   * @param {number} index
   * @param {number} count
   */
  checker(side, place, index, count) {
    /** @type {(room: number) => number} */
    const along = (room) => index * Math.min(2 * RADIUS, (room - 2 * RADIUS) / Math.max(count - 1, 1));
    const near = side === this.viewer;
    if (place === OFF) {
      return { x: WIDTH - FRAME - 24 - index * 36, y: near ? this.height - TRAY / 2 - 3 : TRAY / 2 + 3, scale: 0.58 };
    }
    if (place === BAR) {
      return { x: WIDTH / 2, y: this.height / 2 + (near ? 1 : -1) * (MIDDLE + along(170)), scale: 0.92 };
    }
    const { x, y, way } = this.foot(place);
    return { x, y: y + way * (RADIUS + 1 + along(this.pointLength + 10)), scale: 1 };
  }

  /**
   * The rectangle that answers to a tap.
   * @param {Side} side
   * @param {number} place
   */
  area(side, place) {
    const near = side === this.viewer;
    if (place === OFF) {
      return { x: FRAME, y: near ? this.height - TRAY - 1 : 5, width: WIDTH - 2 * FRAME, height: TRAY - 4 };
    }
    const height = this.pointLength + 16;
    if (place === BAR) {
      const y = near ? this.height / 2 + 30 : this.height / 2 - 30 - height;
      return { x: (WIDTH - BAR_WIDTH) / 2, y, width: BAR_WIDTH, height };
    }
    const { x, y, way } = this.foot(place);
    return { x: x - POINT_WIDTH / 2, y: way > 0 ? y : y - height, width: POINT_WIDTH, height };
  }

  /**
   * A tray is too thin for a thumb, so taps count from the foot of the points to beyond the board's edge.
   * @param {Side} side
   */
  trayReach(side) {
    const y = side === this.viewer ? this.height - MARGIN : -OVERHANG;
    return { x: 0, y, width: WIDTH, height: MARGIN + OVERHANG };
  }
}
