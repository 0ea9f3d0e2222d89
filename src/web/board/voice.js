// The board by ear, for a screen reader.
/** @import {Side, Step} from '../types.js' */
/** @import {BoardView} from './board.js' */
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';

const MOST_KEPT = 30;
/** A reader says nothing of a region that is not yet on the page, and would cut short one sentence with the next. */
const GATHER_MS = 150;

/** A region whose additions are read out, and which nobody sees. */
export class Voice {
  element = h('div', { class: 'spoken', role: 'log' });
  /** @type {string[]} */
  #unsaid = [];

  /** @param {(string | false | undefined)[]} sentences */
  say(...sentences) {
    const said = sentences.flatMap((sentence) => (sentence ? `${sentence}.` : []));
    if (said.length && !this.#unsaid.length) setTimeout(() => this.#speak(), GATHER_MS);
    this.#unsaid.push(...said);
  }

  #speak() {
    this.element.append(h('p', {}, this.#unsaid.splice(0).join(' ')));
    if (this.element.children.length > MOST_KEPT) this.element.firstChild?.remove();
  }
}

/**
 * @param {BoardView} board
 * @param {Step[]} steps
 * @param {Side} [numbering] By default that on the board.
 */
export function stepsInWords(board, steps, numbering) {
  const name = (/** @type {number} */ place) => board.nameOf(place, numbering);
  const inWords = (/** @type {Step} */ { from, to, hit, displaced_to }) => [
    t(hit ? 'spoken.hit' : 'spoken.step', { from: name(from), to: name(to) }),
    ...(displaced_to ? [t('spoken.displaced', { to: name(displaced_to) })] : []),
  ];
  return steps.flatMap(inWords).join('; ');
}

/** @param {number[]} dice */
export const diceInWords = (dice) => t('spoken.dice', { dice: dice.join(', ') });
