// A tournament's pairings, a column to a round. A knockout's columns are joined into a bracket. As many are shown as
// fit, which on a phone is one, and arrows lead to the others.
/** @import {Pairing, Side, Tournament, TournamentCommand} from '../types.js' */
import { SIDES } from '../board/geometry.js';
import { fill, h } from '../core/dom.js';
import { t, word } from '../core/i18n.js';
import { me } from '../core/session.js';
import { button, card } from '../core/widgets.js';
import { askForResult, mayReport } from './result.js';
import { isIn, isKnockout, isMember, nameIn, roundCount, roundName } from './words.js';

const COLUMN_PX = 250;
const MOST_COLUMNS = 4;

const roomForColumns = () => Math.max(1, Math.min(Math.floor(innerWidth / COLUMN_PX), MOST_COLUMNS));

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {Side} side
 */
function line(tournament, pairing, side) {
  const id = pairing[`${side}_id`];
  if (!id) return h('p', { class: 'muted' }, pairing.outcome ? '—' : t('pairing.unknown'));
  const hasWon = id === pairing.winner_id;
  return h(
    'p',
    { class: hasWon ? 'winner' : pairing.outcome && 'muted' },
    h('bdi', {}, nameIn(tournament, id)),
    hasWon && h('span', { class: 'tick', role: 'img', 'aria-label': t('pairing.won') }, '✓'),
    h('b', {}, pairing[`${side}_score`]),
  );
}

/**
 * A private tournament's matches are for its members, and not for everyone who has its link.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function matchLink(tournament, pairing) {
  if (!pairing.match_id || (tournament.visibility !== 'public' && !isMember(tournament))) return undefined;
  if (pairing.outcome) return h('a', { href: `#/replay/${pairing.match_id}` }, t('replay'));
  return h('a', { href: `#/match/${pairing.match_id}` }, t(isIn(pairing, me()?.id) ? 'pairing.play' : 'pairing.watch'));
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {TournamentCommand} command
 */
function pairingBox(tournament, pairing, command) {
  const report = () => askForResult(tournament, pairing, command);
  const note = !tournament.over_the_board || pairing.outcome !== 'reported' ? word('pairing.by', pairing.outcome) : '';
  return h(
    'div',
    { class: isIn(pairing, me()?.id) ? 'pairing own' : 'pairing' },
    SIDES.map((side) => line(tournament, pairing, side)),
    h(
      'div',
      { class: 'links' },
      note && h('small', {}, note),
      matchLink(tournament, pairing),
      mayReport(tournament, pairing) &&
        button(t(pairing.outcome ? 'result.correct' : 'result.report'), report, { class: 'quiet' }),
    ),
  );
}

export class Rounds {
  #columns = h('div', { class: 'rounds' });
  #earlier = button('‹', () => this.#step(-1), { 'aria-label': t('round.earlier'), 'data-repeat': true });
  #later = button('›', () => this.#step(1), { 'aria-label': t('round.later'), 'data-repeat': true });
  #arrows = h('div', { class: 'arrows' }, this.#earlier, this.#later);
  /** @type {Tournament | undefined} */
  #tournament;
  /** @type {number | undefined} The first round shown. No news moves it but the draw of a Swiss's next round. */
  #first;
  #room = 0;
  #command;
  element = card(t('rounds'), this.#arrows, this.#columns);

  /**
   * @param {TournamentCommand} command
   * @param {AbortSignal} signal
   */
  constructor(command, signal) {
    this.#command = command;
    this.element.classList.add('draw');
    addEventListener('resize', () => this.#room !== roomForColumns() && this.#draw(), { signal });
  }

  /** @param {Tournament} tournament */
  show(tournament) {
    const present = tournament.pairings.find(({ outcome }) => !outcome) ?? tournament.pairings.at(-1);
    const isNewlyDrawn = this.#tournament && roundCount(tournament) > roundCount(this.#tournament);
    this.#first =
      isNewlyDrawn && tournament.format === 'swiss' ? roundCount(tournament) : (this.#first ?? present?.round);
    this.#tournament = tournament;
    this.#draw();
  }

  /** @param {number} rounds */
  #step(rounds) {
    this.#first = (this.#first ?? 1) + rounds;
    this.#draw();
  }

  #draw() {
    const tournament = this.#tournament;
    if (!tournament || !this.#first) return;
    const total = roundCount(tournament);
    this.#room = roomForColumns();
    const shown = Math.min(this.#room, total);
    const first = Math.min(this.#first, total - shown + 1);
    this.#first = first;
    this.#arrows.hidden = shown === total;
    this.#earlier.disabled = first === 1;
    this.#later.disabled = first + shown > total;
    this.#columns.classList.toggle('bracket', isKnockout(tournament) && shown > 1);
    const columns = Array.from({ length: shown }, (_, index) => this.#column(tournament, first + index));
    fill(this.#columns, columns);
  }

  /**
   * @param {Tournament} tournament
   * @param {number} round
   */
  #column(tournament, round) {
    const boxes = tournament.pairings
      .filter((pairing) => pairing.round === round)
      .map((pairing) => h('li', {}, pairingBox(tournament, pairing, this.#command)));
    return h('section', {}, h('h3', {}, roundName(tournament, round)), h('ol', {}, boxes));
  }
}
