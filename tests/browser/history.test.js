// Finished matches: the list and its search, replays, the check of the dice, and the rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CLOCK, forfeited, imported, playedMatch, rowsOf, someone, started } from './past.js';
import { button, sees, showsBoard } from './player.js';
import { OPERATOR_KEY, SMALL_PHONE, expectFailedRequest, plainHttpUrl, server, visit } from './support.js';

const FAILURE = { status: 500, json: { code: 'internal_error' } };

let longHistory;

/** A player with 27 matches: 22 against Anna, and before those 5 against Boris. */
function veteran() {
  longHistory ??= (async () => {
    const [session, anna, boris] = await Promise.all(['veteran', 'Anna', 'Boris'].map(someone));
    for (let played = 0; played < 27; played++) await forfeited(session, played < 5 ? boris : anna);
    return session;
  })();
  return longHistory;
}

test('“Show more” never mixes two searches, whichever reply comes first', async () => {
  const page = await visit('/#/history', { session: await veteran() });
  await rowsOf(page, 20);
  // In one go, so that the tap comes before typing has paused, however slow the machine.
  await page.getByLabel('Opponent').evaluate((field) => {
    field.value = 'Anna';
    field.dispatchEvent(new Event('input', { bubbles: true }));
    document.querySelector('.list-end button').click();
  });
  await page.waitForURL(/opponent=Anna/);
  await rowsOf(page, 20);
  await button(page, 'Show more').click();
  assert.ok((await rowsOf(page, 22)).every((row) => row.startsWith('Anna')));

  await page.getByLabel('Opponent').fill('');
  await rowsOf(page, 20);
  const held = new Promise((resolve) => page.route(/cursor=/, resolve, { times: 1 }));
  await button(page, 'Show more').click();
  await page.getByLabel('Opponent').fill('Boris');
  await rowsOf(page, 5);
  await Promise.all([
    page.waitForEvent('requestfinished', (request) => /cursor=/.test(request.url())),
    (await held).continue(),
  ]);
  await page.evaluate(() => fetch('/v1/bots'));
  assert.ok((await rowsOf(page, 5)).every((row) => row.startsWith('Boris')));
});

test('a page that fails says so, keeps the rows before it and can be tried again', async () => {
  const page = await visit('/#/history', { session: await veteran() });
  expectFailedRequest(/status of 500/);
  await page.route(/cursor=/, (route) => route.fulfill(FAILURE), { times: 1 });
  await button(page, 'Show more').click();
  await page.getByRole('alert').getByText('The server failed').waitFor();
  await rowsOf(page, 20);
  await button(page, 'Try again').click();
  await rowsOf(page, 27);

  await page.route(/result=lost/, (route) => route.fulfill(FAILURE), { times: 1 });
  await page.getByLabel('Result').selectOption('lost');
  await button(page, 'Try again').waitFor();
  assert.equal(await page.locator('.row, .empty').count(), 0);
});

test('Back returns to the same search, rows and place', async () => {
  const page = await visit('/#/history', { session: await veteran(), ...SMALL_PHONE });
  await page.getByLabel('Result').selectOption('won');
  await rowsOf(page, 20);
  await button(page, 'Show more').click();
  const row = page.locator('.row').nth(23);
  await row.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const { y } = await row.boundingBox();
  await row.click();
  await button(page, 'To the end').click();
  const reached = await page.getByRole('slider').inputValue();
  await page.goBack();
  await rowsOf(page, 27);
  assert.equal(await page.getByLabel('Result').inputValue(), 'won');
  assert.equal((await row.boundingBox()).y, y);
  await page.goForward();
  assert.equal(await page.getByRole('slider').inputValue(), reached);
});

test('an opponent is found by any name that a row shows, or a part of it', async () => {
  const [session, human] = [await someone('Gudrun'), await someone('Sigurdur')];
  await server.call(human, '/me', { display_name: 'Siggi the Bold' }, 'PATCH');
  await forfeited(session, human);
  await imported(session, { black: 'Falafel Jones' });
  await server.call(session, '/matches', { opponent: 'bot-medium' });
  const searches = {
    'en-GB': {
      'Medium bot': /^Medium bot/,
      jones: /^Falafel Jones/,
      gu: /^Sigurdur.*Siggi the Bold/,
      BOLD: /^Sigurdur/,
      [`${human.player.name} (Siggi the Bold)`]: /^Sigurdur/,
      med: /^Medium/,
    },
    'ru-RU': { 'средний бот': /^Средний бот/, сред: /^Средний бот/, бот: /^Средний бот/ },
  };
  for (const [locale, expectations] of Object.entries(searches)) {
    const page = await visit('/#/history', { session, locale });
    for (const [text, shown] of Object.entries(expectations)) {
      await page.locator('[name=opponent]').fill(text);
      await page.waitForURL((url) => url.hash.endsWith(`?${new URLSearchParams({ opponent: text })}`));
      assert.match((await rowsOf(page, 1))[0], shown);
    }
  }
  const visitor = await visit('/#/history?player=Medium bot');
  await visitor.getByRole('heading', { name: 'Matches of Medium bot' }).waitFor();
  await visitor.getByLabel('Player').fill('Nobody');
  await sees(visitor, 'No player’s name begins with “Nobody”');
});

test('another player’s history is told from their side, and a row has its year', async () => {
  const { session: winner, loser } = await playedMatch();
  await imported(loser, { date: '2019.01.01' });
  const page = await visit(`/#/history?player=${winner.player.name}`, {
    session: loser,
    timezoneId: 'America/Chicago',
  });
  assert.match((await rowsOf(page, 1))[0], /^loser-[^]*forfeit\s· Rating \+3\.5[^]*Won$/);
  await page.getByLabel('Player').fill('');
  const [played, fromFile] = await rowsOf(page, 2);
  assert.match(played, new RegExp(`^winner-[^]*Rating −3\\.5[^]* ${new Date().getFullYear()}[^]*Lost$`));
  assert.match(fromFile, /1 Jan 2019/);
});

test('the history is in order of each match’s last change, which its row shows', async () => {
  const [session, early, late] = await Promise.all(['busy', 'early', 'late'].map(someone));
  const { id } = await started(session, early);
  await forfeited(session, late);
  await server.call(early, `/matches/${id}/forfeit`, {});
  const [first, second] = await rowsOf(await visit('/#/history', { session }), 2);
  assert.match(first, /^early-/);
  assert.match(second, /^late-/);
});

test('a row gives only one’s own deadline, and says how a challenge ended', async () => {
  const [white, black, third] = await Promise.all(['white', 'black', 'third'].map(someone));
  const { waiting_for } = await started(white, black, { variant: 'backgammon', clock: CLOCK });
  for (const [side, session] of Object.entries({ white, black })) {
    const [row] = await rowsOf(await visit('/#/history', { session }), 1);
    assert.equal(row.includes('Move by'), side === waiting_for, row);
  }
  for (const canceller of [third, white]) {
    const { id } = await server.call(third, '/matches', { opponent: white.player.id });
    await server.call(canceller, `/matches/${id}/cancel`, {});
  }
  const ofThird = await visit('/#/history', { session: third });
  // The reasons are fetched after the rows are drawn.
  for (const reason of ['was declined', 'was withdrawn']) await sees(ofThird, reason);
  const [declined, withdrawn] = await rowsOf(ofThird, 2);
  assert.match(declined, /^white-[^]*was declined/);
  assert.match(withdrawn, /was withdrawn/);
});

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

test('over plain HTTP, the check of the dice says in both languages that it needs HTTPS', async () => {
  const { id, session } = await playedMatch();
  const page = await visit(`${plainHttpUrl()}/#/replay/${id}`, { session });
  await button(page, 'Check the dice').click();
  await sees(page, 'The check needs HTTPS');
  await button(page, 'Close').click();
  await button(page, 'RU: Русский').click();
  await button(page, 'Проверить кости').click();
  await sees(page, 'Для проверки нужен HTTPS');
});

test('the replay and the log say that a match ended by forfeit or on time', async () => {
  const [session, other] = [await someone('white'), await someone('black')];
  const late = await started(session, other, { clock: { delay_seconds: 1, reserve_seconds: 1 } });
  const endings = { 'by forfeit': await forfeited(session, other), 'on time': late };
  const page = await visit('/', { session });
  for (const [hasText, { id }] of Object.entries(endings)) {
    await page.goto(`${server.url}/#/match/${id}`);
    await page.locator('.log:not(.moves) li', { hasText }).waitFor();
    await page.getByRole('link', { name: 'Replay' }).click();
    await page.locator('.outcome', { hasText }).waitFor();
    await button(page, 'To the end').click();
    await page.locator('.caption', { hasText }).waitFor();
  }
});

test('the replay and the log name a gammon and mark the Crawford game', async () => {
  const session = await someone('importer');
  const { id } = await imported(session);
  const page = await visit(`/#/match/${id}`, { session });
  await page.locator('.log li', { hasText: 'Game 3: the Crawford game' }).waitFor();
  await page.locator('.log li', { hasText: '2 points: gammon' }).waitFor();
  await page.getByRole('link', { name: 'Replay' }).click();
  await page.locator('.moves li', { hasText: 'gammon' }).click();
  await page.locator('.heading', { hasText: 'Crawford' }).waitFor();
  assert.equal(await page.locator('.cube').count(), 0);
  await button(page, 'To the start').click();
  await page.locator('.heading', { hasNotText: 'Crawford' }).waitFor();
  await page.locator('.cube').waitFor();
});

test('a small phone shows a replay’s board and its buttons together', async () => {
  const { id, session } = await playedMatch();
  const page = await visit(`/#/replay/${id}`, { session, ...SMALL_PHONE });
  await page.locator('.caption small').waitFor();
  for (const part of ['.board', '.transport']) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= SMALL_PHONE.viewport.height, `${part} is on the screen`);
  }
});

test('the rules of both languages say who attacks, how far a double moves and where a last checker goes', async () => {
  const facts = {
    'en-GB': [/White is the attacker/, /4-4 is four points twice/, /it stays there|stays where it is/],
    'ru-RU': [/Белые догоняют/, /4-4 — это дважды по четыре/, /там и остаётся|никуда не прыгает/],
  };
  for (const [locale, patterns] of Object.entries(facts)) {
    for (const variant of ['icelandic', 'icelandic_traditional']) {
      const text = await (await visit(`/#/rules/${variant}`, { locale })).locator('.prose').innerText();
      for (const pattern of patterns) assert.match(text, pattern);
    }
  }
});

test('a replay keeps its place through a reload, and leads to the match’s messages and rematch', async () => {
  const { id, session } = await playedMatch();
  const page = await visit('/#/history', { session });
  await page.locator('a.row').click();
  await page.getByRole('slider').fill('4');
  await page.locator('.caption', { hasText: '5 / ' }).waitFor();
  await page.reload();
  await page.locator('.caption', { hasText: '5 / ' }).waitFor();
  await page.getByRole('link', { name: 'Rematch and messages' }).click();
  await page.waitForURL(`**/match/${id}`);
  await button(page, 'Rematch').waitFor();
  await button(page, 'Messages').click();
  await button(page, 'Report this player').waitFor();
  await page.goBack();
  await page.locator('.caption', { hasText: '5 / ' }).waitFor();
});

test('a replay says that its match was voided', async () => {
  const { id, session } = await playedMatch();
  await server.call({ token: OPERATOR_KEY }, `/operator/matches/${id}/void`, { reason: 'Arranged.' });
  const page = await visit(`/#/replay/${id}`, { session });
  await sees(page, 'The match was voided');
  assert.equal(await page.locator('.outcome', { hasText: 'You win' }).count(), 0);
});
