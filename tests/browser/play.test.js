// Whole matches, played by clicking, with the server's own dice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, boardOn, button, nextToAct, playUntil, prompt, sees, showsBoard } from './player.js';
import { PHONE, expectFailedRequest, server, visit } from './support.js';

test('a visitor plays a whole Icelandic game against a bot, checks its dice and asks for a rematch', async () => {
  const page = await visit('/', { ...PHONE, bundled: false });
  await button(page, 'Play now').click();
  await playUntil(page, 'Rematch');

  const match = await server.matchOn(page);
  assert.equal(match.variant, 'icelandic');
  assert.equal(match.result.reason, 'score');
  assert.deepEqual(await boardOn(page), match.game.board);
  await sees(page, match.result.winner === match.you ? 'You win the match' : 'Medium bot wins the match');

  await page.getByRole('link', { name: 'Replay' }).click();
  await button(page, 'Check the dice').click();
  await sees(page, 'The dice check out');
  await page.goBack();
  await button(page, 'Rematch').click();
  await page.waitForURL((url) => !url.hash.includes(match.id));
  const rematch = await server.matchOn(page);
  assert.equal(rematch.status, 'playing');
  assert.notEqual(rematch.you, match.you);
});

test('two browsers play backgammon live through an invite link, with a double', async () => {
  const host = await visit('/');
  await host.getByRole('radio', { name: 'Backgammon' }).check();
  await button(host, 'Invite a friend').click();
  await host.getByLabel('Clock').selectOption('live');
  await host.getByLabel('Your name').fill('Ása');
  await button(host, 'Create the invitation').click();

  const friend = await visit(await host.getByLabel('Invitation link').inputValue(), PHONE);
  await sees(friend, 'Ása invites you to a match');
  await friend.getByLabel('Your name').fill('Маша');
  await button(friend, 'Join the match').click();
  await sees(host, 'Маша');
  await friend.getByRole('timer').first().waitFor();

  const pages = [host, friend];
  const playTurn = async () => {
    const page = await nextToAct(pages);
    await playUntil(page, 'Confirm');
    await act(page);
    return page;
  };
  const taker = await playTurn();
  const doubler = pages.find((page) => page !== taker);
  await button(doubler, 'Double').click();
  await sees(taker, 'doubles to 2');
  await button(taker, 'Take').click();
  for (const page of pages) await page.getByRole('img', { name: 'Cube: 2' }).waitFor();
  assert.equal(await prompt(doubler), 'Roll');
  assert.equal(await button(doubler, 'Double').count(), 0);
  for (let clicks = 0; clicks < 12; clicks++) await act(await nextToAct(pages));
  while ((await prompt(await nextToAct(pages))) !== 'Roll') await act(await nextToAct(pages));

  const { game, events } = await server.matchOn(host);
  assert.equal(game.cube_value, 2);
  assert.ok(events.filter(({ type }) => type === 'moved').length > 1);
  for (const page of pages) await showsBoard(page, game.board);

  await button(friend, 'Match options').click();
  await button(friend, 'Forfeit the match').click();
  await button(friend, 'Forfeit the match').click();
  await sees(host, 'You win the match by forfeit');
  await button(friend, 'Rematch').click();
  await sees(host, 'A rematch has been offered');
  await button(host, 'Rematch').click();
  await friend.getByRole('timer').first().waitFor();
});

test('a game goes on through a restart, and a play confirmed meanwhile is made once', async () => {
  const [white, black] = [await server.signUp('Þórður'), await server.signUp('Ольга')];
  const { id } = await server.call(white, '/matches', { variant: 'long_nardy', opponent: 'Ольга' });
  await server.call(black, `/matches/${id}/join`, {});
  const pages = [await visit(`/#/match/${id}`, { session: white }), await visit(`/#/match/${id}`, { session: black })];
  const mover = await nextToAct(pages);
  const watcher = pages.find((page) => page !== mover);
  await playUntil(mover, 'Confirm');
  const drafted = await boardOn(mover);

  expectFailedRequest(/net::ERR_|status of 503/);
  await server.stop();
  for (const page of pages) await sees(page, 'Connection lost');
  await button(mover, 'Confirm').click();
  await server.start();

  await showsBoard(watcher, drafted);
  await playUntil(watcher, 'Confirm');
  await act(watcher);
  assert.equal(await prompt(mover), 'Roll');
  const { game, events } = await server.matchOn(mover);
  assert.equal(events.filter(({ type }) => type === 'moved').length, 2);
  await showsBoard(mover, game.board);
  for (const page of pages) await page.getByText('Connection lost').waitFor({ state: 'detached' });
});

test('a clock that runs out ends the match on the page', async () => {
  const session = await server.signUp('Hurried');
  const clock = { delay_seconds: 1, reserve_seconds: 1 };
  const { id } = await server.call(session, '/matches', { variant: 'backgammon', opponent: 'me', clock });
  await sees(await visit(`/#/match/${id}`, { session }), 'wins the match on time');
});
