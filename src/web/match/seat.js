// One side's place at the table: who sits there, their rating, their clock and their score.
/** @import {Match, Seat, Side} from '../types.js' */
import { h, refill } from '../core/dom.js';
import { dateTime, dotted, t, word } from '../core/i18n.js';
import { signed } from '../pages/figures.js';
import { readClock } from './clock.js';
import { isPassAndPlay, nameOf, ownSide } from './words.js';

/** @param {Seat} seat */
function ratingOf({ rating, rating_change: change }) {
  if (rating === undefined) return [];
  if (change === undefined) return [Math.round(rating)];
  return [Math.round(rating), h('b', { class: change < 0 ? 'down' : 'up' }, ` ${signed(change, 1)}`)];
}

export class SeatView {
  #person = h('div', { class: 'person' });
  #details = h('span');
  #away = h('span');
  #rating = h('span', { class: 'seat-rating', title: t('seat.rating') });
  #clock = h('span', { class: 'clock', role: 'timer', hidden: true });
  #score = h('span', { class: 'score', title: t('seat.score') });
  #side;

  /** @param {Side} side */
  constructor(side) {
    this.#side = side;
    this.element = h(
      'div',
      { class: 'seat' },
      h('span', { class: `chip ${side}`, role: 'img', 'aria-label': t(`side.${side}`) }),
      h('div', { class: 'sitter' }, this.#person, h('small', {}, this.#away, this.#rating, this.#details)),
      this.#clock,
      this.#score,
    );
  }

  /** @param {Match} match */
  show(match) {
    const side = this.#side;
    const seat = match[side];
    const isNamed = !isPassAndPlay(match);
    const href = isNamed && seat.player_id && `#/stats/${seat.player_id}`;
    refill(
      this.#person,
      h('a', { href }, h('bdi', {}, nameOf(match, side))),
      isNamed && seat.display_name && h('bdi', { class: 'display-name', title: seat.display_name }, seat.display_name),
    );
    refill(this.#rating, isNamed && ratingOf(seat));
    const pips = match.game?.[`${side}_pips`];
    const details = [
      side === ownSide(match) && t('seat.you'),
      word('role', seat.role),
      pips !== undefined && t('seat.pips', { n: pips }),
    ];
    refill(this.#details, dotted(details));
    refill(this.#score, seat.score, match.length > 0 && h('small', {}, `/${match.length}`));
    this.element.classList.toggle('awaited', match.waiting_for === side);
  }

  /**
   * @param {Match} match
   * @param {number} sinceReceived
   */
  showClock(match, sinceReceived) {
    this.#clock.hidden = !match.clock || match.status !== 'playing';
    const { reserve, delay, urgent, awayUntil } = readClock(match, this.#side, sinceReceived);
    refill(this.#clock, delay && h('small', {}, delay), reserve);
    refill(this.#away, awayUntil && t('seat.away', { time: dateTime(awayUntil) }));
    this.#clock.classList.toggle('urgent', urgent);
  }
}
