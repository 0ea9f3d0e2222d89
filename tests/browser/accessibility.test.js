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

/** In the page. Its `hasChanged` tells whether a list has since been dimmed for loading, or drawn again. */
function watchLists() {
  const watch = { hasChanged: Boolean(document.querySelector('.rows[aria-busy]')) };
  const observer = new MutationObserver(() => (watch.hasChanged = true));
  for (const list of document.querySelectorAll('.rows'))
    observer.observe(list, { childList: true, attributeFilter: ['aria-busy'] });
  return watch;
}

/** Rows that are dimmed or gone have no true contrast, so a check during which a list changed is made again. */
async function faultsAtRest(page) {
  await page.locator('.rows[aria-busy]').first().waitFor({ state: 'detached' });
  const watch = await page.evaluateHandle(watchLists);
  const faults = await page.evaluate(findFaults);
  return (await watch.evaluate(({ hasChanged }) => hasChanged)) ? faultsAtRest(page) : faults;
}

for (const [part, walk] of Object.entries(WALKS)) {
  test(`no screen of ${part} has a violation, or is wider than the phone`, async () => {
    const faults = [];
    const check = async (page, screen) => {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      faults.push(...(await faultsAtRest(page)).map((fault) => `${screen}: ${fault}`));
    };
    expectFailedRequest(/status of 404/);
    await walk(new Walker('en', SMALL_PHONE, check));
    assert.deepEqual(faults, []);
  });
}
