// The header: the ways to each page, the language, and what is waiting for the player elsewhere.
import { fill, h, part, refill } from './core/dom.js';
import { LANGUAGES, language, t } from './core/i18n.js';
import { myMatches, waitsForMe } from './core/inbox.js';
import { accountAddress, address } from './core/navigation.js';
import { me } from './core/session.js';
import { saved } from './core/storage.js';
import { button } from './core/widgets.js';
import { callLink, isOnScreen } from './lobby/calls.js';
import { switchLanguage } from './pages/preferences.js';

/** The pages that are reached through another. */
const SECTIONS = new Map(Object.entries({ tournament: 'tournaments', decisions: 'stats', practice: 'stats' }));

const badge = h('span', { class: 'badge' });
const calls = h('div', { class: 'calls' });

/**
 * @param {string} page
 * @param {(string | Node)[]} label
 */
function link(page, ...label) {
  const present = SECTIONS.get(address().page) ?? address().page;
  const href = page === 'account' ? accountAddress() : `#/${page}`;
  return h('a', { href, class: `to-${page}`, 'aria-current': page === present && 'page' }, label);
}

function languageButton() {
  const code = language() === 'en' ? 'ru' : 'en';
  return button(code.toUpperCase(), () => switchLanguage(code), {
    class: 'quiet',
    lang: code,
    'aria-label': `${code.toUpperCase()}: ${LANGUAGES[code]}`,
  });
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
      { 'aria-label': 'Kotra' },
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
