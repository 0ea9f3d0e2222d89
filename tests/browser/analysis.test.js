// A match's analysis, and the statistics page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { CLOCK, forfeited, imported, playedMatch, rowsOf, someone, started } from './past.js';
import { button, sees, showsBoard } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, visitPatiently } from './support.js';

const card = (page, name) => page.locator('.card', { has: page.getByRole('heading', { name }) });

/** The steps that the board shows as arrows, once it has some for this choice. */
async function arrows(page, choice) {
  const drawn = page.locator(`.play.${choice} .arrow`);
  await drawn.first().waitFor();
  return (await drawn.evaluateAll((all) => all.map(({ dataset }) => dataset.step))).sort();
}

const numberIn = (text) => Number(text.replace('−', '-'));

const says = (page, pattern) => page.locator('.decision', { hasText: pattern }).waitFor();

test('one tap from the replay analyses a match, and steps through its errors with the best play drawn', async () => {
  const session = await someone('student');
  const { id } = await imported(session);
  const page = await visitPatiently(`/#/replay/${id}`, { session, ...SMALL_PHONE });
  await page.getByRole('link', { name: 'Analysis' }).click();
  await says(page, /3-1Ann.*Blunder.*Best8\/5 6\/5Played6\/5 6\/3/);
  const analysis = await server.call(session, `/matches/${id}/analysis`);
  const { events } = await server.call(session, `/matches/${id}/record.json`);
  await showsBoard(page, events.find(({ board }) => board).board);
  assert.deepEqual(await arrows(page, 'best'), ['6/5', '8/5']);
  // The verdict is below the fold, so the first tap only brings it into view.
  await button(page, 'Next ›').tap();
  await page.getByRole('radio', { name: 'Played' }).check();
  assert.deepEqual(await arrows(page, 'played'), ['6/3', '6/5']);
  for (const [index, { pr, luck }] of [analysis.white, analysis.black].entries()) {
    const shown = await page.locator('.summary tbody tr').nth(index).locator('td').allTextContents();
    const [shownPr, shownLuck] = shown.map(numberIn);
    assert.ok(Math.abs(shownPr - pr) < 0.051 && Math.abs(shownLuck - luck) < 0.0051, String(shown));
  }
  const errors = analysis.decisions.filter(({ loss }) => loss >= 0.04);
  assert.equal(await page.locator('.graph .line').count(), 3);
  assert.equal(await page.locator('.graph .dot').count(), errors.length);

  await button(page, 'Next ›').tap();
  await says(page, /CubeAnn.*BestNo doublePlayedDouble.*No double [+−]/);
  const equities = (await page.locator('.note').textContent()).match(/[+−][\d.]+/g).map(numberIn);
  assert.ok(Math.abs(equities[0] - equities[1] - errors[1].loss) < 0.002, `${equities} are at this score and cube`);
  assert.equal(await page.locator('.arrow').count(), 0);
  for (const part of ['.board', '.decision', '.stepper']) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y > -1 && y + height < 554, `${part} is on the screen`);
  }
  await page.keyboard.press('ArrowRight');
  await says(page, /CubeBo.*BestTakePlayedDrop.*drop −1\.000/);
  assert.ok(page.url().includes(`?at=${errors[2].seq}&`));
  await page.reload();
  await says(page, /CubeBoGame 1/);
  await page.getByLabel('Whose').selectOption('black');
  await button(page, 'Next ›').tap();
  await says(page, /CubeBoGame 2/);
  await page.reload();
  await says(page, /CubeBoGame 2/);
  assert.equal(await page.getByLabel('Whose').inputValue(), 'black');
  assert.ok(await button(page, 'Next ›').isDisabled());

  const { width } = await page.locator('.graph svg').boundingBox();
  await page.locator('.graph svg').tap({ position: { x: width - 2, y: 20 } });
  await says(page, /6-1Bo.*Crawford game.*Right/);
  await page.getByRole('link', { name: 'Replay' }).click();
  await page.locator('.caption', { hasText: '13/7 8/7' }).waitFor();
  await page.goBack();
  await says(page, /6-1Bo.*Crawford game/);
});

for (const variant of ['icelandic', 'icelandic_traditional', 'long_nardy']) {
  test(`the best play of every roll in ${variant} is drawn for the side that rolled it`, async () => {
    const [white, black] = [await someone('white'), await someone('black')];
    const { id } = await forfeited(white, black, { variant }, variant === 'long_nardy' ? 8 : 24);
    const page = await visitPatiently(`/#/analysis/${id}`, { session: black });
    await page.getByLabel('Stop at').selectOption('all');
    const { decisions } = await server.call(black, `/matches/${id}/analysis`);
    const plays = [...decisions.entries()].filter(([, { dice, best }]) => dice && best);
    assert.ok(plays.length > 0);
    for (const [index, { side }] of plays) {
      await page.locator('.stops li').nth(index).dispatchEvent('click');
      const starts = (await arrows(page, 'best')).map((step) => `[data-place="${parseInt(step)}"]`);
      assert.ok(await page.locator(`.checker.${side}:is(${starts})`).count());
    }
  });
}

test('an analysis shows its progress and its failure, and waits for a visitor’s word and for the match’s end', async () => {
  const { id, session, loser } = await playedMatch();
  expectFailedRequest(/status of 404/);
  const page = await visitPatiently(`/#/analysis/${id}`);
  await button(page, 'Analyse it').waitFor();
  let report = { status: 'queued' };
  // The page asks again as soon as it is answered.
  await page.route(/\/analysis(\?|$)/, (route) => setTimeout(100).then(() => route.fulfill({ json: report })));
  await button(page, 'Analyse it').click();
  await sees(page, 'Waiting for its turn');
  report = { status: 'running', progress: 0.4 };
  await sees(page, 'Judging every decision: 40%');
  report = { status: 'failed' };
  await sees(page, 'could not be analysed');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.locator('.graph').waitFor();

  await page.goto(`${server.url}/#/analysis/${(await started(session, loser, { visibility: 'public' })).id}`);
  await sees(page, 'once it is over');
});

test('statistics analyse all one’s matches, give PR by month, and lead to the worst decision', async () => {
  const session = await someone('improver');
  await imported(session, { date: '2019.03.01' });
  await imported(session, { date: '2020.11.30', black: 'Cy' });
  const page = await visitPatiently('/#/stats', { session, timezoneId: 'America/Chicago' });
  await sees(page, 'Matches analysed: 0 of 2');
  await button(page, 'Analyse all my matches').click();
  await sees(page, 'Matches analysed: 2 of 2');
  const { periods } = await server.call(session, '/players/me/stats?source=all&by=month');
  const months = await rowsOf(card(page, 'Quality of play'), 2);
  assert.match(months[0], new RegExp(`^Nov 2020[^]*${Math.floor(periods[1].analysis.pr)}\\.\\d$`));
  assert.match(months[1], /^Mar 2019/);

  const [worst] = (await server.call(session, '/me/decisions?sort=loss')).items;
  const links = card(page, 'Your worst decisions').getByRole('link');
  assert.match(await links.filter({ hasText: 'Cy' }).first().innerText(), /30\sNov\s2020/);
  await links.first().click();
  await says(page, `Game ${worst.game}`);
  assert.ok(page.url().endsWith(`/analysis/${worst.match_id}?at=${worst.seq}`));
  await showsBoard(page, worst.board);
  await page.goBack();
  await page.getByLabel('Matches').selectOption('played');
  await sees(page, 'Results appear here');
});

test('statistics show the result and the rating chart, and one’s own rank below the first 20 leaders', async () => {
  const terms = { variant: 'long_nardy', rated: true, clock: CLOCK };
  const session = await someone('last');
  for (let winners = 0; winners < 21; winners++) await forfeited(await someone('leader'), session, terms, 3);
  const page = await visitPatiently('/#/stats', { session });
  const [{ rating }] = (await server.call(session, '/players/me/ratings')).items;
  assert.equal(await page.locator('.rating').textContent(), String(Math.round(rating)));
  assert.equal(await page.locator('.figures dd').first().textContent(), '0–21');
  assert.equal(await page.getByRole('group', { name: 'Rating' }).locator('circle').count(), 21);
  await sees(page, 'You are No. 22');
  await card(page, 'Leaders').getByRole('button', { name: 'Show more' }).click();
  assert.match((await rowsOf(card(page, 'Leaders'), 22)).at(-1), /^22\s+last-/);
});

test('a player’s page has their display name, says if they are blocked, and unblocks and reports them', async () => {
  const [session, rude] = [await someone('polite'), await someone('rude')];
  await server.call(rude, '/me', { display_name: 'Mr Rude' }, 'PATCH');
  const page = await visitPatiently(`/#/stats/${rude.player.id}`, { session });
  await page.locator('.title', { hasText: `Mr Rude${rude.player.name}` }).waitFor();
  await button(page, 'Block').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Block' }).click();
  await button(page, 'Unblock').waitFor();
  await page.reload();
  await sees(page, 'You have blocked this player');
  assert.equal(await button(page, 'Block').or(button(page, 'Challenge')).count(), 0);
  await button(page, 'Unblock').click();
  await button(page, 'Block').waitFor();
  assert.deepEqual((await server.call(session, '/me/blocks')).items, []);

  await page.getByRole('button', { name: 'Report' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('Insults.');
  const [response] = await Promise.all([page.waitForResponse(/reports/), page.locator('dialog .primary').click()]);
  assert.deepEqual([response.ok(), response.request().postDataJSON().player], [true, rude.player.id]);
});
