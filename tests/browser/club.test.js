// A club's evening, run from the organiser's phone.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import jsQR from 'jsqr';
import { someone } from './past.js';
import { button, sees } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, visit } from './support.js';

/** What a camera would make of the picture. */
async function scan(picture) {
  const pixels = await picture.evaluate(async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(240, 240).getContext('2d');
    canvas.drawImage(image, 0, 0, 240, 240);
    return btoa(Array.from(canvas.getImageData(0, 0, 240, 240).data, (byte) => String.fromCharCode(byte)).join(''));
  });
  return jsQR(new Uint8ClampedArray(Buffer.from(pixels, 'base64')), 240, 240).data;
}

async function enterByName(page, names) {
  await button(page, 'Add players by name').click();
  for (const name of names) {
    await page.keyboard.type(`${name}\n`);
    await sees(page, `${name} is in`);
  }
}

async function report(page, within) {
  await button(within, 'Enter result').first().click();
  await page.getByRole('dialog').getByRole('radio').first().check();
  await button(page, 'Save the result').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

test('a Swiss is made, joined by its QR code and by name, edited, reported, corrected and saved', async () => {
  const session = await someone('organiser');
  const host = await visit('/#/tournaments', { session, ...SMALL_PHONE });
  await button(host, 'New tournament').click();
  await host.getByLabel('The tournament’s name').fill('Friday');
  for (const choice of ['Swiss', 'At real boards', 'Latecomers may join', 'Players enter'])
    await host.getByLabel(choice).check();
  await host.getByLabel('Rounds').fill('3');
  await button(host, 'Create the tournament').click();
  await button(host, 'QR code').click();
  const player = await visit(await scan(host.getByRole('img', { name: 'QR code' })), SMALL_PHONE);
  await player.getByLabel('Your name').fill('Loki');
  await button(player, 'Join the tournament').click();
  await sees(player, 'You are in');

  await button(host, 'Close').click();
  await enterByName(host, ['Jón Jónsson', '<i>Björk']);
  expectFailedRequest(/status of 4(22|09)/);
  await host.keyboard.type('jón jónsson\n');
  await sees(host, 'That name is in the tournament already');
  await button(host, 'Close').click();
  await button(host, 'Edit the tournament').click();
  await host.getByLabel('Description').fill('Doors at 7.');
  await host.getByLabel('Rounds').fill('2');
  await button(host, 'Save the changes').click();
  await host.locator('.masthead', { hasText: /2\srounds.*Doors at 7/ }).waitFor();
  await button(host, 'Start the tournament').click();
  await button(host, 'Start now').click();
  await sees(host, 'Round 1 of 2');
  await enterByName(host, ['Sigga']);
  await button(host, 'Close').click();

  await player.reload();
  await report(player, player.locator('.card', { hasText: 'Your matches' }));
  assert.equal(await button(player, 'Enter result').or(button(player, 'Edit result')).count(), 0);
  await host.reload();
  await button(host, 'Edit result').click();
  await button(host, 'Clear the result').click();
  await host.getByRole('dialog').waitFor({ state: 'detached' });
  for (let tables = 2; tables > 0; tables--) await report(host, host.locator('.rounds'));
  await sees(host, 'Round 2 of 2');
  await host.locator('.rounds', { hasText: 'Sigga' }).waitFor();
  for (let tables = 2; tables > 0; tables--) await report(host, host.locator('.rounds'));
  await host.locator('.champion').waitFor();
  assert.equal(await host.evaluate(() => document.documentElement.scrollWidth), 375);
  const [download] = await Promise.all([host.waitForEvent('download'), button(host, 'Download the results').click()]);
  assert.match(await readFile(await download.path(), 'utf8'), /Jón Jónsson/);
});

for (const visibility of ['private', 'public']) {
  test(`a player who is removed from a ${visibility} tournament is told, until they close the note`, async () => {
    const [organiser, session] = [await someone('strict'), await someone('removed')];
    const terms = { name: 'Winter', format: 'knockout', over_the_board: true, visibility };
    const { id, invite_code } = await server.call(organiser, '/tournaments', terms);
    await server.call(session, `/tournaments/${id}/join`, { invite_code });
    const page = await visit(`/#/tournament/${id}`, { session });
    await sees(page, 'You are in');
    await page.goto('about:blank');
    await server.call(organiser, `/tournaments/${id}/remove`, { player: session.player.id });
    expectFailedRequest(/status of 404/);
    const note = page.locator('.removals', { hasText: 'You are no longer in “Winter”' });
    for (const address of ['/', `/#/tournament/${id}`]) {
      await page.goto(server.url + address);
      await note.waitFor();
    }
    await page.getByRole('heading', { name: visibility === 'public' ? 'Winter' : 'cannot be shown' }).waitFor();
    await button(note, 'Close').click();
    await note.waitFor({ state: 'detached' });
  });
}
