// Getting better: alternatives, rollouts, sharing, where one loses most, and practice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { analysed, rowsOf } from './past.js';
import { button, sees, spot } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, visit, visitPatiently } from './support.js';

const cells = (row) => row.locator('th, td').allTextContents();

/** A rollout of the usual length would take minutes in a debug build. */
const shortenRollouts = (page) =>
  page.route('**/rollouts', (route) => route.continue({ postData: { ...route.request().postDataJSON(), trials: 2 } }));

test('a decision shows its alternatives with their chances, which can be rolled out', async () => {
  const { session, id, decisions } = await analysed();
  const page = await visitPatiently(`/#/analysis/${id}`, { session, ...SMALL_PHONE });
  await button(page, 'Alternatives').click();
  const rows = page.locator('.alternatives tbody tr');
  await rows.first().waitFor();
  assert.equal((await cells(rows.first()))[0], '8/5 6/5');
  const [{ chances, loss }, played] = [decisions[0], await cells(rows.filter({ hasText: 'Played' }))];
  const figures = [chances.win, chances.win_gammon, chances.lose_gammon].map((chance) => 100 * chance);
  for (const [index, figure] of [...figures, loss].entries()) {
    assert.ok(
      Math.abs(played[index + 1].replace(/.*\(−|\)/g, '') - figure) < (index < 3 ? 0.06 : 0.0011),
      String(played),
    );
  }
  await shortenRollouts(page);
  await button(page, 'Roll it out').click();
  await page.getByRole('progressbar').waitFor();
  await sees(page, 'Rolled out 2 times each');
  assert.match(await rows.filter({ hasText: 'Played' }).innerText(), /±\d/);

  const take = decisions.find(({ kind }) => kind === 'take');
  await page.goto(`${server.url}/#/analysis/${id}?at=${take.seq}`);
  await button(page, 'Alternatives').click();
  await page.locator('.outcomes', { hasText: 'Drop−1.000' }).waitFor();
  const taken = await page.locator('.outcomes dd').first().textContent();
  assert.ok(Math.abs(Number(taken.replace('−', '-')) + take.double_take) < 0.0011, taken);
});

test('an analysis has the player’s own score first, and is shared by a link once it is public, or by a picture', async () => {
  const { session, id } = await analysed();
  await server.call(session, `/imports/${id}`, { side: 'black' }, 'PATCH');
  const page = await visitPatiently(`/#/analysis/${id}`, { session });
  await page.locator('.heading', { hasText: 'Backgammon\u00a0· 0–4' }).waitFor();
  await button(page, 'Share').click();
  await page.waitForFunction(() => document.querySelector('.diagram')?.naturalWidth);
  const picture = await fetch(await page.getByRole('textbox', { name: 'Picture' }).inputValue());
  assert.match(await picture.text(), / to 3[^]*To play 3-1/);
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  expectFailedRequest(/status of 404/);
  const friend = await visit(link);
  await sees(friend, 'It may be private');
  await page.getByLabel('Let others see').check();
  await sees(page, 'Anyone who has the link');
  await friend.reload();
  await friend.locator('.decision', { hasText: /3-1.*Blunder/ }).waitFor();
});

test('statistics say where the player loses most, and each row leads to its decisions', async () => {
  const { session } = await analysed();
  const page = await visit('/#/stats', { session });
  const groups = page.locator('.card', { hasText: 'Where you lose most' });
  assert.match((await rowsOf(groups, 1))[0], /^Opening[^]*100%$/);
  await groups.getByLabel('Opponent').check();
  await groups.getByRole('link', { name: /^Bo/ }).click();
  await page.getByRole('heading', { name: 'Bo', exact: true }).waitFor();
  await rowsOf(page, 3);
  await page.goBack();
  await groups.getByRole('link', { name: /^Bo/ }).waitFor();
  await groups.getByLabel('Score').check();
  await groups.getByRole('link', { name: 'You need 2, they need 3' }).click();
  await page.getByRole('heading', { name: 'You need 2, they need 3' }).waitFor();
  assert.match((await rowsOf(page, 1))[0], /^Cube: Double/);
});

test('mistakes are practised on the board until none is due', async () => {
  const { session } = await analysed();
  const page = await visitPatiently('/#/stats', { session, ...SMALL_PHONE });
  await page.getByRole('link', { name: 'Practise your mistakes (3)' }).click();
  const answers = { 'Do you double?': ['Double', 'No double'] };
  for (let due = 3; due > 0; due--) {
    await sees(page, `${due} to go`);
    const question = await page.locator('.status strong').textContent();
    const action = answers[question]?.shift();
    if (action) await button(page, action).tap();
    else await playPoint(page);
    await page
      .locator('.status', { hasText: action === 'Double' ? /^That loses 0\.\d+Best: No double/ : /^Right/ })
      .waitFor();
    assert.equal(await page.locator('.arrow').count(), action ? 0 : 2);
    await button(page, 'Next').tap();
  }
  await sees(page, 'Nothing is due');
  assert.deepEqual(answers, { 'Do you double?': [] });
});

/** 8/5 6/5 */
async function playPoint(page) {
  await sees(page, 'How do you play 3-1?');
  assert.ok(await button(page, 'Check').isDisabled());
  await spot(page, 'source', 8).tap();
  await spot(page, 'target', 5).tap();
  await spot(page, 'source', 6).tap();
  await spot(page, 'target', 5).tap();
  await button(page, 'Check').tap();
}
