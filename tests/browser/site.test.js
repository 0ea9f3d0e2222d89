// Everything round the board: the lobby, the inbox, languages and how the files are served.
import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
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
  await button(page, 'English').click();
  await page.getByRole('heading', { name: 'The head' }).waitFor();
});

test('every file is served as written, under a strict policy, and revalidated', async () => {
  const folder = new URL('../../src/web/', import.meta.url);
  const isServed = (name) => name.includes('.') && name !== 'types.js';
  const names = (await readdir(folder, { recursive: true })).filter(isServed);
  assert.ok(names.includes('index.html'));
  for (const name of names) {
    const url = server.url + (name === 'index.html' ? '/' : `/web/${name}`);
    const response = await fetch(url);
    assert.equal(await response.text(), await readFile(new URL(name, folder), 'utf8'), name);
    assert.match(response.headers.get('content-security-policy'), /^default-src 'none'; script-src 'self';/);
    assert.equal(response.headers.get('cache-control'), 'no-cache');
    assert.equal((await fetch(url, { headers: { 'If-None-Match': response.headers.get('etag') } })).status, 304);
  }
});
