// Numbers with decimals in the player's language, and tiles of labelled figures.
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
