// A finished analysis: the summary, the graph, and a walk from one error to the next.
/** @import {Analysis, Decision, MatchRecord, Side, Visit} from '../types.js' */
import { SIDES, other } from '../board/geometry.js';
import { fill, h } from '../core/dom.js';
import { dotted, t, word } from '../core/i18n.js';
import { replaceAddress } from '../core/place.js';
import { variantTitle } from '../core/variants.js';
import { button, select, valuesOf } from '../core/widgets.js';
import { framesOf, matchOf } from '../match/frames.js';
import { markLine, onArrowKeys } from '../match/stepping.js';
import { nameOf, ownSide } from '../match/words.js';
import { DecisionView } from './decision-view.js';
import { Graph } from './graph.js';
import { explainFigures, summary } from './summary.js';
import { choiceName, decisionAddress, lossOf, subjectOf } from './words.js';

/**
 * Which decisions the walk stops at, from the fewest to the most.
 * @type {Record<string, (decision: Decision) => boolean>}
 */
const LEVELS = {
  blunders: ({ judgement }) => judgement === 'blunder',
  mistakes: ({ judgement }) => judgement === 'blunder' || judgement === 'mistake',
  inaccuracies: ({ judgement }) => Boolean(judgement),
  all: () => true,
};

export class Review {
  #index = 0;
  /** On a phone the first verdict begins below the fold, and the first step must not pass it by. */
  #wasRevealed = false;
  /**
   * The indexes of the decisions that the filters let through.
   * @type {number[]}
   */
  #stops = [];
  #previous = button(`‹ ${t('analysis.previous')}`, () => this.#step(-1), { 'data-repeat': true });
  #next = button(`${t('analysis.next')} ›`, () => this.#step(1), { class: 'primary', 'data-repeat': true });
  #count = h('span', { class: 'muted' });
  #list = h('ol', { class: 'log moves stops', tabindex: 0, 'aria-label': t('analysis.stops') });
  #replay = h('a', { class: 'button' }, t('replay'));
  #decisions;
  #match;
  #view;
  #graph;
  #filters;

  /**
   * @param {MatchRecord} record
   * @param {Analysis} analysis With at least one decision.
   * @param {Visit} visit Its query may name the decision to begin at, and the filters.
   */
  constructor(record, analysis, { query, signal }) {
    const match = matchOf(record);
    const side = ownSide(match) ?? 'white';
    const asked = analysis.decisions.findIndex((decision) => decision.seq === Number(query.get('at')));
    this.#match = match;
    this.#decisions = analysis.decisions;
    this.#view = new DecisionView(match, framesOf(record), side, signal);
    this.#graph = new Graph(this.#decisions, { side, name: nameOf(match, side) }, (index) => this.#visit(index));
    this.#filters = this.#filterForm(asked, query);
    this.element = h(
      'div',
      { class: 'analysis' },
      this.#heading(side),
      summary(match, analysis),
      this.#graph.element,
      h('div', { class: 'position' }, this.#view.board.element),
      this.#view.verdict,
      this.#view.tools,
      h('div', { class: 'stepper' }, this.#previous, this.#count, this.#next),
      this.#filters,
      this.#list,
    );
    this.#filter();
    this.#show(asked < 0 ? (this.#stops[0] ?? 0) : asked);
    if (asked >= 0) requestAnimationFrame(() => this.#reveal());
    onArrowKeys((way) => this.#step(way), signal);
  }

  /** @param {Side} side Whose score comes first. */
  #heading(side) {
    const match = this.#match;
    const score = `${match[side].score}–${match[other(side)].score}`;
    const help = button('?', explainFigures, { 'aria-label': t('analysis.help') });
    return h(
      'div',
      { class: 'heading' },
      h(
        'div',
        {},
        h('h1', {}, t('analysis')),
        h('p', { class: 'muted' }, dotted([variantTitle(match.variant), score, match.voided && t('terms.voided')])),
      ),
      h('div', { class: 'tools' }, this.#replay, help),
    );
  }

  /**
   * @param {number} asked The index of a decision that must be among the stops, or -1.
   * @param {URLSearchParams} query
   */
  #filterForm(asked, query) {
    const candidates = asked < 0 ? this.#decisions : [this.#decisions[asked]];
    const level = ['mistakes', 'inaccuracies'].find((name) => candidates.some(LEVELS[name])) ?? 'all';
    const onchange = () => {
      this.#filter();
      this.#visit(this.#stops.find((stop) => stop >= this.#index) ?? this.#stops.at(-1) ?? this.#index);
    };
    /** @type {[string, string][]} */
    const sides = SIDES.map((side) => [side, nameOf(this.#match, side)]);
    return h(
      'form',
      { class: 'filters', onchange },
      select(
        t('analysis.level'),
        'level',
        Object.keys(LEVELS).map((name) => [name, word('analysis.level', name)]),
        query.get('level') ?? level,
      ),
      select(t('analysis.side'), 'side', [['', t('analysis.both')], ...sides], query.get('side')),
    );
  }

  #filter() {
    const { level, side } = valuesOf(this.#filters);
    const fits = (/** @type {Decision} */ decision) => LEVELS[level](decision) && (!side || decision.side === side);
    this.#stops = [...this.#decisions.keys()].filter((index) => fits(this.#decisions[index]));
    this.#graph.mark(this.#stops);
    this.#list.replaceChildren();
    for (const index of this.#stops) this.#list.append(this.#row(index));
    if (!this.#stops.length) fill(this.#list, h('li', { class: 'muted' }, t('analysis.clean')));
  }

  /** @param {number} index */
  #row(index) {
    const decision = this.#decisions[index];
    return h(
      'li',
      { onclick: () => this.#visit(index) },
      h('span', { class: `chip ${decision.side}`, role: 'img', 'aria-label': nameOf(this.#match, decision.side) }),
      h('b', {}, subjectOf(decision)),
      h('span', { class: decision.dice && decision.played && 'notation' }, choiceName(decision.played)),
      Boolean(decision.loss) && h('b', { class: `loss ${decision.judgement ?? ''}` }, lossOf(decision)),
    );
  }

  /** @param {number} way 1 or -1. */
  #neighbour(way) {
    return way > 0
      ? this.#stops.find((stop) => stop > this.#index)
      : this.#stops.findLast((stop) => stop < this.#index);
  }

  /** @param {number} way 1 or -1. */
  #step(way) {
    const isUnseen = !this.#wasRevealed && this.#view.verdict.getBoundingClientRect().top > innerHeight;
    const index = isUnseen ? this.#index : this.#neighbour(way);
    if (index !== undefined) this.#visit(index);
  }

  /** @param {number} index */
  #visit(index) {
    this.#show(index);
    this.#reveal();
    replaceAddress(decisionAddress(this.#match.id, this.#decisions[index], valuesOf(this.#filters)));
  }

  /** On a phone the summary gives way, so that the board and the verdict are seen together. */
  #reveal() {
    this.#wasRevealed = true;
    this.#view.tools.scrollIntoView({ block: 'nearest' });
    this.#view.board.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {number} index */
  #show(index) {
    const [decision, stop] = [this.#decisions[index], this.#stops.indexOf(index)];
    this.#index = index;
    this.#view.show(decision);
    this.#graph.point(index);
    this.#previous.disabled = this.#neighbour(-1) === undefined;
    this.#next.disabled = this.#neighbour(1) === undefined;
    this.#count.textContent = `${stop < 0 ? '–' : stop + 1} / ${this.#stops.length}`;
    this.#replay.href = `#/replay/${this.#match.id}?at=${decision.seq}`;
    markLine(this.#list, stop);
  }
}
