// The entry point: opens the page that the address names, and starts what runs behind every page.
/** @import {Visit} from './types.js' */
import { analysisPage } from './analysis/page.js';
import { Problem, briefly } from './core/api.js';
import { fill, part } from './core/dom.js';
import { t } from './core/i18n.js';
import { onMyMatches, watchInbox } from './core/inbox.js';
import { keepLastInbox } from './core/last-inbox.js';
import { address } from './core/navigation.js';
import { toast } from './core/notices.js';
import { arrive, restoreScroll } from './core/place.js';
import { clearNotice, renewPush } from './core/push.js';
import { keepSession, restoreSession } from './core/session.js';
import { loadVariants } from './core/variants.js';
import { closeDialog } from './core/widgets.js';
import { isOutdated, startWorker } from './core/worker.js';
import { drawHeader, drawWaiting } from './header.js';
import { isImporting } from './imports/panel.js';
import { listenForCalls } from './lobby/calls.js';
import { keepOffersOpen } from './lobby/offers.js';
import { resumeOrders } from './match/outbox.js';
import { matchPage } from './match/page.js';
import { replayPage } from './match/replay.js';
import { accountPage } from './pages/account.js';
import { failurePage } from './pages/failure.js';
import { historyPage } from './pages/history.js';
import { homePage } from './pages/home.js';
import { confirmPage, recoverPage, stopMailPage } from './pages/links.js';
import { rulesPage } from './pages/rules.js';
import { practicePage } from './practice/page.js';
import { decisionsPage } from './stats/decisions.js';
import { statsPage } from './stats/page.js';
import { watchEntries } from './tournaments/entries.js';
import { tournamentsPage } from './tournaments/list.js';
import { tournamentPage } from './tournaments/page.js';

/** @type {Map<string, (visit: Visit) => Node | Promise<Node>>} */
const PAGES = new Map(
  Object.entries({
    '': homePage,
    match: matchPage,
    replay: replayPage,
    analysis: analysisPage,
    tournaments: tournamentsPage,
    tournament: tournamentPage,
    history: historyPage,
    stats: statsPage,
    decisions: decisionsPage,
    practice: practicePage,
    rules: rulesPage,
    account: accountPage,
    confirm: confirmPage,
    recover: recoverPage,
    'stop-mail': stopMailPage,
  }),
);

let visit = new AbortController();

async function openPage() {
  // Between two pages there is nothing to lose.
  if (isOutdated() && !isImporting()) return location.reload();
  arrive();
  visit.abort();
  visit = new AbortController();
  const [{ signal }, { page, id, query }] = [visit, address()];
  closeDialog();
  drawHeader();
  document.title = 'Kotra';
  part('main').inert = true;
  let content;
  try {
    await loadVariants();
    content = await (PAGES.get(page) ?? homePage)({ id, query, signal });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Problem)) reportError(error);
    content = failurePage(error);
  }
  if (signal.aborted) return;
  fill(part('main'), content);
  part('main').inert = false;
  // WebKit would scroll to it a moment later, and so undo the next line.
  part('main').focus({ preventScroll: true });
  restoreScroll();
  if (id) clearNotice(id);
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
  renewPush();
});
// Signed out from elsewhere: whatever was private leaves the screen at once.
addEventListener('signedout', () => {
  fill(part('main'));
  openPage();
  toast(t('error.unauthenticated'));
});
document.addEventListener('visibilitychange', watchInbox);
onMyMatches(drawWaiting);
keepLastInbox();
listenForCalls();
keepOffersOpen();
startWorker();
keepSession();
renewPush();
watchInbox();
watchEntries();
resumeOrders();
briefly(restoreSession()).then((hasOpened) => hasOpened || openPage(), openPage);
