// Finding an opponent: offers, invitations, quick pairing, and the front page's lists.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardWith, button, sees } from './player.js';
import { BY_POST, LIVE, command, duel } from './scenes.js';
import { SMALL_PHONE, expectFailedRequest, server, visit } from './support.js';

const link = (page, name) => page.getByRole('link', { name, exact: true });
const atMatch = (page, id) => page.waitForURL(new RegExp(`#/match/${id}$`));

function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

async function post(page, { clock }) {
  await button(page, 'Post in the lobby').click();
  await page.getByLabel('Rated').check();
  await page.getByLabel('Clock').selectOption(clock);
  await button(page, 'Post the match').click();
  await sees(page, /^Looking for an opponent/);
  return server.matchOn(page);
}

test('a live offer is renewed only while the board is on screen, and calls its maker from any page', async () => {
  const page = await visit('/', { ...SMALL_PHONE, session: await server.signUp('Björn') });
  await page.clock.install();
  await page.reload();
  const { id, expires_in_seconds } = await post(page, { clock: 'live' });
  assert.equal(expires_in_seconds, 60);
  await page.goto(`${server.url}/#/rules`);
  await link(page, 'Offer open').waitFor();

  const renewals = [];
  page.on('request', (request) => request.url().endsWith('/renew') && renewals.push(request));
  // With its sync held back, the page goes on believing its own clock, which alone has moved.
  await page.route(/\/me\/sync/, () => {});
  await setHidden(page, true);
  await page.clock.fastForward(30_000);
  await page.evaluate(() => fetch('/v1/variants'));
  assert.equal(renewals.length, 0);

  const renewed = page.waitForResponse(/\/renew$/);
  await setHidden(page, false);
  await page.clock.fastForward(5000);
  assert.equal((await renewed).status(), 200);
  await page.evaluate(() => fetch('/v1/variants'));
  await page.clock.fastForward(5000);
  await page.evaluate(() => fetch('/v1/variants'));
  assert.equal(renewals.length, 1, 'a clock that has jumped ahead causes only one renewal');
  await page.unroute(/\/me\/sync/);

  await setHidden(page, true);
  await server.call(await server.signUp('Stranger'), `/matches/${id}/join`, {});
  await atMatch(page, id);
  await sees(page, 'Your match with Stranger has begun');
  await setHidden(page, false);
  await page.goto(`${server.url}/#/history`);
  await page.locator('header .call.running').click();
  await atMatch(page, id);
});

test('a match by post interrupts nobody, and a live one withdraws the player’s other live offers', async () => {
  const [host, guest] = [await server.signUp('Ragna'), await server.signUp('Egill')];
  const offer = (terms) => server.call(host, '/matches', { visibility: 'public', ...terms });
  const [taken, spare] = [await offer({ clock: LIVE }), await offer({ clock: LIVE, length: 3 })];
  const page = await visit('/', { session: host });
  const slow = await post(page, { clock: 'post' });
  assert.equal(slow.expires_in_seconds, undefined);
  await page.goto(`${server.url}/#/`);
  await server.call(guest, `/matches/${slow.id}/join`, {});
  await page.locator('.row', { hasText: 'Egill' }).waitFor();
  assert.ok(page.url().endsWith('#/'));

  await server.call(guest, `/matches/${taken.id}/join`, {});
  await atMatch(page, taken.id);
  const { status } = await server.call(host, `/matches/${spare.id}?after=${spare.version}&wait=20`);
  assert.equal(status, 'cancelled');
});

test('a live rematch offer is renewed like any other, is not shown once declined, and calls its maker', async () => {
  const { match, white, black } = await duel({ clock: LIVE });
  await command(match, black, 'forfeit');
  const maker = await visit(`/#/match/${match.id}`, { session: white });
  const other = await visit(`/#/match/${match.id}`, { session: black });
  const offerRematch = async () => {
    await maker.goto(`${server.url}/#/match/${match.id}`);
    await button(maker, 'Rematch').click();
    await sees(maker, 'The offer ends if you close it');
    await sees(other, 'A rematch has been offered');
    return server.matchOn(maker);
  };
  await maker.clock.install();
  await maker.reload();
  const first = await offerRematch();
  assert.equal(first.expires_in_seconds, 60);
  assert.equal(await other.getByText('Next match').count(), 0);
  await Promise.all([maker.waitForResponse(/\/renew$/), maker.clock.fastForward(30_000)]);
  await command(first, black, 'cancel');
  await sees(maker, 'The challenge was declined');
  await other.getByText('A rematch has been offered').waitFor({ state: 'detached' });

  const second = await offerRematch();
  await maker.goto(`${server.url}/#/rules`);
  await button(other, 'Rematch').click();
  await atMatch(maker, second.id);
});

test('an offer on screen leads to the match that its player was paired into instead', async () => {
  const [one, other] = [await server.signUp('Laki'), await server.signUp('Katla')];
  const pair = (player) => server.call(player, '/matches', { pair: true, length: 13, clock: BY_POST });
  await server.call(one, '/me/blocks/Katla', {}, 'PUT');
  const offers = [await pair(one), await pair(other)];
  const pages = [];
  for (const [index, session] of [one, other].entries()) {
    pages.push(await visit(`/#/match/${offers[index].id}`, { session }));
    await sees(pages[index], /^Looking for an opponent/);
  }
  await server.call(one, '/me/blocks/Katla', undefined, 'DELETE');
  await pages[0].locator('.seat', { hasText: 'Katla' }).waitFor();
  await pages[1].locator('.seat', { hasText: 'Laki' }).waitFor();
});

test('two visitors who ask for the same pace are paired', async () => {
  const ask = async (name) => {
    const page = await visit('/', SMALL_PHONE);
    await button(page, 'Find an opponent').click();
    await page.getByLabel('Your name').fill(name);
    await page.getByLabel('Blitz').check();
    await button(page, 'Pair me').click();
    return page;
  };
  const first = await ask('Una');
  await sees(first, /^Looking for an opponent/);
  const second = await ask('Teitur');
  await first.locator('.seat', { hasText: 'Teitur' }).waitFor();
  await second.locator('.seat', { hasText: 'Una' }).waitFor();
  assert.equal((await server.matchOn(second)).clock.reserve_seconds, 120);
});

test('each form keeps its own terms, and a rated invitation stays out of the lobby', async () => {
  const page = await visit('/', { session: await server.signUp('Sóley') });
  await post(page, { clock: 'post' });
  await page.goto(`${server.url}/#/`);
  await button(page, 'Invite a friend').click();
  assert.equal(await page.getByLabel('Rated').isChecked(), false);
  await page.getByLabel('Rated').check();
  await button(page, 'Create the invitation').click();
  const address = await page.getByLabel('Invitation link').inputValue();
  const { id, rated, expires_in_seconds } = await server.matchOn(page);
  assert.deepEqual({ rated, expires_in_seconds }, { rated: true, expires_in_seconds: 300 });

  const stranger = await visit('/');
  await stranger.locator('.lobby .row', { hasText: 'Sóley' }).waitFor();
  assert.equal(await stranger.locator(`[href*="${id}"]`).count(), 0);
  await stranger.goto(`${server.url}/#/match/${id}`);
  await sees(stranger, 'This seat is not open to you');
  await stranger.goto(address);
  await button(stranger, 'Join the match').click();
  await page.locator('.seat', { hasText: 'Guest-' }).waitFor();
});

test('signing in from an invitation or a challenge leads back to it', async () => {
  const host = await server.signUp('Kári');
  await server.call(undefined, '/players', { name: 'Lóa', password: 'six checkers' });
  const { id, invite_code } = await server.call(host, '/matches', {});
  const challenge = await server.call(host, '/matches', { opponent: 'Lóa' });
  expectFailedRequest(/status of 404/);
  for (const address of [`/#/match/${id}?invite=${invite_code}`, `/#/match/${challenge.id}`]) {
    const page = await visit(address, SMALL_PHONE);
    await page.locator('main').getByRole('link', { name: 'Sign in' }).click();
    await page.getByLabel('Name', { exact: true }).first().fill('Lóa');
    await page.getByLabel('Password', { exact: true }).fill('six checkers');
    await button(page, 'Sign in').click();
    await button(page, 'Join the match').click();
    await page.locator('.seat.near', { hasText: 'Lóa' }).waitFor();
  }
});

test('an invitation that somebody else takes says so, by itself or on a try to join', async () => {
  const [host, quick] = [await server.signUp('Orri'), await server.signUp('Quick')];
  const open = async (terms) => {
    const { id, invite_code } = await server.call(host, '/matches', terms);
    const page = await visit(`/#/match/${id}?invite=${invite_code}`);
    await sees(page, 'Orri invites you');
    return [page, () => server.call(quick, `/matches/${id}/join`, { invite_code })];
  };
  expectFailedRequest(/status of 404|ERR_FAILED/);
  const [idle, take] = await open({});
  await take();
  await sees(idle, 'This invitation is no longer open');

  const [watcher, takeRated] = await open({ rated: true, clock: BY_POST, invite_only: true });
  await takeRated();
  await sees(watcher, 'Somebody else took the seat');

  const [deaf, takeUnseen] = await open({});
  await deaf.route(/\/stream\?/, () => {});
  await deaf.reload();
  await sees(deaf, 'Orri invites you');
  await takeUnseen();
  await button(deaf, 'Join the match').click();
  await sees(deaf, 'This invitation is no longer open');
});

test('a visitor’s name counts even when it is given on a second try', async () => {
  const page = await visit('/');
  await button(page, 'Invite a friend').click();
  await page.getByLabel('Your friend’s name').fill('Nobody');
  expectFailedRequest(/status of (404|422)/);
  await button(page, 'Create the invitation').click();
  await sees(page, 'There is no such player');
  await page.getByRole('combobox', { name: 'Game' }).selectOption('backgammon');
  await page.getByLabel('Your friend’s name').fill('');
  await page.getByLabel('Your name').fill('Þóra');
  await button(page, 'Create the invitation').click();
  await page.locator('.seat.near', { hasText: 'Þóra' }).waitFor();
  await link(page, 'Þóra').first().waitFor();
});

test('the front page gives only one’s own deadline, and says how matches and challenges ended', async () => {
  const [mine, theirs] = [await server.signUp('Hekla'), await server.signUp('Askja')];
  const challenge = (terms) => server.call(mine, '/matches', { opponent: 'Askja', side: 'white', ...terms });
  const start = async (turn) => {
    const { id } = await challenge({
      variant: 'backgammon',
      clock: BY_POST,
      start: { turn, board: boardWith(15, { 6: 2, 19: -2 }) },
    });
    return server.call(theirs, `/matches/${id}/join`, {});
  };
  const [myTurn, theirTurn, given, unwanted] = [
    await start('white'),
    await start('black'),
    await start('black'),
    await challenge(),
  ];
  await server.call(theirs, `/matches/${given.id}/forfeit`, {});
  const page = await visit('/', { session: mine });
  const row = (list, { id }) => page.locator(`.${list} .row[href$="${id}"]`);
  assert.match(await row('inbox', myTurn).innerText(), /Move by/);
  assert.doesNotMatch(await row('mine', theirTurn).innerText(), /Move by/);
  assert.match(await row('ended', given).innerText(), /forfeit[^]*Won/);

  await server.call(theirs, `/matches/${unwanted.id}/cancel`, {});
  await sees(page, 'Askja declined your challenge');
  await row('ended', unwanted).getByText('The challenge was declined').waitFor();
  await page.reload();
  await row('ended', unwanted).getByText('The challenge was declined').waitFor();
  await server.call(theirs, `/matches/${theirTurn.id}/messages`, { text: 'Your move soon' });
  await row('mine', theirTurn).getByText('1 new message').waitFor();
});

test('every list of the front page goes on past 50', async () => {
  const [mine, theirs] = [await server.signUp('Busy'), await server.signUp('Busier')];
  const many = (session, terms) =>
    Promise.all(Array.from({ length: 52 }, () => server.call(session, '/matches', terms)));
  // One sender may have only 20 challenges to a player.
  const senders = await Promise.all([1, 2, 3].map((number) => server.signUp(`Busier-${number}`)));
  for (let sent = 0; sent < 52; sent++) await server.call(senders[sent % 3], '/matches', { opponent: 'Busy' });
  await many(mine, {});
  await many(theirs, { visibility: 'public' });
  const page = await visit('/', { session: mine });
  await page.locator('.badge', { hasText: '52' }).waitFor();
  for (const [list, hasText] of Object.entries({ inbox: 'Busier', mine: '', lobby: 'Busier' })) {
    const rows = page.locator(`.${list} .row`, { hasText });
    for (let shown = 10; shown < 52; shown += 10) {
      await button(page.locator(`.${list}`), 'Show more').click();
      await rows.nth(shown).waitFor();
    }
    assert.equal(await rows.count(), 52, list);
  }
});

test('inviting one’s own name, however it is spelt, starts nothing', async () => {
  const session = await server.signUp('Selma');
  const page = await visit('/', { session });
  await button(page, 'Invite a friend').click();
  await page.getByLabel('Your friend’s name').fill(' sELMA');
  await button(page, 'Create the invitation').click();
  await sees(page, 'That is your own name');
  assert.deepEqual((await server.call(session, '/matches?player=me')).items, []);
});

test('a live challenge is announced on any page, and the header leads to it', async () => {
  const page = await visit('/#/rules', { session: await server.signUp('Reader'), ...SMALL_PHONE });
  await page.waitForFunction(() => JSON.parse(localStorage['kotra.inbox'] ?? null));
  const { id } = await server.call(await server.signUp('Hasty'), '/matches', { opponent: 'Reader', clock: LIVE });
  await sees(page, 'Hasty challenges you');
  await link(page, 'Challenge').click();
  await atMatch(page, id);
});
