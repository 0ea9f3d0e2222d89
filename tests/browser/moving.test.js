// Making a play, from set positions with set dice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardWith, button, enterDice, prompt, sees, showsBoard, spot } from './player.js';
import { sitDown } from './scenes.js';
import { PHONE, expectFailedRequest, server } from './support.js';

const targets = (page) =>
  page.locator('.spot.target').evaluateAll((spots) => spots.map((each) => each.dataset.place).sort());

test('an animated capture sends the last checker to its corner, and undo brings both back', async () => {
  const start = boardWith(6, { 6: 1, 9: 1, 4: -1, 8: -1 });
  const page = await sitDown('icelandic', start, [6, 1], { pace: 'normal' });
  assert.equal(await page.locator('.corner').count(), 8);
  await spot(page, 'source', 9).click();
  await spot(page, 'hits', 8).click();
  await showsBoard(page, boardWith(6, { 6: 1, 8: 1, 1: -1 }));
  assert.ok(await button(page, 'Confirm').isDisabled());
  await button(page, 'Undo').click();
  await showsBoard(page, start);
});

test('the board says why a roll has no play', async () => {
  const page = await sitDown('icelandic', boardWith(6, { 6: 1, 9: 1, 13: -1 }));
  await enterDice(page, 5, 3);
  await sees(page, 'No play: only 1s, 6s and doubles count');
  await button(page, 'Confirm').click();
  await enterDice(page, 4, 4);
  await sees(page, 'No play: a last checker needs a 1 or a 6');

  const blocked = await sitDown('backgammon', boardWith(15, { 24: 1, 23: -2, 22: -2 }));
  await enterDice(blocked, 2, 1);
  await sees(blocked, 'No play: every move is blocked');
});

test('only legal targets are shown, and a checker can be dragged through both dice', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 24: 2, 13: 2, 18: -2 }), [6, 3]);
  await spot(page, 'source', 24).click();
  await spot(page, 'chosen', 24).waitFor();
  assert.deepEqual(await targets(page), ['15', '21']);
  await spot(page, 'source', 13).hover();
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 4 });
  const { x, y } = await spot(page, 'target', 4).boundingBox();
  await page.mouse.move(x + 20, y + 60, { steps: 4 });
  await page.mouse.up();
  await button(page, 'Confirm').click();
  await sees(page, 'Black’s turn');
  assert.deepEqual((await server.matchOn(page)).game.board, boardWith(15, { 24: 2, 13: 1, 4: 1, 18: -2 }));
});

test('a finger can drag a checker off the board', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 4: 2, 2: 1, 24: -1 }), [4, 2], PHONE);
  const touchscreen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => touchscreen.send('Input.dispatchTouchEvent', { type, touchPoints });
  const { x, y } = await spot(page, 'source', 4).boundingBox();
  await touch('touchStart', { x: x + 14, y: y + 40 });
  for (const down of [60, 80, 100]) await touch('touchMove', { x: x + 14, y: y + down });
  const tray = await spot(page, 'target', 0).boundingBox();
  await touch('touchMove', { x, y: tray.y + tray.height / 2 });
  await touch('touchEnd');
  await showsBoard(page, boardWith(15, { 4: 1, 2: 1, 24: -1 }));
});

test('a turn that bears off can be played by keyboard alone', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 2: 1, 1: 2, 24: -3 }), [6, 5]);
  await page.keyboard.press('ArrowRight');
  while ((await prompt(page)) === 'move') await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await sees(page, 'Black’s turn');
  assert.deepEqual((await server.matchOn(page)).game.board, boardWith(15, { 1: 1, 24: -3 }));
});

test('a second tap on a checker plays the first die, and tapping the dice swaps them', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 1, 24: -1 }), [2, 5]);
  await spot(page, 'chosen', 13).click();
  await showsBoard(page, boardWith(15, { 8: 1, 24: -1 }));
  await button(page, 'Undo').click();
  await page.locator('.die').first().click();
  await spot(page, 'chosen', 13).click();
  await showsBoard(page, boardWith(15, { 11: 1, 24: -1 }));
});

test('a play whose reply is lost is sent again, and made once', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 1, 24: -1 }), [2, 5]);
  await spot(page, 'target', 6).click();
  expectFailedRequest(/net::ERR_FAILED/);
  await page.route('**/move?*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const [repeat] = await Promise.all([page.waitForResponse('**/move?*'), button(page, 'Confirm').click()]);
  assert.equal(await repeat.headerValue('Idempotency-Replayed'), 'true');
  await sees(page, 'Black’s turn');
  assert.equal(await page.locator('.log .notation').count(), 1);
});

test('a hint is set out on the board, ready to confirm', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 6: 1, 5: 1, 24: -1 }), [6, 5]);
  await button(page, 'Hint').click();
  await page.locator('.hint').first().click();
  await button(page, 'Confirm').click();
  await sees(page, 'White wins 1 point');
});

test('a resignation can be declined, raised and accepted', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 15, 24: -3 }));
  for (const [level, answer] of [
    ['single game, 1 point', 'Decline'],
    ['gammon, 2 points', 'Accept'],
  ]) {
    await prompt(page);
    await button(page, 'Match options').click();
    await button(page, 'White: Resign this game').click();
    await button(page, `Resign: ${level}`).click();
    await button(page, answer).click();
  }
  await sees(page, 'Black wins 2 points');
});

test('a resignation that cannot be bettered warns that it is final', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 14, 24: -3 }));
  await button(page, 'Match options').click();
  await button(page, 'White: Resign this game').click();
  await sees(page, 'The game is lost at once');
  await button(page, 'Resign: single game, 1 point').click();
  await sees(page, 'Black wins 1 point');
});

test('with one checker chosen, another can be dragged from a point that the first could go to', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 2, 8: 2, 24: -2 }), [5, 1]);
  await spot(page, 'source', 13).click();
  await spot(page, 'target', 8).hover();
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 4 });
  await spot(page, 'target', 3).hover();
  await page.mouse.up();
  await showsBoard(page, boardWith(15, { 13: 2, 8: 1, 3: 1, 24: -2 }));
});
