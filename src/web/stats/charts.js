// The rating chart and the dice chart.
/** @import {DiceStats, RatingChange} from '../types.js' */
import { svg } from '../core/dom.js';
import { date, t } from '../core/i18n.js';

const HEIGHT = 190;
const PLOT = { top: 20, bottom: HEIGHT - 26, left: 44 };

/** Charts are drawn about as wide as they are shown, so that their text keeps its size. */
const chartWidth = () => Math.min(innerWidth - 56, 700);

/**
 * The rating before the first of these matches, and after each.
 * @param {RatingChange[]} newestFirst At least one.
 */
export function ratingChart(newestFirst) {
  const changes = newestFirst.toReversed();
  const ratings = [changes[0].rating - changes[0].change, ...changes.map(({ rating }) => rating)];
  const [least, most, width] = [Math.min(...ratings), Math.max(...ratings), chartWidth()];
  const step = [2, 5, 10, 25, 50, 100].find((size) => (most - least) / size <= 4) ?? 250;
  const [low, high] = [Math.floor(least / step) * step, (Math.floor(most / step) + 1) * step];
  const x = (/** @type {number} */ index) => PLOT.left + (index / changes.length) * (width - PLOT.left - 8);
  const y = (/** @type {number} */ rating) => PLOT.bottom - ((rating - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const line = `M${ratings.map((rating, index) => `${x(index)} ${y(rating)}`).join('L')}`;
  return svg(
    'svg',
    { class: 'chart', viewBox: `0 0 ${width} ${HEIGHT}`, role: 'group', 'aria-label': t('stats.rating') },
    levels.flatMap((level) => [
      svg('path', { class: 'grid', d: `M${PLOT.left} ${y(level)}H${width}` }),
      svg('text', { x: 0, y: y(level) + 4 }, level),
    ]),
    svg('path', { class: 'area', d: `${line}V${PLOT.bottom}H${PLOT.left}z` }),
    svg('path', { class: 'line', d: line }),
    changes.map(({ match_id, at, rating }, index) =>
      svg(
        'a',
        { href: `#/replay/${match_id}`, tabindex: -1 },
        svg(
          'circle',
          { cx: x(index + 1), cy: y(rating), r: changes.length > 40 ? 2 : 4 },
          svg('title', {}, `${date(at)}: ${Math.round(rating)}`),
        ),
      ),
    ),
    svg('text', { x: PLOT.left, y: HEIGHT - 4 }, date(changes[0].at)),
    svg('text', { x: width, y: HEIGHT - 4, 'text-anchor': 'end' }, date(newestFirst[0].at)),
  );
}

/**
 * How often each face came up, against a line at what fair dice would give.
 * @param {DiceStats} dice With at least one roll.
 */
export function diceChart({ faces }) {
  const [most, width] = [Math.max(...faces.map(({ count }) => count)), chartWidth()];
  const y = (/** @type {number} */ count) => PLOT.bottom - (count / most) * (PLOT.bottom - PLOT.top);
  const column = width / faces.length;
  const label = faces.map(({ face, count }) => `${face}: ${count}`).join(', ');
  return svg(
    'svg',
    { class: 'chart', viewBox: `0 0 ${width} ${HEIGHT}`, role: 'img', 'aria-label': label },
    svg('path', { class: 'expected', d: `M0 ${y(faces[0].expected)}H${width}` }),
    faces.flatMap(({ face, count }, index) => {
      const centred = { x: (index + 0.5) * column, 'text-anchor': 'middle' };
      return [
        svg('rect', {
          x: (index + 0.2) * column,
          y: y(count),
          width: 0.6 * column,
          height: PLOT.bottom - y(count),
          rx: 4,
        }),
        svg('text', { ...centred, y: PLOT.top - 8 }, count),
        svg('text', { ...centred, y: HEIGHT - 6, class: 'face' }, face),
      ];
    }),
  );
}
