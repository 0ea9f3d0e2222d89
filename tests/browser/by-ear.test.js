// Playing with a screen reader and a keyboard, and no pointer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardWith, button, prompt, sees, showsBoard } from './player.js';
import { RACE, command, duel, newPlayer, openMatch, sitDown } from './scenes.js';
import { server, visit } from './support.js';

const hears = (page, hasText) => page.locator('.spoken[role=log]', { hasText }).waitFor();

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.slice(0, 40));

async function throwAndPlay(match, session, dice, notation) {
  await command(match, session, 'roll', { dice });
  if (notation) await command(match, session, 'move', { notation });
}

test('a whole match is played with one key, the focus never leaves the game, and its end is told', async () => {
  const session = await newPlayer();
  const start = { board: boardWith(15, { 6: 3, 8: 1, 19: -6 }), turn: 'white' };
  const terms = { variant: 'backgammon', opponent: 'bot-easy', side: 'white', start };
  const page = await openMatch(await server.call(session, '/matches', terms), session);
  await button(page, 'Roll').focus();
  while ((await prompt(page)) !== 'Rematch') {
    assert.ok(await page.evaluate(() => document.activeElement.matches('.table *')), await focused(page));
    await page.keyboard.press('Enter');
  }
  await hears(page, /You roll \d and \d\..*Easy bot rolls \d and \d\.\s*Easy bot plays \d+ to/);
  await hears(page, /wins \d points?.*Score: \S+ \d, Easy bot \d\..*wins? the match/);
});

test('an opponent’s dice, hit and pass are told in the listener’s own numbers', async () => {
  const board = {
    ...boardWith(14, { 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2, 13: 1, 20: 1, 17: -2 }),
    white_off: 1,
    black_off: 13,
  };
  const { match, white, black } = await duel({ dice_source: 'manual', start: { board, turn: 'black' } });
  const page = await visit(`/#/match/${match.id}`, { session: white });
  await sees(page, 'to play');
  await throwAndPlay(match, black, [3, 1], '8/5* 8/7');
  await hears(page, `${black.player.name} rolls 3 and 1.`);
  await hears(page, /plays (17 to 20, hitting; 17 to 18|17 to 18; 17 to 20, hitting)\./);
  await page.keyboard.press('b');
  await hears(page, /Your turn\. White: Bar × 1, 13 × 1, .* Black: 20 × 1, 18 × 1, Off × 13\. Score: .* Cube: 1\./);

  const stuck = await duel({
    variant: 'icelandic',
    dice_source: 'manual',
    start: { board: boardWith(6, { 6: 1, 9: 1, 13: -1, 15: -1 }), turn: 'white' },
  });
  const waiting = await visit(`/#/match/${stuck.match.id}`, { session: stuck.black });
  await sees(waiting, 'to play');
  await throwAndPlay(stuck.match, stuck.white, [5, 3]);
  await hears(waiting, 'No play: only 1s, 6s and doubles count.');
});

test('in pass and play, the position, the spots and the last play have the numbers of the side to play', async () => {
  const page = await sitDown('backgammon', RACE, [6, 4]);
  await page.locator('.spot.target[data-place="3"]').click();
  await button(page, 'Confirm').click();
  await hears(page, /White plays 12 to 1[68]; 1[68] to 22/);
  await page.keyboard.type('21\n');
  await button(page, 'Move from 6').waitFor();
  assert.match(await page.locator('.board').getAttribute('aria-label'), /^White: 22 × 1, 12 × 1.* Black: 6 × 9, 1 × 1/);
});

test('the cube and resignations have keys, and Enter answers neither', async () => {
  const { match, white, black } = await duel();
  const [first, second] = [await openMatch(match, white), await visit(`/#/match/${match.id}`, { session: black })];
  await first.keyboard.press('d');
  await button(second, 'Take').waitFor();
  await second.keyboard.press('Enter');
  await second.keyboard.press('n');
  await hears(first, 'drops.');

  const again = await duel({ start: { board: boardWith(15, { 13: 15, 19: -9 }), turn: 'white' } }, { white, black });
  for (const page of [first, second]) await page.goto(`${server.url}/#/match/${again.match.id}`);
  await button(first, 'Roll').waitFor();
  await first.keyboard.press('r');
  await first.getByRole('dialog').waitFor();
  assert.equal(await focused(first), 'Go back');
  await first.getByRole('button', { name: /single game/ }).press('Enter');
  await button(second, 'Accept').waitFor();
  await second.keyboard.press('y');
  await hears(first, 'accepts the resignation');
});

test('a new match is shown from its opening throw, however much was played before its page opened', async () => {
  const session = await newPlayer();
  let match;
  do {
    match = await server.call(session, '/matches', { opponent: 'bot-easy', side: 'white' });
  } while (match.waiting_for === 'white' && !match.events.some(({ type }) => type === 'passed'));
  const { board } = match.events.find(({ type }) => type === 'game_started');
  const page = await visit('/#/rules', { session, pace: 'normal' });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(`${server.url}/#/match/${match.id}`);
  await page.locator('.table .die.white').and(page.locator('.dice:has(.die.black) .die')).waitFor();
  await showsBoard(page, board);
  await page.clock.resume();
  await hears(page, /^White threw \d, Black \d\./);
});
