// Entering the throws of a real board.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardWith, button, enterDice, eventually, playUntil, prompt, sees, showsBoard, spot } from './player.js';
import { RACE, command, duel, openMatch, playOn, sitDown } from './scenes.js';
import { server } from './support.js';

const throwsOn = async (page) =>
  (await server.matchOn(page)).events.filter(({ type }) => type.endsWith('rolled')).map(({ dice }) => dice);

test('the picker names the side, starts empty and takes digits, and a throw can be corrected until it is played', async () => {
  const page = await sitDown('backgammon', RACE);
  await page.keyboard.press('Enter');
  const picker = page.getByRole('dialog', { name: 'What did White throw?' });
  await picker.waitFor();
  assert.equal(await picker.locator(':checked').count(), 0);
  await page.keyboard.press('Enter');
  await page.keyboard.type('64\n');
  await spot(page, 'target', 3).click();
  await showsBoard(page, boardWith(15, { 13: 1, 3: 1, 24: -1, 19: -9 }));

  await enterDice(page, 6, 5, 'Fix dice');
  await showsBoard(page, RACE);
  assert.deepEqual(await playOn(page), []);
  await spot(page, 'target', 2).click();
  await button(page, 'Confirm').click();
  await sees(page, 'Black’s turn');
  assert.deepEqual(await throwsOn(page), [[6, 5]]);
  assert.deepEqual((await server.matchOn(page)).game.board, boardWith(15, { 13: 1, 2: 1, 24: -1, 19: -9 }));

  await page.keyboard.type('2');
  await page.getByRole('dialog', { name: 'What did Black throw?' }).locator('[value="2"]:checked').waitFor();
});

test('an opening throw, and one with no play, are shown before they are recorded', async () => {
  const page = await sitDown('icelandic');
  await enterDice(page, 1, 2);
  await sees(page, 'White threw 1, Black 2');
  await enterDice(page, 5, 2, 'Fix dice');
  await button(page, 'Confirm').click();
  await sees(page, 'starts');
  assert.deepEqual(await throwsOn(page), [[5, 2]]);

  const stuck = await sitDown('icelandic', boardWith(6, { 6: 1, 9: 1, 13: -1 }));
  await enterDice(stuck, 5, 3);
  await sees(stuck, 'No play: only 1s, 6s and doubles count');
  assert.deepEqual(await playOn(stuck), []);
  await button(stuck, 'Confirm').click();
  await sees(stuck, 'Black’s turn');
  assert.deepEqual(await playOn(stuck), ['rolled', 'passed']);
});

test('a forced play of real dice is set out, and made once', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 1: 5, 24: -3 }), undefined, {
    terms: { auto_forced: true },
  });
  await enterDice(page, 6, 5);
  assert.equal(await prompt(page), 'Confirm');
  await button(page, 'Confirm').click();
  await sees(page, 'Black’s turn');
  assert.deepEqual(await playOn(page), ['rolled', 'moved']);
  assert.equal(await page.locator('.notice').count(), 0);
});

test('a dialog that belongs to a turn closes when another device plays it', async () => {
  const { match, white, black } = await duel({ dice_source: 'manual' });
  const page = await openMatch(match, white);
  const playElsewhere = async (session) => {
    const { plays } = await command(match, session, 'roll?include=plays', { dice: [2, 1] });
    await command(match, session, 'move', { notation: plays[0].notation });
  };
  for (const presses of [['Enter the dice'], ['Hint'], ['Match options', 'Resign this game']]) {
    for (const label of presses) await button(page, label).click();
    await page.getByRole('dialog').waitFor();
    await playElsewhere(white);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await sees(page, 'The match has moved on');
    await playElsewhere(black);
    await playUntil(page, 'Enter the dice');
  }
});

test('the play that is confirmed is the one recorded, even with automatic bearing off', async () => {
  const terms = { auto_bearoff: true };
  const page = await sitDown('backgammon', boardWith(15, { 6: 2, 2: 1, 1: 1, 24: -3 }), undefined, { terms });
  await enterDice(page, 2, 1);
  await spot(page, 'source', 6).click();
  await spot(page, 'target', 4).click();
  await spot(page, 'source', 6).click();
  await spot(page, 'target', 5).click();
  await button(page, 'Confirm').click();
  await sees(page, 'Black’s turn');
  assert.deepEqual((await server.matchOn(page)).game.board, boardWith(15, { 5: 1, 4: 1, 2: 1, 1: 1, 24: -3 }));
});

test('a throw that is corrected while the link is down is the one that counts', async () => {
  const page = await sitDown('backgammon', RACE);
  await enterDice(page, 6, 4);
  await spot(page, 'target', 3).click();
  const held = [];
  await page.route('**/plays?*', (route) => held.push(route));
  await enterDice(page, 2, 1, 'Fix dice');
  await enterDice(page, 6, 5, 'Fix dice');
  await sees(page, 'Looking up the plays');
  assert.ok(await button(page, 'Confirm').isDisabled());
  await eventually(() => held.length === 2);
  await held[1].continue();
  await spot(page, 'target', 2).click();
  await Promise.all([page.waitForEvent('requestfinished', (sent) => sent === held[0].request()), held[0].continue()]);
  await button(page, 'Confirm').click();
  await sees(page, 'Black’s turn');
  assert.deepEqual(await throwsOn(page), [[6, 5]]);
});

test('a throw can be taken back, to double first', async () => {
  const page = await sitDown('backgammon', RACE);
  await enterDice(page, 6, 4);
  await spot(page, 'target', 3).click();
  await button(page, 'Fix dice').click();
  await button(page, 'Take back the throw').click();
  await showsBoard(page, RACE);
  await button(page, 'Double').click();
  await button(page, 'Take').waitFor();
  assert.deepEqual(await playOn(page), ['doubled']);
});
