// The start of one match and the end of another in each of the other two browser engines, by real clicks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firefox, webkit } from './engines.js';
import { boardWith, countCheckers, eventually } from './player.js';
import { server } from './support.js';

/** In the page: the middle of the first of these things that can be clicked now, and its text. */
function firstClickable(selectors) {
  for (const element of selectors.flatMap((selector) => [...document.querySelectorAll(selector)])) {
    element.scrollIntoView({ block: 'nearest' });
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    if (element.contains(document.elementFromPoint(x, y))) return { x, y, text: element.textContent };
  }
  return null;
}

/** In the page: notes whatever goes wrong from now on, and speeds up play. */
function prepare() {
  const note = (what) => (window.faults ??= []).push(String(what));
  addEventListener('error', ({ message }) => note(message));
  addEventListener('unhandledrejection', ({ reason, defaultPrevented }) => defaultPrevented || note(reason));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => note(violatedDirective));
  localStorage.kotra = JSON.stringify({ language: 'en', pace: 'instant', tapGuard: false });
  dispatchEvent(new Event('storage'));
}

const NEXT_IN_PLAY = ['.spot.hits', '.spot.target', '.spot.source', '.controls .primary:enabled'];
const OPENING_CLICKS = 10;
/** A few turns from the end, with a hit on offer. */
const ENDING = { board: boardWith(15, { 12: 1, 9: 1, 8: -1, 23: -1 }), turn: 'white' };

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`a visitor plays a bot in ${name}, to the end of a match, and checks its dice`, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    const find = (...selectors) => eventually(() => browser.run(firstClickable, selectors));
    const click = async (selector) => browser.clickAt(await find(selector));
    const play = async (mostClicks) => {
      for (let clicks = 0; clicks < mostClicks; clicks++) {
        const next = await find(...NEXT_IN_PLAY);
        if (next.text === 'Rematch') return;
        await browser.clickAt(next);
      }
    };
    await browser.go(server.url);
    await find('main .primary');
    assert.equal(await browser.run(() => scrollY), 0);
    await browser.run(prepare);
    await click('main .primary');
    await find('.table');
    await play(OPENING_CLICKS);

    const { session } = JSON.parse(await browser.run(() => localStorage.kotra));
    const terms = { variant: 'backgammon', length: 1, side: 'white', opponent: 'bot-easy', start: ENDING };
    const { id } = await server.call(session, '/matches', terms);
    await browser.run((hash) => (location.hash = hash), `#/match/${id}`);
    await eventually(() => browser.run(() => document.querySelector('main h1')?.textContent === 'Backgammon'));
    await play(Infinity);
    const match = await server.call(session, `/matches/${id}`);
    assert.equal(match.result.reason, 'score');
    assert.deepEqual(await browser.run(countCheckers), match.game.board);
    assert.match((await find('.result')).text, match.result.winner === match.you ? /^You win/ : /bot wins/);

    await click('.controls a[href^="#/replay"]');
    await click('.controls .small button');
    assert.match((await find('dialog .verdict')).text, /The dice check out/);
    assert.deepEqual(await browser.run(() => window.faults ?? []), []);
  });
}
