// What a live match and a replay share: the board between two seats, and the acting out of events on it.
/** @import {Board, Match, MatchEvent, Side} from '../types.js' */
/** @import {Die} from '../board/dice.js' */
import { BoardView } from '../board/board.js';
import { SIDES, USUAL_POINT_LENGTH, other, pointLengthFor } from '../board/geometry.js';
import { pause } from '../board/motion.js';
import { post } from '../core/api.js';
import { h, refill } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { variantNamed, variantTitle } from '../core/variants.js';
import { button } from '../core/widgets.js';
import { SeatView } from './seat.js';
import { describe, nameOf, ownSide, termsOf } from './words.js';

/** The height of all that must fit on an upright screen along with the board. match.css packs a short one tighter. */
const besideBoardPx = () => (innerHeight > 700 ? 360 : 236);

const pointLengthToFit = () =>
  innerWidth < 1.2 * innerHeight
    ? pointLengthFor(Math.min(innerWidth, 720), innerHeight - besideBoardPx())
    : USUAL_POINT_LENGTH;

/** Events that the board alone would not make plain, and how long each is announced for. */
const ANNOUNCED_MS = new Map([
  ['passed', 1200],
  ['took', 900],
  ['resignation_declined', 1200],
  ['game_ended', 2000],
]);
const AGAIN_MS = 900;

/**
 * The dice that an event shows. In an opening throw, each side has one.
 * @param {Pick<MatchEvent, 'type' | 'dice' | 'side'>} event
 * @returns {Die[]}
 */
export function diceOf({ type, dice = [], side = 'white' }, spent = false) {
  return dice.map((face, index) => ({ face, spent, side: type === 'opening_rolled' ? SIDES[index] : side }));
}

/**
 * Asks the server why a roll had no play, and notes the answer on the event.
 * @param {Match} match
 * @param {MatchEvent} pass
 * @param {Board} board
 */
export async function explainPass(match, pass, board) {
  if (pass.reason || match.source === 'imported') return;
  const asked = post(
    `/variants/${match.variant}/plays`,
    { board, turn: pass.side, dice: pass.dice },
    { signal: AbortSignal.timeout(2000) },
  );
  pass.reason = (await asked.catch(() => ({}))).reason;
}

export class Table {
  #seats = { white: new SeatView('white'), black: new SeatView('black') };
  #announcement = h('p', { class: 'announcement' });
  #result = h('div', { class: 'announcement result', onclick: () => this.hideResult() });
  #terms = h('p', { class: 'muted' });
  #width = innerWidth;

  /**
   * @param {Match} match
   * @param {{tools: Node, controls: Node, log: Node}} parts
   * @param {AbortSignal} signal
   */
  constructor(match, { tools, controls, log }, signal) {
    const viewer = ownSide(match) ?? (match.status === 'open' ? other(match.creator) : 'white');
    const pointLength = pointLengthToFit();
    this.board = new BoardView(variantNamed(match.variant), { layout: match.layout, viewer, pointLength });
    addEventListener('resize', () => this.#fit(), { signal });
    this.#seats[viewer].element.classList.add('near');
    this.element = h(
      'div',
      { class: 'table' },
      h(
        'div',
        { class: 'heading' },
        h('a', { class: 'way-home', href: '#/', 'aria-label': t('home') }, '‹'),
        h('div', {}, h('h1', {}, variantTitle(match.variant)), this.#terms),
        tools,
      ),
      this.#seats[other(viewer)].element,
      h('div', { class: 'stage' }, this.board.element, this.#announcement, this.#result),
      this.#seats[viewer].element,
      controls,
      log,
    );
  }

  /** A phone's height alone changes with its keyboard and address bar, which must not move the checkers. */
  #fit() {
    if (this.#width !== innerWidth) this.board.fit(pointLengthToFit());
    this.#width = innerWidth;
  }

  /** @param {string} text Shown over the board until it is dismissed. */
  showResult(text) {
    const close = button('×', () => this.hideResult(), { class: 'quiet', 'aria-label': t('result.hide') });
    refill(this.#result, h('p', {}, text), close);
  }

  hideResult() {
    refill(this.#result);
  }

  /** @param {Match} match */
  showSeats(match) {
    const { tournament_id: tournament, round } = match;
    const crawford = match.use_cube && match.game?.crawford && match.status === 'playing';
    refill(
      this.#terms,
      crawford && [h('b', {}, t('terms.crawford')), ' · '],
      tournament && [h('a', { href: `#/tournament/${tournament}` }, t('terms.round', { round })), ' · '],
      termsOf(match),
    );
    for (const side of SIDES) this.#seats[side].show(match);
  }

  /**
   * @param {Match} match
   * @param {number} sinceReceived
   */
  showClocks(match, sinceReceived) {
    for (const side of SIDES) this.#seats[side].showClock(match, sinceReceived);
  }

  /**
   * Acts out one event, on a board that stands as it did just before.
   * @param {Match} match
   * @param {MatchEvent} event
   */
  async act(match, event) {
    const { type, side = 'white', steps = [] } = event;
    const isThrow = type === 'rolled' || type === 'opening_rolled';
    if (event.dice) this.board.showDice(diceOf(event, type === 'passed'), isThrow);
    else if (type === 'game_started' || type === 'doubled') this.board.showDice([]);
    if (event.board) this.board.showTrail(side, []);
    if (isThrow) await pause(type === 'rolled' ? 550 : 1000);
    for (const step of steps) await this.board.checkers.step(side, step);
    if (event.board) this.board.checkers.show(event.board);
    if (type === 'game_started') this.board.showCube(undefined);
    if (type === 'took') this.board.showCube({ value: event.cube_value ?? 1, owner: side });
    const announcedFor = ANNOUNCED_MS.get(type);
    if (announcedFor) await this.#announce(describe(match, event), announcedFor);
  }

  /**
   * @param {Match} match
   * @param {MatchEvent} roll One that a double has earned.
   */
  announceAgain(match, { side = 'white' }) {
    return this.#announce(t('event.again', { name: nameOf(match, side) }), AGAIN_MS);
  }

  /**
   * @param {string} text
   * @param {number} ms
   */
  async #announce(text, ms) {
    this.#announcement.textContent = text;
    await pause(ms);
    this.#announcement.textContent = '';
  }
}
