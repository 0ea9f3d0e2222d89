// Importing on the History page: files, folders, zips and exports.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { forfeited, imported, matchFile, playedMatch, rowsOf, someone } from './past.js';
import { button, hurryUntil, sees, showsBoard } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, visit } from './support.js';

const file = (name, contents) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });

/** Uncompressed, so that files of one length give zips of one size. */
const zipOf = (name, text) => zipSync({ [name]: Buffer.from(text) }, { level: 0 });

/** A folder on the disk, until the test ends. */
async function folderOf(context, files) {
  const parent = await mkdtemp(join(tmpdir(), 'kotra-import-'));
  context.after(() => rm(parent, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    const path = join(parent, 'matches', name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, Buffer.from(contents));
  }
  return join(parent, 'matches');
}

async function choose(page, files, label = 'Choose files or a zip') {
  await button(page, 'Import').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()]);
  await chooser.setFiles(files);
}

async function answer(page, names) {
  await page.getByRole('dialog', { name: 'Which name is yours?' }).getByRole('textbox').fill(names);
  await button(page, 'Start the import').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** The numbers imported, duplicate and refused, once the import has ended. */
async function totals(page, heading = 'The import is done') {
  await page.getByRole('heading', { name: heading }).waitFor();
  return (await page.locator('.import dd').allTextContents()).map(Number);
}

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return file(download.suggestedFilename(), await readFile(await download.path()));
}

/** In the page. Playwright's own routes cannot pass on a body that is a Blob. */
function loseFirstBatchReply() {
  const { fetch } = window;
  window.batchesSent = 0;
  window.fetch = async (url, request) => {
    const reply = await fetch(url, request);
    if (!url.includes('batch') || ++window.batchesSent > 1) return reply;
    await reply.text();
    throw new TypeError('The link broke.');
  };
}

const claimedSides = async (session) => (await server.call(session, '/matches?player=me')).items.map(({ you }) => you);

test('a dropped folder is imported whole, with an account of every file', async (context) => {
  const session = await someone('collector');
  // A browser lists a folder a hundred entries at a time.
  const copies = Array.from({ length: 101 }, (_, index) => [`copies/${index}.mat`, matchFile()]);
  const folder = await folderOf(context, {
    ...Object.fromEntries(copies),
    '2020/финал.mat': matchFile({ white: 'Cy', black: 'ann92' }),
    'old.zip': zipOf('semi.mat', matchFile({ black: 'Di' })),
    'broken.zip': 'PK\x03\x04 cut short',
    'notes.txt': 'Buy new dice.',
    '.DS_Store': 'litter',
  });
  const page = await visit('/#/history', { session });
  await sees(page, 'No matches found');
  expectFailedRequest(/status of 422/);
  const devtools = await page.context().newCDPSession(page);
  const drag = (type) =>
    devtools.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  await drag('dragEnter');
  await drag('dragOver');
  await sees(page, 'Drop match files');
  await drag('drop');
  await sees(page, '105 files');
  await answer(page, 'Ann\nann92');
  assert.deepEqual(await totals(page), [3, 100, 2]);
  await page.locator('.import .row', { hasText: /matches\/notes\.txt.*cannot be read/ }).waitFor();
  await page.getByRole('link', { name: 'matches/old.zip/semi.mat' }).waitFor();
  await page.getByRole('link', { name: 'matches/2020/финал.mat' }).waitFor();
  assert.deepEqual((await claimedSides(session)).sort(), ['black', 'white', 'white']);
  await button(page, 'Close').click();
  await rowsOf(page, 3);
});

test('a phone chooses a folder, and a name that was not given is offered from the files', async (context) => {
  const folder = await folderOf(context, { 'a.mat': matchFile(), 'b.mat': matchFile({ black: 'Cy' }) });
  const page = await visit('/#/history', SMALL_PHONE);
  await choose(page, folder, 'Choose a folder');
  await answer(page, '');
  await sees(page, '2 matches have none of your names');
  assert.deepEqual(await page.locator('.unclaimed button').allTextContents(), ['Ann', 'Bo', 'Cy']);
  await button(page, 'Ann').click();
  await sees(page, 'That seat becomes yours in 2 matches');
  await button(page, 'Yes, that is me').click();
  await sees(page, 'You are Ann in 2 matches');
  assert.deepEqual(await totals(page), [2, 0, 0]);
  const { session } = await page.evaluate(() => JSON.parse(localStorage.kotra));
  assert.deepEqual(await claimedSides(session), ['white', 'white']);

  await button(page, 'Undo').click();
  await sees(page, '2 matches have none of your names');
  assert.deepEqual(await claimedSides(session), [undefined, undefined]);
});

test('an import whose reply is lost still tells what was new', async () => {
  const session = await someone('unlucky');
  await imported(session);
  const page = await visit('/#/history', { session });
  const files = Object.fromEntries(['Bo', 'Cy', 'Di'].map((black) => [black, Buffer.from(matchFile({ black }))]));
  await page.evaluate(loseFirstBatchReply);
  await choose(page, file('all.zip', zipSync(files)));
  await answer(page, 'Ann');
  assert.deepEqual(await totals(page), [2, 1, 0]);
  assert.equal(await page.evaluate(() => window.batchesSent), 2);
});

test('an export is imported from a zip too', async () => {
  const session = await someone('mover');
  for (const black of ['Bo', 'Cy']) await imported(session, { black });
  const old = await visit('/#/history', { session });
  const { name, buffer } = await downloaded(old, button(old, 'Export'));
  const page = await visit('/#/history', { session: await someone('moved') });
  await choose(page, file('export.zip', zipSync({ [name]: buffer })));
  await answer(page, 'Ann');
  assert.deepEqual(await totals(page), [2, 0, 0]);
});

test('eXtreme Gammon’s files are imported', { skip: !process.env.KOTRA_XG_FILES }, async () => {
  const folder = process.env.KOTRA_XG_FILES;
  const names = (await readdir(folder)).filter((name) => name.endsWith('.xg'));
  const page = await visit('/#/history', { session: await someone('serious') });
  await choose(
    page,
    names.map((name) => join(folder, name)),
  );
  await answer(page, '');
  assert.deepEqual(await totals(page), [3, 0, 0]);
});

test('an import is given a date and an event, and is found and exported by the day that its row shows', async () => {
  const session = await someone('dater');
  const { id } = await imported(session);
  await imported(session, { black: 'Cy', date: '2021.06.16' });
  const page = await visit(`/#/replay/${id}`, { session, timezoneId: 'America/Los_Angeles' });
  await button(page, 'Date and event').click();
  assert.equal(await page.getByLabel('Played on').inputValue(), '2019-03-29');
  await page.getByLabel('Played on').fill('2021-06-15');
  await page.getByLabel('Event', { exact: true }).fill('Summer <b>Open');
  await button(page, 'Save').click();
  await sees(page, 'Saved');

  await page.goto(`${server.url}/#/history?since=2021-06-15&until=2021-06-15`);
  assert.match((await rowsOf(page, 1)).join(), /Bo[^]*Summer <b>Open[^]*15 Jun 2021/);
  const exported = (await downloaded(page, button(page, 'Export'))).buffer.toString().trim().split('\n');
  assert.deepEqual(
    exported.map((line) => JSON.parse(line).match.id),
    [id],
  );
});

test('an import shows its progress, outlives the page, and goes on after a failure with nothing twice', async () => {
  const session = await someone('patient');
  const zips = ['Bo', 'Cy'].map((black) => file(`${black}.zip`, zipOf('a.mat', matchFile({ black }))));
  const page = await visit('/#/history', { session });
  let batches = 0;
  const second = new Promise((resolve) =>
    page.route(/imports\/batch/, (route) => (++batches === 2 ? resolve(route) : route.continue())),
  );
  await choose(page, zips);
  await answer(page, 'Ann');
  await sees(page, '1 file so far');
  assert.equal(await page.getByRole('progressbar').evaluate(({ value }) => value), 0.5);
  await page.getByRole('link', { name: 'Rules' }).click();
  await page.locator('.prose').waitFor();
  expectFailedRequest(/status of 403/);
  await (await second).fulfill({ status: 403, json: { code: 'suspended' } });
  await sees(page, 'The import has ended');
  await page.goBack();
  assert.deepEqual(await totals(page, 'The import has stopped'), [1, 0, 0]);
  await button(page, 'Go on').click();
  assert.deepEqual(await totals(page), [2, 0, 0]);
});

test('an import that the server keeps turning away stops and says so, and can go on later', async () => {
  const page = await visit('/#/history', { session: await someone('turned-away') });
  await page.clock.install();
  let tries = 0;
  expectFailedRequest(/status of 503/);
  await page.route(/imports\/batch/, (route) => {
    tries++;
    return route.fulfill({ status: 503, json: { code: 'unavailable' } });
  });
  await choose(page, file('a.mat', matchFile()));
  await answer(page, 'Ann');
  await hurryUntil(page, page.getByText('The server did not take the files'));
  assert.deepEqual([tries, await totals(page, 'The import has stopped')], [10, [0, 0, 0]]);
  await page.getByText('Connection lost').waitFor({ state: 'detached' });
  await page.unrouteAll();
  await button(page, 'Go on').click();
  assert.deepEqual(await totals(page), [1, 0, 0]);
});

test('an export of matches in every state imports for somebody else, and adds nothing for its owner', async () => {
  const { session, loser } = await playedMatch();
  await forfeited(session, loser, { variant: 'long_nardy' });
  await imported(session);
  await server.call(session, '/matches', { opponent: 'bot-easy' });
  await server.call(session, '/matches', { opponent: loser.player.id });
  await server.call(session, `/matches/${(await server.call(session, '/matches', { length: 5 })).id}/cancel`, {});
  const page = await visit('/#/history', { session });
  const exported = await downloaded(page, button(page, 'Export'));
  await choose(page, exported);
  await answer(page, session.player.name);
  assert.deepEqual(await totals(page), [0, 6, 0]);

  const elsewhere = await visit('/#/history', { session: await someone('mover') });
  await choose(elsewhere, exported);
  await answer(elsewhere, session.player.name);
  assert.deepEqual(await totals(elsewhere), [6, 0, 0]);
});

test('each download of a match imports for somebody else, and can be removed', async () => {
  const { id, session, record } = await playedMatch();
  const [own, page] = [await visit('/', { session }), await visit('/', { session: await someone('Reader') })];
  for (const type of ['.mat', '.json']) {
    await own.goto(`${server.url}/#/replay/${id}`);
    await button(own, 'Download').click();
    const download = await downloaded(own, own.getByRole('button', { name: type }));
    await own.goto(`${server.url}/#/history`);
    await page.goto(`${server.url}/#/history`);
    await choose(page, download);
    await answer(page, session.player.name);
    await page.getByRole('link', { name: download.name }).click();
    await button(page, 'To the end').click();
    await showsBoard(page, record.match.game.board);
    await button(page, 'Remove').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    // Until the removal is answered, the only Close is the question's own.
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await button(page, 'Close').click();
    await page.locator('.rows:not([aria-busy])').waitFor({ state: 'attached' });
    assert.equal(await page.locator('.rows > li a').count(), 0);
  }
});

test('an import with no date says so, and a stranger may replay a public one but not change it', async () => {
  const session = await someone('Owner');
  const { id } = await imported(session, { date: '' });
  await server.call(session, `/imports/${id}`, { visibility: 'public' }, 'PATCH');
  await (await visit('/#/history', { session })).getByText('No date').waitFor();
  const page = await visit(`/#/replay/${id}`, { session: await someone('Stranger') });
  await button(page, 'Download').waitFor();
  assert.equal(await button(page, 'Remove').count(), 0);
});

test('the seat that is one’s own in an import can be changed from its replay', async () => {
  const session = await someone('mistaken');
  const page = await visit(`/#/replay/${(await imported(session)).id}`, { session });
  await button(page, 'My seat').click();
  await page.getByRole('combobox').selectOption('Bo');
  await button(page, 'Save').click();
  await page.locator('.seat.near', { hasText: 'Bo' }).waitFor();
  assert.deepEqual(await claimedSides(session), ['black']);
});

test('an imported name stays text', async () => {
  const name = '<b id="bold">Ása</b> & co';
  const page = await visit('/#/history', { session: await someone('careful') });
  await choose(page, file('<i id="bold">.mat', matchFile({ white: name })));
  await answer(page, '');
  await button(page, name).waitFor();
  await sees(page, '<i id="bold">.mat');
  await page.locator('.row .who', { hasText: name }).click();
  await page.locator('.seat', { hasText: name }).waitFor();
  await page.goBack();
  await button(page, name).waitFor();
  assert.equal(await page.locator('#bold').count(), 0);
});
