// Every screen, checked by axe-core on a small phone, in both themes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { WALKS, Walker } from './screens.js';
import { SMALL_PHONE, expectFailedRequest } from './support.js';

/** In the page. Only the colours depend on the theme. */
async function findFaults() {
  const run = async (theme, options) => {
    document.documentElement.dataset.theme = theme;
    const { violations } = await window.axe.run({ resultTypes: ['violations'], ...options });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}, ${theme}: ${target}`));
  };
  const isTooWide = document.documentElement.scrollWidth > document.documentElement.clientWidth;
  return [
    ...(await run('dark', { runOnly: 'color-contrast' })),
    ...(await run('light')),
    ...(isTooWide ? ['too wide'] : []),
  ];
}

/** A list is dimmed while it loads, and is then replaced. That may begin in mid-check, so a fault must be seen again. */
async function lastingFaults(page) {
  const findOnceLoaded = async () => {
    await page.locator('[aria-busy]').first().waitFor({ state: 'detached' });
    return page.evaluate(findFaults);
  };
  return (await findOnceLoaded()).length ? findOnceLoaded() : [];
}

for (const [part, walk] of Object.entries(WALKS)) {
  test(`no screen of ${part} has a violation, or is wider than the phone`, async () => {
    const faults = [];
    const check = async (page, screen) => {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      faults.push(...(await lastingFaults(page)).map((fault) => `${screen}: ${fault}`));
    };
    expectFailedRequest(/status of 404/);
    await walk(new Walker('en', SMALL_PHONE, check));
    assert.deepEqual(faults, []);
  });
}
