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

/** @param {boolean} connected */
export function showConnection(connected) {
  banner.textContent = t('offline');
  if (connected) banner.remove();
  else if (!banner.isConnected) part('#notices').prepend(banner);
}
