// The parts of the board that never move: frame, points, corners and the line of travel.
/** @import {Side, Variant} from '../types.js' */
/** @import {Geometry} from './geometry.js' */
import { svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { BAR_WIDTH, FRAME, MARGIN, MIDDLE, OFF, POINTS, POINT_WIDTH, SIDES, WIDTH } from './geometry.js';

/**
 * @param {Geometry} geometry
 * @param {Variant} variant
 */
export function surface(geometry, variant) {
  const half = { y: MARGIN, width: 6 * POINT_WIDTH, height: geometry.height - 2 * MARGIN, rx: 4, class: 'field' };
  const tray = (/** @type {Side} */ side) => {
    const area = geometry.area(side, OFF);
    const label = t(variant.bears_off ? 'board.off' : 'board.captured');
    return svg(
      'g',
      { class: 'tray' },
      svg('rect', { ...area, rx: area.height / 2 }),
      svg('text', { x: area.x + 20, y: area.y + area.height / 2 }, label),
    );
  };
  return svg(
    'g',
    { 'aria-hidden': 'true' },
    svg('rect', { class: 'frame', width: WIDTH, height: geometry.height, rx: 20 }),
    svg('rect', { x: FRAME, ...half }),
    svg('rect', { x: (WIDTH + BAR_WIDTH) / 2, ...half }),
    SIDES.map(tray),
    POINTS.map((point) => triangle(geometry, point, variant.corners.includes(point))),
  );
}

/**
 * @param {Geometry} geometry
 * @param {number} point
 * @param {boolean} isCorner
 */
function triangle(geometry, point, isCorner) {
  const { x, y, way } = geometry.foot(point);
  const [reach, length] = [POINT_WIDTH / 2 - 2, way * geometry.pointLength];
  const shade = geometry.ownNumber(geometry.viewer, point) % 2 ? 'odd' : 'even';
  return svg(
    'g',
    {},
    svg('path', { class: `point ${shade}`, d: `M${x - reach} ${y}h${2 * reach}l${-reach} ${length}z` }),
    isCorner && svg('path', { class: 'corner', d: `M${x} ${y + way * 92 - 17}l12 17-12 17-12-17z` }),
  );
}

/**
 * One side's numbers for the points, and its way round: a closed loop if checkers never bear off.
 * @param {Geometry} geometry
 * @param {Variant} variant
 * @param {Side} side
 */
export function bearings(geometry, variant, side) {
  const stops = geometry.setup[side].route.map((point) => {
    const { x, way } = geometry.foot(point);
    return { x, y: geometry.height / 2 - way * (MIDDLE - 16) };
  });
  const arrows = stops.flatMap(({ x, y }, index) => {
    if (index % 3 !== 1) return [];
    const way = Math.sign(stops[index + 1].x - x);
    return `M${x - way * 6} ${y - 9}l${way * 12} 9l${-way * 12} 9`;
  });
  const line = `M${stops.map(({ x, y }) => `${x} ${y}`).join('L')}${variant.bears_off ? '' : 'z'}`;
  const numbers = POINTS.map((point) => {
    const { x, y, way } = geometry.foot(point);
    const kind = variant.corners.includes(point) ? 'number at-corner' : 'number';
    return svg('text', { class: kind, x, y: y - way * 13 }, geometry.ownNumber(side, point));
  });
  return [svg('path', { class: 'route', d: line }), svg('path', { class: 'arrows', d: arrows.join('') }), ...numbers];
}
