// The board as an installed app: its service worker, opening offline, updates and pushes.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { button, eventually, sees } from './player.js';
import { BY_POST, LIVE, duel, newPlayer, takeTurn } from './scenes.js';
import { expectFailedRequest, server, startPeer, visit } from './support.js';

async function visitInstalled(address, options) {
  const page = await visit(address, { serviceWorkers: 'allow', bundled: false, ...options });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

/** The server's files as if it had been upgraded, once `upgrade` has been called. */
async function upgradableSite(context) {
  let isUpgraded = false;
  const site = createServer(async ({ url }, response) => {
    const reply = await fetch(server.url + url);
    const [tag] = reply.headers.get('etag')?.match(/\w{24}/) ?? [];
    const anew = (text) => (isUpgraded && tag ? text.replaceAll(tag, 'newer').replace('Play now', 'Play anew') : text);
    const headers = ['content-type', 'etag'].map((name) => [name, anew(reply.headers.get(name) ?? '')]);
    const body = Buffer.from(await reply.arrayBuffer());
    response.writeHead(reply.status, headers).end(url.endsWith('.js') ? anew(body.toString()) : body);
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  context.after(() => site.close().closeAllConnections());
  return { url: `http://127.0.0.1:${site.address().port}`, upgrade: () => (isUpgraded = true) };
}

test('it can be installed, and with no server it opens to the last inbox', async () => {
  const { white, black } = await duel();
  const page = await visitInstalled('/', { session: white });
  const { errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  assert.deepEqual([errors, JSON.parse(data).display], [[], 'standalone']);
  const waiting = page.locator('.inbox').getByRole('link', { name: black.player.name });
  await waiting.waitFor();

  expectFailedRequest(/net::ERR_/);
  await server.stop();
  try {
    await page.reload();
    await waiting.waitFor();
    await sees(page, 'Reconnecting');
  } finally {
    await server.start();
  }
  await sees(page, 'Nobody is looking for an opponent');
});

test('a new version waits for the next page, and then wholly replaces the old', async (context) => {
  const site = await upgradableSite(context);
  const page = await visitInstalled(`${site.url}/#/rules`);
  site.upgrade();
  await page.evaluate(async () => {
    const replaced = new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    document.dispatchEvent(new Event('visibilitychange'));
    await replaced;
  });
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await button(page, 'Play anew').waitFor();
  assert.deepEqual(await page.evaluate(() => caches.keys()), ['newer']);
});

test('closing the page withdraws the live offer that it showed, and reloading it does not', async () => {
  const session = await newPlayer();
  const { id } = await server.call(session, '/matches', { clock: LIVE, visibility: 'public' });
  const page = await visitInstalled(`/#/match/${id}`, { session });
  const status = async () => (await server.call(session, `/matches/${id}`)).status;
  const hasOffer = () => page.waitForFunction(() => localStorage['kotra.inbox']?.includes('"open"'));
  await hasOffer();
  await page.evaluate(() => localStorage.removeItem('kotra.inbox'));
  await page.reload();
  await hasOffer();
  // Longer than the worker waits.
  await page.waitForTimeout(3500);
  assert.equal(await status(), 'open');
  const elsewhere = await server.call(session, '/matches', { clock: LIVE });
  await page.waitForFunction((other) => localStorage['kotra.inbox'].includes(other), elsewhere.id);
  await page.goto('about:blank');
  await eventually(async () => (await status()) === 'cancelled');
  assert.equal((await server.call(session, `/matches/${elsewhere.id}`)).status, 'open');
});

/** In the page. Chromium has no push service to subscribe at, so it is given the peer's subscription. */
function subscribeAs({ endpoint, p256dh, auth }) {
  PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys: { p256dh, auth } }) });
}

/** Hands a push that the peer has decrypted to the service worker, as the browser's own push service would. */
async function deliver(page, push) {
  const devtools = await page.context().newCDPSession(page);
  const listed = once(devtools, 'ServiceWorker.workerRegistrationUpdated');
  await devtools.send('ServiceWorker.enable');
  const [{ registrations }] = await listed;
  const [{ registrationId }, data] = [registrations[0], JSON.stringify(push)];
  await devtools.send('ServiceWorker.deliverPushMessage', { origin: server.url, registrationId, data });
}

test('a first match by post asks to push, a turn then shows a notice, and the notice opens its match', async (context) => {
  const service = await startPeer(context, 'node', 'tests/peers/push.js');
  const origin = `http://127.0.0.1:${service.port}`;
  await server.restart({ KOTRA_PUSH_ORIGINS: origin });
  const body = JSON.stringify({ key: (await server.call(undefined, '/server')).web_push_key });
  const subscription = await (await fetch(`${origin}/test/subscribe`, { method: 'POST', body })).json();
  const { match, white, black } = await duel({ clock: BY_POST });
  const page = await visitInstalled('/#/rules', { session: black, whole: true, permissions: ['notifications'] });
  await page.evaluate(subscribeAs, subscription);
  assert.equal(await page.getByRole('dialog').count(), 0);
  await page.goto(`${server.url}/#/match/${match.id}`);
  await button(page, 'Notify me').click();
  await sees(page, 'This device is notified');

  await page.getByRole('link', { name: black.player.name }).first().click();
  await page.getByLabel('Challenges').uncheck();
  await button(page, 'Save the choice').click();
  await sees(page, 'Saved');
  const { push: chosen } = (await server.call(black, '/me')).notices;
  assert.deepEqual([chosen.includes('turn.started'), chosen.includes('challenge.received')], [true, false]);

  await takeTurn(match, white);
  await deliver(page, (await service.next()).payload);
  const [worker] = page.context().serviceWorkers();
  const shown = await eventually(() =>
    worker.evaluate(async () => {
      const [notice] = await self.registration.getNotifications();
      return notice && `${notice.title}: ${notice.body}`;
    }),
  );
  assert.match(shown, new RegExp(`^Your turn: .*${white.player.name}`));
  await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    // Only a real click may wait, or focus a window.
    const click = Object.assign(new Event('notificationclick'), {
      notification,
      waitUntil: (done) => done.catch(() => {}),
    });
    self.dispatchEvent(click);
  });
  await page.waitForURL(`**/match/${match.id}`);
  await button(page, 'Roll').waitFor();
  assert.equal(await page.getByRole('dialog').count(), 0);

  await page.goto(`${server.url}/#/account`);
  await button(page, 'Stop notifying this device').click();
  await button(page, 'Notify me').waitFor();
  assert.deepEqual((await server.call(black, '/me/devices')).items, []);
});
