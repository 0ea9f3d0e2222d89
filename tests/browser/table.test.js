// What is round the board: its fit on a small phone, the seats, the menu, the log, hints and messages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playCommands, started } from './past.js';
import { boardWith, button, enterDice, eventually, playUntil, prompt, sees, showsBoard, spot } from './player.js';
import { BY_POST, RACE, command, duel, newPlayer, openMatch, sitDown, takeTurn } from './scenes.js';
import { PHONE, SMALL_PHONE, expectFailedRequest, server, visit } from './support.js';

/** Any roll wins White a gammon. */
const GAMMON = boardWith(15, { 1: 1, 12: -15 });

const boxOf = (page, selector) => page.locator(selector).boundingBox();
const logOf = (page) => page.locator('.log li').allTextContents();

test('a small phone shows the whole table, and a thumb can hit the tray', async () => {
  const options = { ...SMALL_PHONE, locale: 'ru-RU', terms: { clock: BY_POST } };
  const page = await sitDown('backgammon', boardWith(15, { 4: 3, 24: -1 }), undefined, options);
  await page.keyboard.type('65\n');
  const tray = await spot(page, 'target', 0).boundingBox();
  const [seat, controls] = [await boxOf(page, '.seat.near'), await boxOf(page, '.controls')];
  assert.ok(seat.y + seat.height <= controls.y, 'the controls cover the seat');
  for (const each of await page.locator('.controls button').all()) {
    const { x, y, width, height } = await each.boundingBox();
    assert.ok(y + height <= 553 && x + width <= 375, `${await each.textContent()} is out of sight`);
  }
  assert.ok(tray.height >= 44);
  for (const y of [tray.y + 3, tray.y + tray.height - 3]) await page.touchscreen.tap(180, y);
  await showsBoard(page, boardWith(15, { 4: 1, 24: -1 }));
});

test('on a short screen that is wider, the buttons do not cover the player’s clock', async () => {
  const page = await sitDown('backgammon', RACE, [2, 1], { viewport: { width: 450, height: 553 } });
  const [seat, controls] = [await boxOf(page, '.seat.near'), await boxOf(page, '.controls')];
  assert.ok(seat.y + seat.height <= controls.y);
});

test('a small phone shows every way on from a finished match', async () => {
  const { match, white, black } = await duel();
  await duel({ clock: BY_POST }, { white });
  await command(match, black, 'forfeit');
  const page = await visit(`/#/match/${match.id}`, { ...SMALL_PHONE, session: white });
  const { y, height } = await button(page, 'Next match (1)').boundingBox();
  assert.ok(y + height <= 553);
});

test('the score changes as a game is won, and the log names a gammon and the Crawford game', async () => {
  const page = await sitDown('backgammon', GAMMON, [2, 1], { pace: 'normal', start: { white_score: 2 } });
  await playUntil(page, 'Confirm');
  await button(page, 'Confirm').click();
  const scoreWhileAnnounced = await page.waitForFunction(
    () =>
      document.querySelector('.announcement').textContent.includes('gammon') &&
      document.querySelector('.near .score').textContent,
  );
  assert.equal(await scoreWhileAnnounced.jsonValue(), '4/5');
  await page.locator('.log').getByText('Game 2').waitFor();
  assert.deepEqual((await logOf(page)).slice(0, 2), [
    'Game 2: the Crawford game, with no doubling',
    'White wins 2 points: gammon',
  ]);
});

test('the menu of pass and play names its side, and a result can be put away and leads to the analysis', async () => {
  const page = await sitDown('long_nardy', RACE, undefined, { start: { turn: 'black' } });
  await button(page, 'Match options').click();
  await sees(page, 'These act for Black');
  await button(page, 'Black: Forfeit the match').click();
  await button(page, 'Black: Forfeit the match').click();
  await page.locator('.log').getByText('White wins the match by forfeit').waitFor();
  await button(page, 'Hide the result').click();
  await page.locator('.result').waitFor({ state: 'hidden' });
  const { id } = await server.matchOn(page);
  assert.equal(await page.getByRole('link', { name: 'Analysis' }).getAttribute('href'), `#/analysis/${id}`);
});

test('automatic bear-off can be turned on, and a change that is refused does not stay ticked', async () => {
  const { match, white } = await duel();
  const page = await openMatch(match, white);
  await button(page, 'Match options').click();
  const tick = async (label) => {
    await page.getByLabel(label).click();
    await page.locator('input[aria-busy]').waitFor({ state: 'detached' });
  };
  for (const label of ['Bear off for me', 'Play forced moves', 'Play forced moves']) await tick(label);
  expectFailedRequest(/status of 409/);
  await tick('Roll automatically');
  await page.getByRole('dialog').getByText('only three times a turn').waitFor();
  const ticked = await page.locator('.checks :checked').evaluateAll((boxes) => boxes.map(({ name }) => name));
  assert.deepEqual(ticked, ['auto_bearoff']);
  assert.equal((await server.matchOn(page)).white.auto_bearoff, true);
});

test('a clock stands still during a vacation, and runs again when it is over', async () => {
  const { match, white } = await duel({ clock: { delay_seconds: 3600, reserve_seconds: 600 } });
  await server.call(white, '/me/vacation', { until: new Date(Date.now() + 7_200_000) }, 'PUT');
  const page = await visit('/#/rules', { session: white });
  await page.clock.install();
  await page.goto(`${server.url}/#/match/${match.id}`);
  const seat = page.locator('.seat.near');
  await seat.getByText('away until').waitFor();
  await page.locator('.log li').first().waitFor();
  // Any news would bring the server's time back, which has not jumped.
  await page.route('**/v1/**', () => {});
  await page.clock.fastForward('03:05:00');
  await seat.getByText('away until').waitFor({ state: 'detached' });
  assert.match(await seat.getByRole('timer').textContent(), /^(4:\d\d|5:00)$/);
});

test('hints on the cube go by the score', async () => {
  // White bears off with 17 rolls of 36, and otherwise loses.
  const lastRoll = boardWith(15, { 4: 1, 3: 1, 24: -1 });
  const adviceOn = async (page) => {
    await button(page, 'Hint').click();
    const advice = await page.getByRole('dialog').textContent();
    await button(page, 'Close').click();
    return advice;
  };
  assert.match(await adviceOn(await sitDown('backgammon', lastRoll)), /Best: roll.*47\.2%/);

  const leading = await sitDown('backgammon', lastRoll, undefined, { start: { white_score: 3 } });
  assert.match(await adviceOn(leading), /Best: double.*47\.2%/);
  await button(leading, 'Double').click();
  await button(leading, 'Take').waitFor();
  assert.match(await adviceOn(leading), /Best: take.*52\.8%/);
});

test('a hint is given for real dice that have yet to be sent', async () => {
  const page = await sitDown('icelandic', boardWith(6, { 6: 1, 9: 1, 4: -1, 8: -1 }));
  await enterDice(page, 6, 1);
  await button(page, 'Hint').click();
  await page.locator('.hint').first().click();
  assert.equal(await prompt(page), 'Confirm');
});

test('by post, a play can bring the next roll with it, and one tap leads to the next match', async () => {
  const first = await duel({ clock: BY_POST });
  const second = await duel({ clock: BY_POST }, { white: first.white });
  const page = await openMatch(first.match, first.white);
  await playUntil(page, 'Confirm');
  await page.getByLabel('Roll my next turn too').check();
  await button(page, 'Confirm').click();
  await button(page, 'Next match (1)').click();
  await page.waitForURL(`**/${second.match.id}`);
  const { game } = await takeTurn(first.match, first.black);
  assert.deepEqual([game.turn, game.phase], ['white', 'move']);
});

test('seats show display names and ratings, and what a rated match did to them', async () => {
  const black = await newPlayer();
  await server.call(black, '/me', { display_name: '<b>Jón Jónsson</b>' }, 'PATCH');
  const white = await newPlayer();
  const match = await started(white, black, { variant: 'backgammon', rated: true, clock: BY_POST });
  // One who has made no play loses no rating.
  await playCommands(match, white, black, 3);
  const page = await visit(`/#/match/${match.id}`, { session: white });
  const seat = page.locator('.seat:not(.near)');
  assert.equal(await seat.locator('.person').textContent(), `${black.player.name}<b>Jón Jónsson</b>`);
  assert.equal(await seat.getByTitle('Rating').textContent(), '1500');
  const ended = await command(match, black, 'forfeit');
  const lost = -ended[ended.you].rating_change;
  await seat.getByText(`1500 −${lost.toFixed(1)}`).waitFor();
});

test('messages are counted, read and answered, also after the match, and a player can be reported', async () => {
  const { match, white, black } = await duel();
  const page = await openMatch(match, white);
  await command(match, black, 'messages', { text: '<i>Góða skemmtun</i>' });
  await button(page, 'Messages: 1 unread').waitFor();
  await playUntil(page, 'Confirm');
  await button(page, 'Messages: 1 unread').click();
  await sees(page, '<i>Góða skemmtun</i>');
  await page.getByLabel('Your message').fill('Takk');
  await button(page, 'Send').click();
  await page.locator('.messages .own').getByText('Takk').waitFor();

  await command(match, black, 'forfeit');
  await sees(page, 'You win the match');
  await command(match, black, 'messages', { text: 'Rude words' });
  await sees(page, 'Rude words');
  await button(page, 'Report this player').click();
  await page.getByLabel('What happened?').fill('Was rude');
  const [report] = await Promise.all([page.waitForResponse('**/reports'), button(page, 'Send the report').click()]);
  assert.equal(report.status(), 201);
  assert.deepEqual(report.request().postDataJSON(), { player: black.player.id, match_id: match.id, text: 'Was rude' });
  await button(page, 'Messages').waitFor();
});

test('a tournament’s match leads to its tournament', async () => {
  const players = [await newPlayer(), await newPlayer()];
  const terms = { name: 'Cup', format: 'knockout', visibility: 'public', max_players: 2, terms: { clock: BY_POST } };
  const { id } = await server.call(players[0], '/tournaments', terms);
  for (const player of players) await server.call(player, `/tournaments/${id}/join`, {});
  const match = await eventually(async () => (await server.call(players[0], '/matches?player=me')).items[0]);
  const page = await visit(`/#/match/${match.id}`, { session: players[0] });
  assert.equal(
    await page.getByRole('link', { name: 'Tournament, round 1' }).getAttribute('href'),
    `#/tournament/${id}`,
  );
});

test('a phone that is turned shows the whole board, with what was half played', async () => {
  const page = await sitDown('backgammon', RACE, [6, 4], PHONE);
  await spot(page, 'target', 7).tap();
  await page.setViewportSize({ width: 800, height: 390 });
  await page.waitForFunction(() => document.querySelector('.board').getBoundingClientRect().bottom <= innerHeight);
  const [checker, ring] = ['.checker.white[data-place="7"] .body', '.spot[data-place="7"] circle'];
  const middle = async (selector) =>
    page
      .locator(selector)
      .boundingBox()
      .then(({ y, height }) => y + height / 2);
  assert.ok(Math.abs((await middle(checker)) - (await middle(ring))) < 2);
});

test('the next roll is offered only where a person would wait for a double that is possible', async () => {
  const session = await newPlayer();
  const terms = { variant: 'backgammon', length: 5, side: 'white' };
  const start = { board: RACE, turn: 'white' };
  const againstBot = await server.call(session, '/matches', { ...terms, start, opponent: 'bot-easy' });
  const deadCube = await duel(
    { start: { ...start, white_score: 4, black_score: 3, crawford: false } },
    { white: session },
  );
  for (const match of [againstBot, deadCube.match]) {
    const page = await openMatch(match, session);
    await playUntil(page, 'Confirm');
    await sees(page, 'Confirm your play');
    assert.equal(await page.getByLabel('Roll my next turn too').count(), 0);
  }
});

test('the board says that a double rolls again, and what moves a last checker', async () => {
  const page = await sitDown('icelandic', boardWith(6, { 6: 1, 13: -1, 15: -1 }));
  await page.locator('.status', { hasText: 'A last checker moves only on a 1 or a 6' }).waitFor();
  await enterDice(page, 4, 4);
  await sees(page, 'a last checker needs a 1 or a 6');
  await button(page, 'Confirm').click();
  await page.locator('.status', { hasText: 'White’s turnA double rolls again' }).waitFor();

  const { match, white, black } = await duel({ dice_source: 'manual', start: { board: RACE, turn: 'black' } });
  const doubler = await visit(`/#/match/${match.id}`, { session: white });
  const { plays } = await command(match, black, 'roll?include=plays', { dice: [1, 1] });
  await command(match, black, 'move', { notation: plays[0].notation });
  await doubler.locator('.log .notation').waitFor();
  await button(doubler, 'Double').click();
  await sees(doubler, 'doubles to 2');
  assert.doesNotMatch(await doubler.locator('.status').textContent(), /again/);
});

test('a half-typed message outlasts a tap outside, and the closing of the messages', async () => {
  const { match, white } = await duel();
  const page = await openMatch(match, white);
  await button(page, 'Messages').click();
  await page.getByLabel('Your message').fill('Good lu');
  await page.mouse.click(5, 5);
  assert.ok(await page.getByRole('dialog').isVisible());
  await page.keyboard.press('Escape');
  await button(page, 'Messages').click();
  assert.equal(await page.getByLabel('Your message').inputValue(), 'Good lu');
});
