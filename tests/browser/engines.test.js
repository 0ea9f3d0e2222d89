// A whole match in each of the other two browser engines, by real clicks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firefox, webkit } from './engines.js';
import { countCheckers, eventually } from './player.js';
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

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`a visitor plays a whole match against a bot in ${name}, and checks its dice`, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    const find = (...selectors) => eventually(() => browser.run(firstClickable, selectors));
    const click = async (selector) => browser.clickAt(await find(selector));
    await browser.go(server.url);
    await find('main .primary');
    assert.equal(await browser.run(() => scrollY), 0);
    await browser.run(prepare);
    await click('main .primary');
    for (let next; (next = await find(...NEXT_IN_PLAY)).text !== 'Rematch';) await browser.clickAt(next);

    const [stored, address] = await browser.run(() => [localStorage.kotra, location.hash]);
    const match = await server.call(JSON.parse(stored).session, `/matches/${address.split('/').at(-1)}`);
    assert.equal(match.result.reason, 'score');
    assert.deepEqual(await browser.run(countCheckers), match.game.board);
    assert.match((await find('.result')).text, match.result.winner === match.you ? /^You win/ : /bot wins/);

    await click('.controls a[href^="#/replay"]');
    await click('.controls .small button');
    assert.match((await find('dialog .verdict')).text, /The dice check out/);
    assert.deepEqual(await browser.run(() => window.faults ?? []), []);
  });
}
