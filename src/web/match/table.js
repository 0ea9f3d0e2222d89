// What a live match and a replay share: the board between two seats, and the acting out of events on it.
/** @import {Board, Match, MatchEvent, Side} from '../types.js' */
/** @import {Die} from '../board/dice.js' */
import { BoardView } from '../board/board.js';
import { SIDES, other, pointLengthFor } from '../board/geometry.js';
import { pause } from '../board/motion.js';
import { post } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { dateTime, t, word } from '../core/i18n.js';
import { variantNamed, variantTitle } from '../core/variants.js';
import { readClock } from './clock.js';
import { describe, isPassAndPlay, nameOf, ownSide, termsOf } from './words.js';

/** What must fit on an upright screen along with the board. */
const SEATS_AND_CONTROLS_PX = 360;

/** Events that the board alone would not make plain, and how long each is announced for. */
const ANNOUNCED_MS = new Map([
  ['passed', 1200],
  ['took', 900],
  ['resignation_declined', 1200],
  ['game_ended', 2000],
]);

/**
 * The dice that an event shows. In an opening throw, each side has one.
 * @param {MatchEvent} event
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
  #seats = { white: h('div', { class: 'seat' }), black: h('div', { class: 'seat' }) };
  #clocks = {
    white: h('span', { class: 'clock', role: 'timer' }),
    black: h('span', { class: 'clock', role: 'timer' }),
  };
  #announcement = h('p', { class: 'announcement' });
  #terms = h('p', { class: 'muted' });

  /**
   * @param {Match} match
   * @param {{tools: Node, controls: Node, log: Node}} parts
   */
  constructor(match, { tools, controls, log }) {
    const viewer = ownSide(match) ?? (match.status === 'open' ? other(match.creator) : 'white');
    const isUpright = innerWidth < 1.2 * innerHeight;
    const pointLength = isUpright
      ? pointLengthFor(Math.min(innerWidth, 720), innerHeight - SEATS_AND_CONTROLS_PX)
      : undefined;
    this.board = new BoardView(variantNamed(match.variant), { layout: match.layout, viewer, pointLength });
    this.#seats[viewer].classList.add('near');
    this.element = h(
      'div',
      { class: 'table' },
      h('div', { class: 'heading' }, h('div', {}, h('h1', {}, variantTitle(match.variant)), this.#terms), tools),
      this.#seats[other(viewer)],
      h('div', { class: 'stage' }, this.board.element, this.#announcement),
      this.#seats[viewer],
      controls,
      log,
    );
  }

  /** @param {string} text Shown over the board until the next announcement. */
  announce(text) {
    this.#announcement.textContent = text;
  }

  /** @param {Match} match */
  showSeats(match) {
    const crawford = match.use_cube && match.game?.crawford && match.status === 'playing';
    this.#terms.textContent = termsOf(match) + (crawford ? ` · ${t('terms.crawford')}` : '');
    for (const side of SIDES) {
      const { player_id, role, score, paused_until } = match[side];
      const pips = match.game?.[`${side}_pips`];
      const details = [
        side === ownSide(match) && t('seat.you'),
        word('role', role),
        pips !== undefined && t('seat.pips', { n: pips }),
        paused_until && t('seat.away', { time: dateTime(paused_until) }),
      ];
      const href = player_id && !isPassAndPlay(match) ? `#/stats/${player_id}` : undefined;
      this.#seats[side].classList.toggle('awaited', match.waiting_for === side);
      fill(
        this.#seats[side],
        h('span', { class: `chip ${side}`, role: 'img', 'aria-label': t(`side.${side}`) }),
        h(
          'div',
          { class: 'who' },
          h('a', { href }, h('bdi', {}, nameOf(match, side))),
          h('small', {}, details.filter(Boolean).join(' · ')),
        ),
        match.clock && match.status === 'playing' && this.#clocks[side],
        h(
          'span',
          { class: 'score', title: t('seat.score') },
          score,
          match.length > 0 && h('small', {}, `/${match.length}`),
        ),
      );
    }
  }

  /**
   * @param {Match} match
   * @param {number} sinceReceived
   */
  showClocks(match, sinceReceived) {
    for (const side of SIDES) {
      const { reserve, delay, urgent } = readClock(match, side, sinceReceived);
      fill(this.#clocks[side], delay && h('small', {}, delay), reserve);
      this.#clocks[side].classList.toggle('urgent', urgent);
    }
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
    if (!announcedFor) return;
    this.announce(describe(match, event));
    await pause(announcedFor);
    this.announce('');
  }
}
