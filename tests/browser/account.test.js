// Accounts on more than one device, and the words for the server's refusals.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, eventually, sees } from './player.js';
import { PHONE, expectFailedRequest, server, visit } from './support.js';

const PASSWORD = 'six checkers';

const signUp = (name) => server.call(undefined, '/players', { name, password: PASSWORD });

test('a guest sets names and a password, and finds their match on a second device', async () => {
  const first = await visit('/');
  await button(first, 'Pass and play').click();
  await button(first, 'Start').click();
  await first.locator('.table').waitFor();
  await first.getByRole('link', { name: /^Guest-/ }).click();
  await first.getByLabel('Name', { exact: true }).fill('Sigríður');
  await first.getByLabel('Display name').fill('Sigríður <b>Jónsdóttir');
  await button(first, 'Save the names').click();
  await first.getByRole('heading', { name: 'Sigríður' }).waitFor();
  assert.equal((await server.call(undefined, '/players/Sigríður')).display_name, 'Sigríður <b>Jónsdóttir');
  await first.getByLabel('New password').fill(PASSWORD);
  await button(first, 'Save the password').click();
  await first.getByLabel('Current password').waitFor();

  const second = await visit('/#/account', PHONE);
  const signIn = async (password) => {
    await second.getByLabel('Name').first().fill('sigríður');
    await second.getByLabel('Password', { exact: true }).fill(password);
    await button(second, 'Sign in').click();
  };
  expectFailedRequest(/status of 401/);
  await signIn('five checkers');
  await sees(second, 'Wrong name or password');
  await signIn(PASSWORD);
  await second.locator('.inbox').getByText('Pass and play').waitFor();
});

test('a change to the account succeeds although its reply is lost', async () => {
  const session = await signUp('Unlucky');
  await server.call(undefined, '/tokens', { name: 'Unlucky', password: PASSWORD, label: 'Old phone' });
  const page = await visit('/#/account', { session });
  const lost = [];
  await page.route(/\/v1\/(me|tokens\/.*)$/, async (route) => {
    const change = `${route.request().method()} ${route.request().url()}`;
    if (change.startsWith('GET') || lost.includes(change)) return route.continue();
    lost.push(change);
    await route.fetch();
    return route.abort();
  });
  expectFailedRequest(/ERR_FAILED|status of 401/);
  const oldPhone = page.locator('.row', { hasText: 'Old phone' });
  await button(oldPhone, 'Sign out').click();
  await oldPhone.waitFor({ state: 'detached' });

  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('fifteen checkers');
  await button(page, 'Save the password').click();
  await page.waitForFunction(() => document.querySelector('[name=password]').value === '');
  await server.call(undefined, '/tokens', { name: 'Unlucky', password: 'fifteen checkers' });

  await button(page, 'Delete the account').click();
  await button(page.getByRole('dialog'), 'Delete the account').click();
  await button(page, 'Play now').waitFor();
  assert.equal(lost.length, 3);
});

test('a device that is signed out from elsewhere says so, and shows nothing private', async () => {
  const session = await signUp('Elsewhere');
  const { id } = await server.call(session, '/matches', { opponent: 'bot-easy' });
  const secrets = { account: 'Devices', [`match/${id}`]: 'Easy bot', history: 'Easy bot', '': 'Easy bot' };
  expectFailedRequest(/status of 40[14]/);
  for (const [address, secret] of Object.entries(secrets)) {
    const device = await server.call(undefined, '/tokens', { name: 'Elsewhere', password: PASSWORD });
    const page = await visit(`/#/${address}`, { session: device });
    await sees(page, secret);
    await server.call(session, `/tokens/${device.token_id}`, undefined, 'DELETE');
    await page.getByText(secret).first().waitFor({ state: 'detached' });
    assert.deepEqual(await page.locator('.notice').allInnerTexts(), ['This device is signed out. Please sign in.']);
    await page.locator('header').getByText('Sign in').waitFor();
  }
});

test('a refusal that is still being read when its page is left is not told', async () => {
  expectFailedRequest(/status of 404/);
  const page = await visit('/#/rules');
  const failure = await page.evaluate(async () => {
    const { get } = await import('/web/core/api.js');
    const [leaving, { json }] = [new AbortController(), Response.prototype];
    Response.prototype.json = function () {
      if (!this.ok) leaving.abort();
      return json.call(this);
    };
    return get('/players/Nobody', {}, leaving.signal).catch(({ name }) => name);
  });
  assert.equal(failure, 'AbortError');
});

test('a browser whose token the server does not know starts afresh as a visitor', async () => {
  const session = await server.signUp('Forgotten');
  await server.call(session, `/tokens/${session.token_id}`, undefined, 'DELETE');
  expectFailedRequest(/status of 401/);
  const page = await visit('/', { session });
  await button(page, 'Play now').click();
  await page.locator('.seat.near', { hasText: 'Guest-' }).waitFor();
});

test('every refusal that the API documents has Russian words, with none of the server’s English', async () => {
  const { paths, components } = JSON.parse(await readFile(new URL('../../openapi/openapi.json', import.meta.url)));
  const routes = Object.entries(paths).filter(([path]) => /^\/v1\/(?!operator)/.test(path));
  const refusals = routes.flatMap(([path, operations]) =>
    Object.values(operations)
      .flatMap(({ responses }) => Object.entries(responses))
      .filter(([status]) => status >= 400)
      .map(([, response]) => components.responses[response.$ref?.split('/').at(-1)] ?? response)
      .flatMap(({ description }) => [...description.matchAll(/`([a-z_]+)`/g)])
      .map(([, code]) => ({ code, path: path.slice(3).replace(/\{\w+\}/g, '1') })),
  );
  assert.ok(new Set(refusals.map(({ code }) => code)).size > 25);

  const session = await server.signUp('Маша');
  await server.call(await server.signUp('Неприступный'), '/me/blocks/Маша', undefined, 'PUT');
  const page = await visit('/', { session, locale: 'ru-RU' });
  const unworded = await page.evaluate(async (all) => {
    const { explain } = await import('/web/core/refusals.js');
    const isUnworded = (text) => /English/.test(text) || text === explain({ code: 'new', detail: 'English' });
    return all.filter(({ code, path }) => isUnworded(explain({ code, detail: 'English', field: 'new' }, path)));
  }, refusals);
  assert.deepEqual(unworded, []);

  await button(page, 'Позвать друга').click();
  await page.getByLabel('Имя друга').fill('Неприступный');
  expectFailedRequest(/status of 403/);
  await button(page, 'Создать приглашение').click();
  await page.getByText('Этот игрок сейчас не может с вами сыграть.', { exact: true }).waitFor();
});

test('a guest outlives the clearing of the board’s storage, but not their own deletion', async () => {
  const page = await visit('/');
  await button(page, 'Play now').click();
  await page.waitForURL(/match/);
  const name = await page.locator('.to-account').textContent();
  const [cookie] = await eventually(async () => (await page.context().cookies()).length && page.context().cookies());
  assert.deepEqual([cookie.httpOnly, cookie.sameSite], [true, 'Strict']);
  const forget = async () => {
    await page.evaluate(() => localStorage.clear());
    await page.reload();
  };
  await forget();
  await page.locator('.seat.near', { hasText: name }).waitFor();

  await page.getByRole('link', { name }).first().click();
  await button(page, 'Delete the account').click();
  await button(page.getByRole('dialog'), 'Delete the account').click();
  await button(page, 'Play now').waitFor();
  await forget();
  await button(page, 'Play now').waitFor();
  assert.equal(await page.locator('.to-account').textContent(), 'Sign in');
});

test('the language that is chosen is also that of letters and pushes', async () => {
  const session = await server.signUp('Полиглот');
  const page = await visit('/#/account', { session });
  await page.getByRole('radio', { name: 'Русский' }).click();
  await page.getByRole('heading', { name: 'Настройки' }).waitFor();
  await eventually(async () => (await server.call(session, '/me')).language === 'ru');
});

test('a guest whose session is slow to come back is not replaced by a new account', async () => {
  const session = await server.signUp('Slowpoke');
  // Not a page of the board, which would ask for its session at once.
  const page = await visit('/web/icon.svg');
  await page.context().addCookies([{ name: 'kotra_session', value: session.token, url: `${server.url}/v1/session` }]);
  const link = new EventTarget();
  const mended = once(link, 'mended');
  await page.route('**/v1/session', (route) => mended.then(() => route.continue()));
  await page.goto(`${server.url}/#/account`);
  await page.getByLabel('Name').last().fill('Usurper');
  await page.getByLabel('New password').fill(PASSWORD);
  await button(page, 'Create an account').click();
  link.dispatchEvent(new Event('mended'));
  await page.getByRole('heading', { name: 'Slowpoke' }).waitFor();
  assert.deepEqual((await server.call(undefined, '/players?name=Usurper')).items, []);
});
