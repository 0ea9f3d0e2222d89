// A walk through every screen of the board, in either language.
import { analysed, imported, matchFile, playedMatch, someone } from './past.js';
import { boardWith, button, prompt, spot } from './player.js';
import { LIVE, command, duel } from './scenes.js';
import { server, visitPatiently } from './support.js';
import { load } from './units/load.js';

const texts = await load('text/index.js');

/** Each part of the walk is given a `Walker`, and calls its `look` at every screen. */
export const WALKS = { entrance, playing, history, study, clubs };

export class Walker {
  /** `look` is given the page and a name for what it shows. `options` are those of a visit. */
  constructor(language, options, look) {
    Object.assign(this, { words: texts[language], options: { locale: language, ...options } });
    this.look = (name) => look(this.page, name);
  }

  async signIn(session, address = '') {
    await this.page?.context().close();
    this.page = await visitPatiently(`/#/${address}`, { session, ...this.options });
    await this.page.locator('main:not([inert]) > *').waitFor();
  }

  async open(address, name, shown) {
    await this.page.evaluate(() => document.querySelector('main').replaceChildren());
    await this.page.goto(`${server.url}/#/${address}`);
    await this.page
      .locator(`main:not([inert]) ${shown ?? '> *'}`)
      .first()
      .waitFor();
    if (name) await this.look(name);
  }

  press(key) {
    return button(this.page, this.words[key]).last().click();
  }

  /** Presses buttons, looks at the dialog that they lead to, and closes it. */
  async ask(...keys) {
    for (const key of keys) await this.press(key);
    await this.page.locator('dialog[open]').waitFor();
    await this.look(keys.at(-1));
    await this.page.keyboard.press('Escape');
  }
}

async function entrance(walker) {
  await walker.signIn(undefined);
  await walker.look('front page');
  for (const kind of ['pair', 'friend', 'bot', 'me']) await walker.ask(`opponent.${kind}`);
  for (const page of ['account', 'rules', 'stats', 'practice', 'recover', 'confirm', 'match/none'])
    await walker.open(page, `visitor's ${page}`);
  const { white } = await duel();
  await server.call(await someone('hasty'), '/matches', { opponent: white.player.id, clock: LIVE });
  await walker.signIn(white);
  await walker.look('inbox');
  await walker.open('account', 'account');
  const { match } = await duel({}, { white });
  await walker.open(`analysis/${match.id}`, 'no analysis yet');
  await walker.open(`stats/${match.black.player_id}`, 'another player');
}

async function playing(walker) {
  const { match, white, black } = await duel({ dice_source: 'manual', clock: LIVE });
  await server.call(black, `/matches/${match.id}/messages`, { text: 'Good luck!' });
  await walker.signIn(white, `match/${match.id}`);
  const { page } = walker;
  await prompt(page);
  await walker.ask('menu');
  await walker.ask('menu', 'resign');
  await walker.ask('hint');
  await page.keyboard.type('64\n');
  await spot(page, 'target', 7).click();
  await walker.look('a play');
  await walker.ask('manual.correct');
  await page.locator('.tools button').first().click();
  await page.getByText('Good luck!').waitFor();
  await walker.look('messages');
  await walker.ask('report');
  await command(match, black, 'forfeit');
  await page.locator('.table.over').waitFor();
  await walker.look('a result');
  const offer = await server.call(white, '/matches', { clock: LIVE });
  await walker.open(`match/${offer.id}`, 'an invitation');
  const start = { board: boardWith(6, { 6: 1, 13: -1, 15: -1 }), turn: 'white' };
  await walker.open(`match/${(await server.call(white, '/matches', { opponent: 'me', start })).id}`, 'a chase');
}

async function history(walker) {
  const { id, session } = await playedMatch();
  const { id: importId } = await imported(session);
  await walker.signIn(session);
  await walker.open(`replay/${id}?at=9`, 'a replay');
  await walker.ask('fair.check');
  await walker.open(`replay/${importId}`, 'an import');
  await walker.ask('import.occasion');
  await walker.open('stats', 'a rating');
  await walker.open('history', 'history');
  const { page } = walker;
  await walker.press('import');
  const buffer = Buffer.from(matchFile({ white: 'Cy' }));
  await page.locator('[type=file]').first().setInputFiles({ name: 'a.mat', mimeType: 'text/plain', buffer });
  await walker.press('import.start');
  await button(page, 'Cy').click();
  await walker.look('a claim');
  await walker.press('import.claimAll.yes');
  await button(page, walker.words.undo).waitFor();
  await walker.look('an import’s account');
}

async function study(walker) {
  const { id, session, decisions } = await analysed();
  await walker.signIn(session);
  const { page } = walker;
  await walker.open(`analysis/${id}?at=${decisions[0].seq}`, 'an analysis', '.arrow');
  await walker.ask('analysis.alternatives');
  await walker.ask('share');
  await walker.open(`analysis/${id}?at=${decisions.find(({ kind }) => kind === 'take').seq}`);
  await walker.press('analysis.alternatives');
  await page.locator('.outcomes').waitFor();
  await walker.look('the cube’s alternatives');
  await walker.open('stats', 'statistics');
  await walker.open('decisions?by=phase&key=opening', 'decisions');
  await walker.open('practice', 'an exercise');
  while (!(await page.locator('.spot').count())) {
    await walker.press('choice.double');
    await walker.press('analysis.next');
    await button(page, walker.words['analysis.next']).waitFor({ state: 'detached' });
  }
  await walker.look('a play to find');
  for (const [from, to] of [
    [24, 21],
    [24, 23],
  ]) {
    await spot(page, 'source', from).click();
    await spot(page, 'target', to).click();
  }
  await walker.press('practice.check');
  await page.locator('.arrow').first().waitFor();
  await walker.look('an answer');
}

async function clubs(walker) {
  const [session, rival] = [await someone('organiser'), await someone('rival')];
  const terms = { format: 'swiss', rounds: 3, over_the_board: true, late_entry: true, players_report: true };
  const make = (name) => server.call(session, '/tournaments', { name, description: 'Doors at 7.', ...terms });
  const [{ id, invite_code }, other] = [await make('Friday night'), await make('Winter')];
  const send = (name, body = {}, sender = session) => server.call(sender, `/tournaments/${id}/${name}`, body);
  for (const sender of [session, rival]) await send('join', { invite_code }, sender);
  for (const name of ['Jón Jónsson', 'Маша', 'Björk']) await send('entrants', { name });
  await walker.signIn(session);
  await walker.open('tournaments', 'tournaments');
  await walker.press('tournament.new');
  for (const key of ['format.swiss', 'venue.board']) await walker.page.getByLabel(walker.words[key]).check();
  await walker.look('a new tournament');
  await walker.open(`tournament/${id}`, 'an open tournament');
  for (const key of ['qr', 'enter', 'edit', 'remove']) await walker.ask(`tournament.${key}`);
  await send('start');
  await send('pairings/2/result', { winner: 'white', black_score: 0 });
  await walker.open('rules');
  await walker.open(`tournament/${id}`, 'a Swiss');
  await walker.ask('result.correct');

  await server.call(rival, `/tournaments/${other.id}/join`, { invite_code: other.invite_code });
  await walker.signIn(rival, `tournament/${other.id}?invite=${other.invite_code}`);
  await server.call(session, `/tournaments/${other.id}/remove`, { player: rival.player.id });
  await walker.page.reload();
  await walker.page.locator('.removals > *').waitFor();
  await walker.look('a removal');
}
