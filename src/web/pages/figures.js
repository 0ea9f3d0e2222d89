// Numbers with decimals in the player's language, tiles of labelled figures, and bars.
import { h } from '../core/dom.js';
import { locale } from '../core/i18n.js';

/**
 * @param {number} value
 * @param {number} digits
 * @param {Intl.NumberFormatOptions} [options]
 */
export const decimal = (value, digits, options) =>
  value
    .toLocaleString(locale(), { minimumFractionDigits: digits, maximumFractionDigits: digits, ...options })
    .replace('-', '−');

/** @type {(value: number, digits: number) => string} */
export const signed = (value, digits) => decimal(value, digits, { signDisplay: 'exceptZero' });

/** @param {[label: string, value: string | number][]} figures */
export const figureList = (figures) =>
  h(
    'dl',
    { class: 'figures' },
    figures.map(([label, value]) => h('div', {}, h('dt', {}, label), h('dd', {}, value))),
  );

/** @param {number} share From 0 to 1. */
export function bar(share) {
  const filled = h('span');
  filled.style.width = `${100 * share}%`;
  return h('div', { class: 'bar' }, filled);
}
