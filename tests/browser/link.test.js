// A match over a link that dies, with or without saying so, and a server that fails.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';
import { boardOn, button, playUntil, prompt, sees, showsBoard } from './player.js';
import { LIVE, RACE, command, duel, openMatch, playOn, takeTurn } from './scenes.js';
import { expectFailedRequest, server, visit } from './support.js';

/** A way to the server that can go silent. Connections that it has dropped stay open, and never carry anything again. */
async function fragileLink(context) {
  const sockets = new Set();
  let isUp = true;
  const hold = (socket) => sockets.add(socket.on('error', () => {}));
  const relay = createServer((near) => {
    hold(near);
    if (!isUp) return;
    const { hostname, port } = new URL(server.url);
    const far = connect(port, hostname);
    hold(far);
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  context.after(() => {
    sockets.forEach((socket) => socket.destroy());
    relay.close();
  });
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    goSilent() {
      isUp = false;
      sockets.forEach((socket) => socket.unpipe());
    },
    mend() {
      isUp = true;
    },
  };
}

const failWith = (status, code) => (route) => route.fulfill({ status, json: { status, code } });

test('a link that dies silently is noticed, and the turn that came meanwhile is shown', async (context) => {
  const link = await fragileLink(context);
  const { match, white, black } = await duel({ clock: LIVE });
  const page = await visit(`${link.url}/#/match/${match.id}`, { session: black });
  await page.locator('.log li').first().waitFor();
  link.goSilent();
  await takeTurn(match, white);
  // Sooner than the stream's own silence could give it away.
  await page.getByText('Reconnecting').waitFor({ timeout: 15_000 });
  link.mend();
  assert.equal(await prompt(page), 'Roll');
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
});

test('a stream that fails with a 500 is opened again', async () => {
  const { match, white } = await duel({ visibility: 'public' });
  const spectator = await visit('/#/rules');
  expectFailedRequest(/status of 500/);
  await spectator.route('**/stream?*', failWith(500, 'internal_error'), { times: 2 });
  await spectator.goto(`${server.url}/#/match/${match.id}`);
  await sees(spectator, 'Reconnecting');
  await showsBoard(spectator, (await takeTurn(match, white)).game.board);
  await spectator.getByText('Reconnecting').waitFor({ state: 'detached' });
});

/** White confirms a play that cannot get through. */
async function confirmOffline() {
  const scene = await duel();
  const page = await openMatch(scene.match, scene.white);
  await playUntil(page, 'Confirm');
  expectFailedRequest(/net::ERR_/);
  await page.route('**/move?*', (route) => route.abort());
  await button(page, 'Confirm').click();
  await sees(page, 'It counts only once the server has it');
  return { ...scene, page };
}

test('a play confirmed offline says so, holds back a resignation, and survives a reload', async () => {
  const { page } = await confirmOffline();
  const played = await boardOn(page);
  await button(page, 'Match options').click();
  await sees(page, 'Your last action is still being sent');
  assert.ok(await button(page, 'Resign this game').isDisabled());

  await page.reload();
  await sees(page, 'It counts only once the server has it');
  await page.unrouteAll();
  await showsBoard(page, played);
  assert.deepEqual(await playOn(page), ['rolled', 'moved']);
  await button(page, 'Match options').click();
  await sees(page, 'You can resign a game only when it is your turn');
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage.kotra).unsent), []);
});

test('a play that arrives too late is not made, and the player is told on any page', async () => {
  const { page, match, black } = await confirmOffline();
  await page.goto(`${server.url}/#/rules`);
  await page.reload();
  const { game } = await command(match, black, 'forfeit');
  expectFailedRequest(/status of 412/);
  await page.unrouteAll();
  await sees(page, 'That was not done. The match has moved on');
  assert.deepEqual(game.board, RACE);
});

test('a play that the server keeps failing on stays on the board, to be confirmed again', async () => {
  const { match, white } = await duel();
  const page = await openMatch(match, white);
  await playUntil(page, 'Confirm');
  expectFailedRequest(/status of 500/);
  await page.route('**/move?*', failWith(500, 'internal_error'), { times: 3 });
  await button(page, 'Confirm').click();
  await sees(page, 'may or may not have done that');
  await button(page, 'Confirm').click();
  await page.locator('.log .notation').waitFor();
});

test('a forfeit that cannot get through says so for as long as it waits, and is made when it can', async () => {
  const { match, white } = await duel();
  const page = await openMatch(match, white);
  expectFailedRequest(/net::ERR_/);
  await page.route('**/forfeit?*', (route) => route.abort());
  for (const label of ['Match options', 'Forfeit the match', 'Forfeit the match']) await button(page, label).click();
  await page.locator('.status', { hasText: 'It counts only once the server has it' }).waitFor();
  await page.reload();
  await page.locator('.status', { hasText: 'It counts only once the server has it' }).waitFor();
  await page.unrouteAll();
  await sees(page, 'wins the match by forfeit');
});
