// Tournaments, from making one to its winner.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, eventually, sees } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, visit } from './support.js';

const pairing = (page, hasText) => page.locator('.pairing', { hasText });

async function confirm(page, label, answer = label) {
  await button(page, label).click();
  await button(page.getByRole('dialog'), answer).click();
}

async function enter(id, names, body = {}) {
  const sessions = [];
  for (const name of names) {
    sessions.push(await server.signUp(name));
    await server.call(sessions.at(-1), `/tournaments/${id}/join`, body);
  }
  return sessions;
}

test('a private live league is made, joined by its link, played, and won', async () => {
  const host = await visit('/#/tournaments', SMALL_PHONE);
  await button(host, 'New tournament').click();
  await host.getByLabel('The tournament’s name').fill('Winter <i>league');
  await host.getByLabel('Your name').fill('Freyja');
  await host.getByLabel('Clock').selectOption('live');
  await button(host, 'Create the tournament').click();
  await host.getByRole('heading', { name: 'Winter <i>league' }).waitFor();
  await sees(host, 'You are in.');
  assert.equal(await button(host, 'Start the tournament').count(), 0);
  const address = await host.getByLabel('Invitation link').inputValue();

  expectFailedRequest(/status of 404/);
  const guest = await visit(address.split('?')[0]);
  await sees(guest, 'you need its invitation link');
  await guest.goto(address);
  await guest.getByLabel('Your name').fill('Loki');
  await button(guest, 'Join the tournament').click();
  await sees(guest, '2 players');
  assert.equal(await button(guest, 'Cancel the tournament').count(), 0);

  await confirm(host, 'Start the tournament', 'Start now');
  for (const page of [host, guest]) await page.waitForURL(/#\/match\//);
  const { id } = await server.matchOn(guest);
  const { session } = await guest.evaluate(() => JSON.parse(localStorage.kotra));
  // Each page adds entropy as it opens, which a match that is over would refuse.
  await eventually(async () => {
    const { events } = await server.matchOn(guest);
    return events.filter(({ type }) => type === 'entropy_added').length === 2;
  });
  await server.call(session, `/matches/${id}/forfeit`, {});
  await host.getByRole('link', { name: 'To the tournament' }).click();
  await sees(host, 'Freyja wins the tournament');
  const rows = await host.locator('.standings tbody tr').allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.split(/\s+/).join(' ')),
    ['1 Freyja 1 0 1–0', '2 Loki 0 1 0–1'],
  );
  assert.equal(await pairing(host, 'Loki').getByRole('link').getAttribute('href'), `#/replay/${id}`);
});

test('a knockout at real boards is run from a phone, with a result corrected', async () => {
  const session = await server.signUp('Referee');
  const terms = { variant: 'backgammon', length: 5 };
  const cup = { name: 'Cup', format: 'knockout', visibility: 'public', over_the_board: true, max_players: 3, terms };
  const { id } = await server.call(session, '/tournaments', cup);
  await enter(id, ['Top', 'Anna', 'Boris']);
  const page = await visit(`/#/tournament/${id}`, { ...SMALL_PHONE, session });
  const report = async (box, label, winner, scores = {}) => {
    await button(box, label).click();
    await page.getByRole('radio', { name: winner }).check();
    for (const [name, score] of Object.entries(scores)) await page.getByLabel(`Score of ${name}`).fill(score);
    await button(page, 'Save the result').click();
  };
  await pairing(page, 'Top').getByText('Bye').waitFor();
  assert.equal(await pairing(page, 'Top').getByRole('button').count(), 0);

  expectFailedRequest(/status of 422/);
  await report(pairing(page, 'Anna'), 'Enter result', 'Anna', { Anna: '2', Boris: '5' });
  await sees(page, 'The loser’s score must be below the winner’s');
  await button(page, 'Close').click();
  await report(pairing(page, 'Anna'), 'Enter result', 'Anna');
  await page.locator('.pairing .winner', { hasText: 'Anna' }).waitFor();
  await report(pairing(page, 'Anna'), 'Edit result', 'Boris', { Anna: '2', Boris: '5' });
  await page.locator('.pairing .winner', { hasText: /Boris.*5/ }).waitFor();

  await button(page, 'Later round').click();
  await report(pairing(page, /Top.*Boris/), 'Enter result', 'Boris');
  await sees(page, 'Boris wins the tournament');
  await button(page, 'Earlier round').click();
  await pairing(page, 'Anna').waitFor();
  expectFailedRequest(/status of 409/);
  await report(pairing(page, 'Anna'), 'Edit result', 'Anna', { Anna: '5', Boris: '2' });
  await sees(page, 'A later match or result rests on this winner');
  await button(page, 'Close').click();
  await button(page, 'Later round').click();
  await button(pairing(page, /Top.*Boris/), 'Edit result').click();
  await button(page, 'Clear the result').click();
  await button(pairing(page, /Top.*Boris/), 'Enter result').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);

  await page.setViewportSize({ width: 1200, height: 800 });
  await page.locator('.bracket .pairing').nth(2).waitFor();
});

test('a public tournament is found, joined and left, and its organiser removes a player and cancels it', async () => {
  const session = await server.signUp('Organiser');
  const terms = { clock: { delay_seconds: 86400, reserve_seconds: 86400 } };
  const open = { name: 'Open for all', format: 'round_robin', visibility: 'public', terms };
  const { id } = await server.call(session, '/tournaments', open);
  await enter(id, ['Rude', 'Polite']);
  const player = await visit('/#/tournaments', { session: await server.signUp('Walker') });
  await player.getByRole('link', { name: /Open for all/ }).click();
  await button(player, 'Join the tournament').click();
  await button(player, 'Leave the tournament').click();
  await sees(player, '2 players');
  await button(player, 'Join the tournament').click();
  await sees(player, '3 players');

  const organiser = await visit(`/#/tournament/${id}`, { session });
  await button(organiser, 'Remove a player').click();
  await button(organiser.getByRole('dialog').locator('.row', { hasText: 'Rude' }), 'Remove').click();
  await button(organiser.getByRole('dialog', { name: 'Remove', exact: true }), 'Remove').click();
  await sees(organiser, '2 players');
  await confirm(organiser, 'Start the tournament', 'Start now');
  await pairing(organiser, 'Walker').getByRole('link', { name: 'Watch' }).waitFor();

  await player.reload();
  await player.getByRole('link', { name: /Polite.*Round 1.*Play/ }).waitFor();
  await confirm(organiser, 'Cancel the tournament');
  await sees(organiser, 'This tournament was cancelled');
  const left = await organiser.locator('main button:visible').allTextContents();
  assert.deepEqual(left, ['Edit the tournament', 'Download the results']);
});

test('a rated live tournament asks for its start, in the player’s own time zone', async () => {
  const session = await server.signUp('Punctual');
  const page = await visit('/#/tournaments', { session, timezoneId: 'Europe/Moscow' });
  await button(page, 'New tournament').click();
  await page.getByLabel('The tournament’s name').fill('On the dot');
  assert.equal(await page.getByLabel('Rated').count(), 0);
  await page.getByRole('radio', { name: 'Anyone' }).check();
  await page.getByLabel('Rated').check();
  await page.getByLabel('Clock').selectOption('blitz');
  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await page.getByLabel('Start', { exact: true }).fill(`${day}T19:30`);
  await button(page, 'Create the tournament').click();
  await sees(page, /It starts on .*19:30\./);
  const [{ starts_at, terms }] = (await server.call(session, '/tournaments?player=me')).items;
  assert.deepEqual([starts_at, terms.rated], [`${day}T16:30:00Z`, true]);
});
