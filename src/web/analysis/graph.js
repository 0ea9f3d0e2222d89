// One side's chance of winning each game, decision by decision, with the errors marked. A tap picks a decision.
/** @import {Decision, Side} from '../types.js' */
import { h, svg } from '../core/dom.js';
import { percent, t } from '../core/i18n.js';

/** The drawing is stretched to its box, so lengths are percentages of that. */
const FULL = 100;
/** A tap this near to a marked decision means that one. */
const SNAP_PX = 14;

/**
 * @param {Decision} decision
 * @param {Side} side
 */
export const chanceOf = (decision, side) =>
  decision.side === side ? decision.win_probability : 1 - decision.win_probability;

export class Graph {
  #cursor = svg('path', { class: 'cursor' });
  #marks = svg('g');
  /** @type {number[]} */
  #marked = [];
  #decisions;
  #side;

  /**
   * @param {Decision[]} decisions
   * @param {{side: Side, name: string}} whose
   * @param {(index: number) => void} picked
   */
  constructor(decisions, { side, name }, picked) {
    this.#decisions = decisions;
    this.#side = side;
    const starts = decisions.flatMap(({ game }, index) => (game === decisions[index - 1]?.game ? [] : index));
    const title = t('analysis.graph', { name });
    const onclick = (/** @type {MouseEvent} */ { clientX }) =>
      picked(this.#nearest(clientX, plot.getBoundingClientRect()));
    /** @type {SVGSVGElement} */
    const plot = svg(
      'svg',
      { viewBox: `0 0 ${FULL} ${FULL}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': title, onclick },
      svg('path', { class: 'even', d: `M0 ${FULL / 2}H${FULL}` }),
      starts.flatMap((start, game) => this.#game(start, starts[game + 1] ?? decisions.length)),
      this.#cursor,
      this.#marks,
    );
    const scale = h(
      'div',
      { class: 'scale', 'aria-hidden': 'true' },
      [1, 0.5, 0].map((share) => h('span', {}, percent(share))),
    );
    this.element = h('figure', { class: 'graph' }, h('figcaption', {}, title), scale, plot);
  }

  /** @param {number[]} indexes Those with a judgement get a dot. */
  mark(indexes) {
    this.#marked = indexes.filter((index) => this.#decisions[index].judgement);
    // A line of no length with round ends stays round however the drawing is stretched.
    const dot = (/** @type {number} */ index) =>
      svg('path', { class: `dot ${this.#decisions[index].judgement}`, d: `M${this.#point(index)}h0.001` });
    this.#marks.replaceChildren(...this.#marked.map(dot));
  }

  /** @param {number} index */
  point(index) {
    this.#cursor.setAttribute('d', `M${this.#x(index)} 0V${FULL}`);
  }

  /** @param {number} index */
  #x(index) {
    return (FULL * (index + 0.5)) / this.#decisions.length;
  }

  /** @param {number} index */
  #point(index) {
    return `${this.#x(index)} ${FULL * (1 - chanceOf(this.#decisions[index], this.#side))}`;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #game(start, end) {
    const points = Array.from({ length: end - start }, (_, offset) => this.#point(start + offset)).join('L');
    return [
      start > 0 && svg('path', { class: 'border', d: `M${this.#x(start - 0.5)} 0V${FULL}` }),
      svg('path', { class: 'area', d: `M${this.#x(start)} ${FULL / 2}L${points}V${FULL / 2}z` }),
      svg('path', { class: 'line', d: `M${points}` }),
    ];
  }

  /**
   * @param {number} clientX
   * @param {DOMRect} box
   */
  #nearest(clientX, { left, width }) {
    const distance = (/** @type {number} */ index) => Math.abs(left + (width * this.#x(index)) / FULL - clientX);
    const near = this.#marked.filter((index) => distance(index) <= SNAP_PX);
    const candidates = near.length ? near : [...this.#decisions.keys()];
    return candidates.reduce((best, index) => (distance(index) < distance(best) ? index : best));
  }
}
