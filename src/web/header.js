// The header: the ways to each page, the language, and what is waiting for the player elsewhere.
import { fill, h, part, refill } from './core/dom.js';
import { language, t } from './core/i18n.js';
import { myMatches, waitsForMe } from './core/inbox.js';
import { accountAddress, address, reopenPage } from './core/navigation.js';
import { me } from './core/session.js';
import { save, saved } from './core/storage.js';
import { button } from './core/widgets.js';
import { callLink, isOnScreen } from './lobby/calls.js';

const badge = h('span', { class: 'badge' });
const calls = h('div', { class: 'calls' });

/**
 * @param {string} page
 * @param {(string | Node)[]} label
 */
function link(page, ...label) {
  const present = address().page === 'tournament' ? 'tournaments' : address().page;
  const href = page === 'account' ? accountAddress() : `#/${page}`;
  return h('a', { href, class: `to-${page}`, 'aria-current': page === present && 'page' }, label);
}

function languageButton() {
  const { code, name } = language() === 'en' ? { code: 'ru', name: 'Русский' } : { code: 'en', name: 'English' };
  const switchLanguage = () => {
    save({ language: code });
    reopenPage();
  };
  return button(code.toUpperCase(), switchLanguage, { class: 'quiet', lang: code, 'aria-label': name });
}

export function drawHeader() {
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = saved.theme ?? 'auto';
  const pages = /** @type {const} */ (['tournaments', 'history', 'stats', 'rules']);
  fill(
    part('header'),
    h(
      'a',
      { href: '#/', class: 'brand', 'aria-label': 'Kotra' },
      h('img', { src: '/web/icon.svg', alt: '' }),
      h('span', {}, 'Kotra'),
    ),
    h(
      'nav',
      {},
      link('', t('nav.play'), badge),
      pages.map((page) => link(page, t(`nav.${page}`))),
    ),
    calls,
    languageButton(),
    link('account', me()?.name ?? t('signIn')),
  );
  drawWaiting();
}

export function drawWaiting() {
  const elsewhere = myMatches().filter((match) => waitsForMe(match) && !isOnScreen(match));
  badge.textContent = elsewhere.length ? String(elsewhere.length) : '';
  refill(calls, callLink());
}
