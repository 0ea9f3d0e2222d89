// Everything round the board: the lobby, the inbox, languages and how the files are served.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, sees } from './player.js';
import { SMALL_PHONE, server, visit } from './support.js';

test('a match posted in the lobby is joined from there', async () => {
  const host = await visit('/', { session: await server.signUp('Björn') });
  await button(host, 'Post in the lobby').click();
  await host.getByLabel('Rated').check();
  await button(host, 'Post the match').click();
  await sees(host, 'Anyone in the lobby');

  const guest = await visit('/');
  await guest.getByRole('link', { name: /Björn/ }).click();
  await button(guest, 'Join the match').click();
  await sees(host, /^Guest-/);
  const { status, rated } = await server.matchOn(host);
  assert.deepEqual({ status, rated }, { status: 'playing', rated: true });
});

test('a challenge appears in the inbox by itself, and can be declined', async () => {
  const page = await visit('/', { session: await server.signUp('Helga') });
  await sees(page, 'Lobby');
  await server.call(await server.signUp('Пётр'), '/matches', { opponent: 'Helga' });
  await page.locator('.badge', { hasText: '1' }).waitFor();
  await page.locator('.inbox').getByRole('link', { name: /Пётр/ }).click();
  await button(page, 'Decline').click();
  await sees(page, 'The match was called off');
});

test('every page fits a phone in Russian, and the language can be switched', async () => {
  const session = await server.signUp('Ш'.repeat(30));
  const { id } = await server.call(session, '/matches', { variant: 'icelandic_traditional', opponent: 'bot-easy' });
  // A live offer puts its link in the header.
  await server.call(session, '/matches', { clock: { delay_seconds: 12, reserve_seconds: 600 } });
  const page = await visit('/#/rules', { ...SMALL_PHONE, session, locale: 'ru-RU', bundled: false });
  const headings = {
    '': 'Лобби',
    tournaments: 'Турниры для всех',
    history: 'История',
    stats: 'Результаты',
    account: 'Устройства',
    [`match/${id}`]: 'Погоня по старым',
    'rules/backgammon': 'Куб',
    [`replay/${id}`]: 'Погоня по старым',
    'rules/long_nardy': 'Голова',
  };
  for (const [address, name] of Object.entries(headings)) {
    await page.goto(`${server.url}/#/${address}`);
    await page.getByRole('heading', { name }).waitFor();
    await page.locator('header .call').waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, address);
  }
  // The narrowest screen on which the header holds the ways to every page.
  await page.setViewportSize({ width: 701, height: 553 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 701);
  await page.setViewportSize(SMALL_PHONE.viewport);
  await button(page, 'EN: English').click();
  await page.getByRole('heading', { name: 'The head' }).waitFor();
});

test('files are served under a strict policy, and revalidated', async () => {
  for (const path of ['/', '/service-worker.js', '/web/main.js', '/web/css/base.css']) {
    const { headers } = await fetch(server.url + path);
    assert.match(headers.get('content-security-policy'), /^default-src 'none'; script-src 'self';/);
    assert.equal(headers.get('cache-control'), 'no-cache');
    assert.equal((await fetch(server.url + path, { headers: { 'If-None-Match': headers.get('etag') } })).status, 304);
  }
});
