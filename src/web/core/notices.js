// Passing messages, and the banner for a lost connection.
import { h, part } from './dom.js';
import { t } from './i18n.js';

const banner = h('p', { class: 'notice offline' });

/** @param {string} text */
export function toast(text) {
  if (part('#notices').lastChild?.textContent === text) return;
  const notice = h('p', { class: 'notice' }, text);
  part('#notices').append(notice);
  setTimeout(() => notice.remove(), 5000);
}

/** @type {Set<unknown>} */
const broken = new Set();

/**
 * The banner stays while any link is broken.
 * @param {unknown} link Whatever tells it from the others.
 * @param {boolean} works
 */
export function showConnection(link, works) {
  if (works) broken.delete(link);
  else broken.add(link);
  banner.textContent = t('offline');
  if (!broken.size) banner.remove();
  else if (!banner.isConnected) part('#notices').prepend(banner);
}
