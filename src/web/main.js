// The entry point: draws the header, and opens the page that the address's fragment names.
/** @import {Visit} from './types.js' */
import { analysisPage } from './analysis/page.js';
import { Problem } from './core/api.js';
import { fill, h, part } from './core/dom.js';
import { language, t } from './core/i18n.js';
import { onMyMatches, waiting, watchInbox } from './core/inbox.js';
import { toast } from './core/notices.js';
import { arrive, restoreScroll } from './core/place.js';
import { me } from './core/session.js';
import { save, saved } from './core/storage.js';
import { loadVariants } from './core/variants.js';
import { button, card, closeDialog } from './core/widgets.js';
import { matchPage } from './match/page.js';
import { replayPage } from './match/replay.js';
import { accountPage } from './pages/account.js';
import { historyPage } from './pages/history.js';
import { homePage } from './pages/home.js';
import { rulesPage } from './pages/rules.js';
import { statsPage } from './stats/page.js';

/** @type {Map<string, (visit: Visit) => Node | Promise<Node>>} */
const PAGES = new Map(
  Object.entries({
    '': homePage,
    match: matchPage,
    replay: replayPage,
    analysis: analysisPage,
    history: historyPage,
    stats: statsPage,
    rules: rulesPage,
    account: accountPage,
  }),
);

const badge = h('span', { class: 'badge' });
let visit = new AbortController();

function address() {
  const [path, query] = location.hash.split('?');
  const [, page = '', id = ''] = path.split('/');
  // The id goes into the paths of requests, so it may not hold anything that would lead elsewhere.
  return { page, id: id.replace(/[^\w-]/g, ''), query: new URLSearchParams(query) };
}

function drawHeader() {
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = saved.theme ?? 'auto';
  /** @type {(page: string, ...label: (string | Node)[]) => Node} */
  const link = (page, ...label) =>
    h('a', { href: `#/${page}`, class: `to-${page}`, 'aria-current': page === address().page && 'page' }, label);
  const other = language() === 'en' ? { code: 'ru', name: 'Русский' } : { code: 'en', name: 'English' };
  const switchLanguage = () => {
    save({ language: other.code });
    return openPage();
  };
  fill(
    part('header'),
    h('a', { href: '#/', class: 'brand' }, h('img', { src: '/web/icon.svg', alt: '' }), 'Kotra'),
    h(
      'nav',
      {},
      link('', t('nav.play'), badge),
      link('history', t('nav.history')),
      link('stats', t('nav.stats')),
      link('rules', t('nav.rules')),
    ),
    button(other.code.toUpperCase(), switchLanguage, { class: 'quiet', lang: other.code, 'aria-label': other.name }),
    link('account', me()?.name ?? t('signIn')),
  );
  drawBadge();
}

function drawBadge() {
  const elsewhere = waiting.size - Number(address().page === 'match' && waiting.has(address().id));
  badge.textContent = elsewhere ? String(elsewhere) : '';
}

async function openPage() {
  arrive();
  visit.abort();
  visit = new AbortController();
  const [{ signal }, { page, id, query }] = [visit, address()];
  closeDialog();
  drawHeader();
  document.title = 'Kotra';
  part('main').inert = true;
  const wasSignedIn = Boolean(me());
  let content;
  try {
    await loadVariants();
    content = await (PAGES.get(page) ?? homePage)({ id, query, signal });
  } catch (error) {
    if (signal.aborted) return;
    // The server no longer knows this device, so the page is opened again for a visitor.
    if (wasSignedIn && !me()) return openPage();
    if (!(error instanceof Problem)) reportError(error);
    const message = error instanceof Problem ? error.message : t('error.unknown');
    const wayHome = h('a', { href: '#/', class: 'button' }, t('home'));
    content = h('div', { class: 'narrow' }, card(message, page ? wayHome : button(t('retry'), openPage)));
  }
  if (signal.aborted) return;
  fill(part('main'), content);
  part('main').inert = false;
  part('main').focus();
  restoreScroll();
}

// Whatever the server refuses, and no form has shown, is told here.
addEventListener('unhandledrejection', (event) => {
  const refused = event.reason instanceof Problem;
  if (refused) toast(event.reason.message);
  if (refused || event.reason?.name === 'AbortError') event.preventDefault();
});
addEventListener('hashchange', openPage);
addEventListener('sessionchange', () => {
  drawHeader();
  watchInbox();
});
document.addEventListener('visibilitychange', watchInbox);
onMyMatches(drawBadge);
watchInbox();
openPage();
