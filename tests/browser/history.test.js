// Finished matches: the list, replays, files, statistics and the check of the dice.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, sees, showsBoard } from './player.js';
import { server, visit } from './support.js';

let pairs = 0;

/** A rated backgammon match that Black forfeits after a few turns. */
async function playedMatch() {
  const seats = { white: await server.signUp(`winner-${++pairs}`), black: await server.signUp(`loser-${pairs}`) };
  const clock = { delay_seconds: 600, reserve_seconds: 600 };
  const terms = {
    variant: 'backgammon',
    length: 3,
    side: 'white',
    opponent: seats.black.player.id,
    rated: true,
    clock,
  };
  const { id } = await server.call(seats.white, '/matches', terms);
  let match = await server.call(seats.black, `/matches/${id}/join?include=plays`, { entropy: 'salt' });
  for (let commands = 0; commands < 11; commands++) {
    const [command, body] = match.plays ? ['move', { steps: match.plays[0].steps }] : ['roll', {}];
    match = await server.call(seats[match.waiting_for], `/matches/${id}/${command}?include=plays`, body);
  }
  await server.call(seats.black, `/matches/${id}/forfeit`, {});
  return { id, session: seats.white, record: await server.call(seats.white, `/matches/${id}/record.json`) };
}

async function importRecord(page, contents) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()]);
  await chooser.setFiles({ name: 'match', mimeType: 'text/plain', buffer: Buffer.from(contents) });
  await page.getByRole('slider').waitFor();
}

test('a match found in the history replays to every position, by slider, button and key', async () => {
  const { session, record } = await playedMatch();
  const page = await visit('/#/history', { session });
  await page.getByLabel('Result').selectOption('lost');
  await sees(page, 'No matches found');
  await page.getByLabel('Result').selectOption('won');
  await page.getByRole('link', { name: /loser-/ }).click();

  const boards = record.events.flatMap(({ board }) => board ?? []);
  const plays = page.locator('.moves li:has(.notation)');
  await showsBoard(page, boards[0]);
  for (const [index, board] of boards.slice(1).entries()) {
    await plays.nth(index).click();
    await showsBoard(page, board);
  }
  await page.getByRole('slider').fill('0');
  await showsBoard(page, boards[0]);
  await button(page, 'Play').click();
  await showsBoard(page, boards.at(-1));
  await plays.nth(0).click();
  await page.keyboard.press('ArrowRight');
  await showsBoard(page, boards[2]);
});

test('the check of the dice passes a true record and catches an altered throw, play or secret', async () => {
  const { id, session, record } = await playedMatch();
  const page = await visit(`/#/replay/${id}`, { session });
  await button(page, 'Check the dice').click();
  await sees(page, `${record.events.filter((event) => 'draw' in event).length} throws, recomputed`);

  const alterations = [
    [
      'Throw 1 does not follow',
      ({ events }) => events.find(({ draw, dice }) => draw === 0 && (dice[0] = (dice[0] % 6) + 1)),
    ],
    [
      'not of the dice that were thrown',
      ({ events }) => events.find(({ type, dice }) => type === 'moved' && (dice[0] = (dice[0] % 6) + 1)),
    ],
    ['not the one that the server committed to', ({ match }) => (match.fairness.secret = '00'.repeat(32))],
  ];
  for (const [verdict, alter] of alterations) {
    const json = structuredClone(record);
    alter(json);
    await page.route('**/record.json', (route) => route.fulfill({ json }), { times: 1 });
    await page.reload();
    await button(page, 'Check the dice').click();
    await sees(page, verdict);
  }
});

test('a downloaded match file imports again, and can be removed', async () => {
  const { id, session, record } = await playedMatch();
  const page = await visit(`/#/replay/${id}`, { session });
  await button(page, 'Download').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: '.mat' }).click(),
  ]);
  await page.goto(`${server.url}/#/history`);
  await importRecord(page, await readFile(await download.path()));
  await button(page, 'To the end').click();
  await showsBoard(page, record.match.game.board);
  await button(page, 'Remove').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await page.locator('.row').waitFor();
  assert.equal(await page.locator('.row').count(), 1);
});

test('an imported name stays text', async () => {
  const { session, record } = await playedMatch();
  const name = '<b id="bold">Ása</b> & co';
  record.match.white.name = name;
  const page = await visit('/#/history', { session });
  await importRecord(page, JSON.stringify(record));
  await sees(page, name);
  await page.goBack();
  await page.locator('.row', { hasText: name }).waitFor();
  assert.equal(await page.locator('#bold').count(), 0);
});

test('statistics show the result, the rating chart and the leaders', async () => {
  const { session } = await playedMatch();
  const page = await visit('/#/stats', { session });
  const {
    items: [{ rating }],
  } = await server.call(session, '/players/me/ratings');
  assert.equal(await page.locator('.rating').textContent(), String(Math.round(rating)));
  assert.equal(await page.locator('.figures dd').first().textContent(), '1–0');
  assert.equal(await page.getByRole('group', { name: 'Rating' }).locator('circle').count(), 1);
  await page.getByRole('link', { name: session.player.name }).nth(1).waitFor();
});
