// What a player does and sees, by way of the page alone.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const sees = (page, text) => page.getByText(text).first().waitFor();

export const spot = (page, kind, place) => page.locator(`.spot.${kind}[data-place="${place}"]`);

const PROMPTS = '.controls .primary:enabled, .spot';

/** Asks until there is an answer. */
export async function eventually(ask) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await setTimeout(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`no answer to ${ask}`);
}

/** Runs the page's false clock ahead until something is shown. */
export const hurryUntil = (page, shown) =>
  eventually(async () => {
    await page.clock.fastForward(1000);
    return shown.isVisible();
  });

/** Waits until the page wants something of the player, and says what: `move`, or the main button's label. */
export async function prompt(page) {
  const asked = await page.waitForFunction((selector) => {
    const found = document.querySelector(selector);
    return found && (found.matches('.spot') ? 'move' : found.textContent);
  }, PROMPTS);
  return asked.jsonValue();
}

/** Whichever of two players' pages wants something next. */
export const nextToAct = (pages) =>
  eventually(async () => {
    for (const page of pages) if (await page.locator(PROMPTS).count()) return page;
  });

/** Does the next thing: a click on the board, taking any hit on offer, or on the main button. */
export async function act(page) {
  if ((await prompt(page)) !== 'move') return page.locator('.controls .primary:enabled').click();
  const kind = await page.evaluate(() =>
    ['.hits', '.target', '.source'].find((each) => document.querySelector(`.spot${each}`)),
  );
  return page.locator(`.spot${kind}`).first().click();
}

/** Plays on until the main button has this label. */
export async function playUntil(page, label) {
  while ((await prompt(page)) !== label) await act(page);
}

/** Enters a throw of real dice. */
export async function enterDice(page, first, second, opener = 'Enter the dice') {
  await button(page, opener).click();
  for (const [index, face] of [first, second].entries()) {
    await page.getByRole('dialog').getByRole('group').nth(index).getByLabel(`${face}`).check();
  }
  await button(page, 'Use these dice').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** In the page: its checkers, in the shape of the API's board. */
export function countCheckers() {
  const count = (side, place) => document.querySelectorAll(`.checker.${side}[data-place="${place}"]`).length;
  return {
    points: Array.from({ length: 24 }, (_, index) => count('white', index + 1) - count('black', index + 1)),
    white_bar: count('white', 25),
    black_bar: count('black', 25),
    white_off: count('white', 0),
    black_off: count('black', 0),
  };
}

export const boardOn = (page) => page.evaluate(countCheckers);

/** Waits for the page to show a board. */
export async function showsBoard(page, board) {
  const deadline = Date.now() + 30_000;
  while (JSON.stringify(await boardOn(page)) !== JSON.stringify(board) && Date.now() < deadline)
    await page.waitForTimeout(50);
  assert.deepEqual(await boardOn(page), board);
}

/** A board from `{point: checkers}`, Black's negative. The rest of each side's `total` is off. */
export function boardWith(total, piles) {
  const points = Array.from({ length: 24 }, (_, index) => piles[index + 1] ?? 0);
  const off = (sign) => total - points.reduce((sum, count) => sum + Math.max(0, sign * count), 0);
  return { points, white_bar: 0, black_bar: 0, white_off: off(1), black_off: off(-1) };
}
