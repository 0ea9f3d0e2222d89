// A list that grows a page at a time, and is as long again when the player comes back to it.
/** @import {List} from '../types.js' */
import { Problem } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { place } from '../core/place.js';
import { button } from '../core/widgets.js';

const PAGE = 20;
const LARGEST_PAGE = 200;

/**
 * @template T
 * @typedef {(cursor: string | undefined, limit: number) => Promise<List<T>> | List<T>} Source
 */

/**
 * Pages through a list that is already at hand.
 * @template T
 * @param {T[]} items
 * @returns {Source<T>}
 */
export const pagesOf = (items) => (cursor, limit) => {
  const [start, end] = [Number(cursor ?? 0), Number(cursor ?? 0) + limit];
  return { items: items.slice(start, end), next_cursor: end < items.length ? String(end) : undefined };
};

/** @template T */
export class PagedList {
  #rows = h('ul', { class: 'rows' });
  #end = h('div', { class: 'stack list-end' });
  element = h('div', { class: 'stack' }, this.#rows, this.#end);
  #more = button(t('history.more'), () => this.#load(this.#cursor, this.#terms.page), { 'data-repeat': true });
  #place = place();
  /** @type {Source<T> | undefined} */
  #source;
  /** @type {string | undefined} */
  #cursor;
  /** How many rows the player has asked to see. */
  #wanted = 0;
  /** Only the latest load may draw, so two searches are never mixed. */
  #loads = 0;
  #terms;

  /** @param {{name: string, row: (item: T) => Node, empty?: string | Node, page?: number}} terms `name` is unique on its page. */
  constructor(terms) {
    this.#terms = { page: PAGE, ...terms };
  }

  get length() {
    return this.#rows.children.length;
  }

  /**
   * Shows a search from its start, in place of any other.
   * @param {Source<T>} source
   */
  show(source) {
    const { name, page } = this.#terms;
    const earlierLength = this.#source ? undefined : this.#place.get(name);
    this.#source = source;
    this.#rows.setAttribute('aria-busy', 'true');
    fill(this.#end);
    return this.#load(undefined, earlierLength ?? page);
  }

  /** Reads again as many rows as are shown. */
  refresh() {
    return this.#load(undefined, this.#wanted);
  }

  /**
   * @param {string | undefined} cursor
   * @param {number} count
   * @returns {Promise<void>}
   */
  async #load(cursor, count) {
    const load = ++this.#loads;
    this.#wanted = count + (cursor ? this.length : 0);
    this.#place.set(this.#terms.name, this.#wanted);
    try {
      const found = await this.#read(cursor, count);
      if (load === this.#loads) this.#draw(found, Boolean(cursor));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (load === this.#loads) this.#drawFailure(error, () => this.#load(cursor, count));
    }
    if (load === this.#loads) this.#rows.removeAttribute('aria-busy');
  }

  /**
   * @param {string | undefined} cursor
   * @param {number} count
   */
  async #read(cursor, count) {
    const source = this.#source ?? pagesOf([]);
    /** @type {T[]} */
    const items = [];
    do {
      const page = await source(cursor, Math.min(count - items.length, LARGEST_PAGE));
      items.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor && items.length < count);
    return { items, next_cursor: cursor };
  }

  /**
   * @param {List<T>} found
   * @param {boolean} continues
   */
  #draw({ items, next_cursor }, continues) {
    const { row, empty } = this.#terms;
    const rows = items.map((item) => row(item));
    // Drawing the same rows again would only take the focus away.
    const isSame =
      rows.length === this.length && rows.every((each, index) => each.isEqualNode(this.#rows.children[index]));
    if (continues) this.#rows.append(...rows);
    else if (!isSame) fill(this.#rows, rows);
    this.#cursor = next_cursor;
    if (!next_cursor) fill(this.#end, !this.length && empty && h('p', { class: 'empty' }, empty));
    else if (!this.#end.contains(this.#more)) fill(this.#end, this.#more);
  }

  /**
   * @param {Problem} problem
   * @param {() => unknown} retry
   */
  #drawFailure({ message }, retry) {
    const areOfAnotherSearch = this.#rows.hasAttribute('aria-busy');
    if (areOfAnotherSearch) fill(this.#rows);
    fill(this.#end, h('p', { class: 'refusal', role: 'alert' }, message), button(t('retry'), retry));
  }
}
