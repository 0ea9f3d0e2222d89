// A thumb that taps twice by accident, and one that taps quickly on purpose.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardWith, button, playUntil, prompt, sees, showsBoard, spot } from './player.js';
import { RACE, command, duel, openMatch, playOn, sitDown, takeTurn } from './scenes.js';
import { SMALL_PHONE, server } from './support.js';

const GUARD_MS = 500;
const THUMB = { ...SMALL_PHONE, tapGuard: true };
const SERVER_DICE = { ...THUMB, terms: { dice_source: 'server' } };

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Runs `presses` while the page's timers stand still, so that they count as quick however slow the machine is. */
async function inAnInstant(page, presses) {
  // The timers of an earlier press and of the latest position are real, and the false clock could neither stop nor
  // clear them. One of the same length that is set now fires after them.
  await page.locator('html:not(.shielded)').waitFor();
  await page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), GUARD_MS);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await presses();
  await page.clock.resume();
}

/** Taps a control, and 200 ms later by the page's clock the same place, once `replacement` has appeared. */
async function tapTwice(page, control, replacement) {
  await control.tap({ trial: true });
  const place = await centreOf(control);
  await inAnInstant(page, async () => {
    await page.touchscreen.tap(...place);
    await replacement.waitFor();
    await page.clock.runFor(200);
    await page.touchscreen.tap(...place);
  });
}

test('a second tap neither answers nor dismisses a warning, and resigns nothing', async () => {
  const page = await sitDown('backgammon', boardWith(15, { 13: 15, 24: -3 }), undefined, THUMB);
  const questions = [
    ['White: Forfeit the match', 'The whole match is lost at once'],
    ['White: Resign this game', 'Choose what to give up'],
  ];
  for (const [label, question] of questions) {
    await button(page, 'Match options').tap();
    await tapTwice(page, button(page, label), page.getByText(question));
    await page.getByText(question).waitFor({ timeout: 1000 });
    await button(page, 'Close').tap();
  }
  assert.deepEqual(await playOn(page), []);
});

test('in pass and play, a second tap or key neither rolls nor answers a double for the friend', async () => {
  const page = await sitDown('backgammon', RACE, undefined, SERVER_DICE);
  await playUntil(page, 'Confirm');
  await tapTwice(page, button(page, 'Confirm'), button(page, 'Roll').and(page.locator(':enabled')));
  await tapTwice(page, button(page, 'Double'), button(page, 'Drop'));
  await button(page, 'Take').tap();
  await playUntil(page, 'Confirm');
  await button(page, 'Confirm').focus();
  await inAnInstant(page, async () => {
    await page.keyboard.press('Enter');
    await page.locator('[data-key="Enter"]', { hasText: 'Roll' }).waitFor();
    await page.keyboard.press('Enter');
  });
  assert.equal(await prompt(page), 'Roll');
  assert.deepEqual(await playOn(page), ['rolled', 'moved', 'doubled', 'took', 'rolled', 'moved']);
});

test('a double that arrives under a tapping thumb is not answered until it can have been read', async () => {
  const { match, white, black } = await duel();
  const page = await openMatch(match, white, THUMB);
  await playUntil(page, 'Confirm');
  await button(page, 'Confirm').tap();
  await sees(page, `${black.player.name} to play`);
  await inAnInstant(page, async () => {
    await command(match, black, 'double');
    await button(page, 'Take').waitFor();
    await page.touchscreen.tap(...(await centreOf(button(page, 'Take'))));
  });
  await button(page, 'Drop').tap();
  await sees(page, 'wins 1 point');
  assert.equal((await server.matchOn(page)).black.score, 1);
});

test('a press on Roll is not lost when Double comes to life beside it', async () => {
  const { match, white, black } = await duel();
  const page = await openMatch(match, white, { tapGuard: true });
  await playUntil(page, 'Confirm');
  await button(page, 'Confirm').click();
  await sees(page, `${black.player.name} to play`);
  await inAnInstant(page, async () => {
    await takeTurn(match, black);
    await button(page, 'Double').waitFor();
    await page.mouse.move(...(await centreOf(button(page, 'Roll'))));
    await page.mouse.down();
  });
  await button(page, 'Double').and(page.locator(':enabled')).waitFor();
  await page.mouse.up();
  await button(page, 'Undo').waitFor();
});

test('four quick taps bear off four checkers, and four on Undo bring them back', async () => {
  const start = boardWith(15, { 2: 6, 24: -1 });
  const page = await sitDown('backgammon', start, [2, 2], { ...THUMB, pace: 'normal' });
  const tapFourTimes = async (control) => {
    const place = await centreOf(control);
    await inAnInstant(page, async () => {
      for (let taps = 0; taps < 4; taps++) await page.touchscreen.tap(...place);
    });
  };
  await tapFourTimes(spot(page, 'chosen', 2));
  await showsBoard(page, boardWith(15, { 2: 2, 24: -1 }));
  await tapFourTimes(button(page, 'Undo'));
  await showsBoard(page, start);
});
