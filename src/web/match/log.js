// The list of what has happened in a match.
/** @import {Match, MatchEvent} from '../types.js' */
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { describe, nameOf } from './words.js';

/**
 * @param {Match} match
 * @param {MatchEvent} event
 */
export function logLine(match, event) {
  const { side, dice, type } = event;
  return [
    side && dice && h('span', { class: `chip ${side}`, role: 'img', 'aria-label': nameOf(match, side) }),
    dice && h('b', {}, dice.join('-')),
    h('span', { class: type === 'moved' ? 'notation' : 'muted' }, describe(match, event)),
  ];
}

const MOST_LINES = 200;

/** Newest first. Events may come in any order, and more than once. */
export class Log {
  element = h('ol', { class: 'log', tabindex: 0, 'aria-label': t('log') });
  /** @type {Set<number>} */
  #seen = new Set();

  /**
   * @param {Match} match
   * @param {MatchEvent} event
   */
  add(match, event) {
    if (this.#seen.has(event.seq) || !describe(match, event)) return;
    this.#seen.add(event.seq);
    const older = [...this.element.querySelectorAll('li')].find((line) => line.value < event.seq);
    this.element.insertBefore(h('li', { value: event.seq }, logLine(match, event)), older ?? null);
    this.element.children[MOST_LINES]?.remove();
  }
}
