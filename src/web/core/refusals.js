// Words for the server's refusals. Its own `detail` is in English, so a text is chosen by what a program may rely on:
// the problem's `code` and `field`, and the route that was asked.
/** @import {Api} from '../types.js' */
import { isKey, language, t } from './i18n.js';

/** @typedef {Partial<Api['Problem']>} Refusal */

/** The parts of a path that name a thing, and so say nothing of which route it is. */
const IDS = /\/([\da-f-]{36}|\d+)(?=\/|$)/g;

/**
 * A route's names, the most exact first: `/matches/<id>/join` gives `matches.join` and `matches`.
 * @param {string} path
 */
function routeNames(path) {
  const parts = path.split('?')[0].replace(IDS, '').split('/').filter(Boolean);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('.'));
}

/**
 * @param {Refusal} refusal
 * @param {string} [path] Under `/v1`.
 */
export function explain({ code, detail, field, line }, path = '') {
  const key = code === 'invalid_field' ? `invalid.${field}` : `error.${code}`;
  const keys = [
    ...routeNames(path).map((route) => `${key}.at.${route}`),
    ...(line ? [`${key}.on_line`] : []),
    key,
    `error.${code}`,
  ];
  const known = keys.find(isKey);
  if (known) return t(known, { detail, line });
  return (language() === 'en' && detail) || t('error.unknown');
}
