// The board's modules in Node, with just enough of a browser round them and a server that a test scripts.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { parseHTML } from 'linkedom';

const FOLDER = fileURLToPath(new URL('../../../src/web', import.meta.url));
let loads = 0;

/** Each call gives new instances of the module and all that it imports, as a reload does. */
export function load(module) {
  const [{ text }] = buildSync({
    entryPoints: [`${FOLDER}/${module}`],
    bundle: true,
    format: 'esm',
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(`${text}// ${++loads}`)}`);
}

/**
 * @param saved What the browser remembers.
 * @param answer Is given each request, and returns a `Response`, a match, or nothing for a link that is down.
 */
export function openBrowser(saved, answer) {
  const { document, Node, Element } = parseHTML('<div id="notices"></div>');
  const [storage, requests] = [new Map([['kotra', JSON.stringify({ language: 'en', ...saved })]]), []];
  const fetch = async (address, { headers, body, signal }) => {
    const { pathname, searchParams } = new URL(address, 'http://kotra');
    const [key, version] = ['Idempotency-Key', 'If-Match'].map((name) => headers.get(name));
    const request = {
      name: pathname.split('/').at(-1),
      query: Object.fromEntries(searchParams),
      key,
      version,
      body,
      signal,
    };
    requests.push(request);
    const reply = await answer(request);
    if (!reply) throw new TypeError('The link is down.');
    return reply instanceof Response ? reply : Response.json(reply);
  };
  const localStorage = { getItem: (key) => storage.get(key), setItem: (key, value) => storage.set(key, value) };
  Object.assign(globalThis, { document, Node, Element, fetch, localStorage, addEventListener() {} });
  return {
    requests,
    saved: () => JSON.parse(storage.get('kotra')),
    notices: () => [...document.querySelectorAll('.notice:not(.offline)')].map(({ textContent }) => textContent),
  };
}

export const problem = (status, code) => Response.json({ status, code }, { status });

/** Runs a test's false clock until something is so. */
export async function runUntil({ mock }, isSo) {
  for (let turns = 0; !isSo(); turns++) {
    if (turns > 5000) throw new Error(`never ${isSo}`);
    await new Promise(setImmediate);
    mock.timers.tick(50);
  }
}
