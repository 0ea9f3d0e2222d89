// Words, numbers and times in the player's language.
import { en, ru } from '../text/index.js';
import { saved } from './storage.js';

/** @typedef {keyof typeof en} Key */

export const LANGUAGES = { en: 'English', ru: 'Русский' };

/** @returns {'en' | 'ru'} */
export const language = () => ((saved.language ?? navigator.language).startsWith('ru') ? 'ru' : 'en');

const BROWSERS_LOCALE = new Intl.DateTimeFormat().resolvedOptions().locale;

/** For dates and numbers: the language as the player's region writes it, if the browser is set to that language. */
export const locale = () => (BROWSERS_LOCALE.split('-')[0] === language() ? BROWSERS_LOCALE : language());

/**
 * A text with its `{name}`s filled in. `{n|point|points}` picks the form that suits the number `n`.
 * @param {Key} key
 * @param {Record<string, string | number | undefined>} values
 */
export function t(key, values = {}) {
  return { en, ru }[language()][key].replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name, choices) => {
    if (!choices) return String(values[name] ?? '');
    const forms = choices.split('|');
    const category = new Intl.PluralRules(language()).select(Number(values[name]));
    return forms[['one', 'few'].indexOf(category)] ?? forms.at(-1);
  });
}

/**
 * @param {string} key
 * @returns {key is Key}
 */
export const isKey = (key) => key in en;

/**
 * The text for a value of one of the API's growing sets, or '' for a value that this board has not met.
 * @param {string} set
 * @param {string | number | undefined} value
 * @param {Record<string, string | number | undefined>} [values]
 */
export function word(set, value, values) {
  const key = `${set}.${value}`;
  return isKey(key) ? t(key, values) : '';
}

/**
 * Short facts in a row, without the absent ones. A line may break after a dot, but not before one.
 * @param {unknown[]} facts
 */
export const dotted = (facts) => facts.filter(Boolean).join('\u00a0· ');

/** @param {string} text To be kept on one line. */
export const unbroken = (text) => text.replaceAll(' ', '\u00a0');

/** @param {string} time */
export const dateTime = (time) =>
  new Date(time).toLocaleString(locale(), { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

/**
 * @param {string} time
 * @param {string} [timeZone] By default the player's own.
 */
export const date = (time, timeZone) => new Date(time).toLocaleDateString(locale(), { dateStyle: 'medium', timeZone });

/** @param {number} share */
export const percent = (share, digits = 0) =>
  share.toLocaleString(locale(), { style: 'percent', minimumFractionDigits: digits });

/**
 * A length of time in its largest whole unit.
 * @param {number} seconds
 */
export function span(seconds) {
  const units = /** @type {const} */ ([
    ['day', 86400],
    ['hour', 3600],
    ['minute', 60],
  ]);
  const [unit, size] = units.find(([, length]) => seconds >= length) ?? ['second', 1];
  return Math.floor(seconds / size).toLocaleString(locale(), { style: 'unit', unit });
}
