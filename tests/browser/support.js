// A real server and a real browser for each test file. Any error in a page's console fails the test.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';

const BINARY = process.env.KOTRA_BIN ?? fileURLToPath(new URL('../../target/debug/kotra', import.meta.url));
/** Browsers trust 127.0.0.1 as they do HTTPS, but not another name for it. */
const PLAIN_HOST = 'kotra.test';
const CHROMIUM_FLAGS = [
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  '--no-proxy-server',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
export const OPERATOR_KEY = 'an-operator-key-for-these-tests-only';
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
/** What Safari leaves of an iPhone SE's screen. */
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };

/** The board's modules as one file. Fetching a hundred of them would take most of each visit's time. */
const BUNDLE = buildSync({
  entryPoints: [fileURLToPath(new URL('../../src/web/main.js', import.meta.url))],
  bundle: true,
  format: 'esm',
  write: false,
}).outputFiles[0].text;

export const pathOf = (program) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

/** A server's folder. Its `data` is a copy of the empty one that .ci/web makes, or else is left to the server. */
async function newFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'kotra-browser-'));
  // Under root, PostgreSQL runs as another user, who must be able to enter.
  await chmod(folder, 0o755);
  if (process.env.EMPTY_DATA_DIR) execFileSync('cp', ['-a', process.env.EMPTY_DATA_DIR, join(folder, 'data')]);
  return folder;
}

class Server {
  url = 'http://127.0.0.1:0';
  /** Variables for its next start. */
  settings = {};
  #folder;
  #process;

  /** Starts it; after a stop, on the same port and data. */
  async start() {
    this.#folder ??= await newFolder();
    const flags = ['--listen', new URL(this.url).host, '--data-dir', join(this.#folder, 'data'), '--rate-limit', 'off'];
    this.#process = spawn(BINARY, flags, {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: { ...process.env, RUST_LOG: 'error', KOTRA_OPERATOR_KEY: OPERATOR_KEY, ...this.settings },
    });
    for await (const line of createInterface(this.#process.stdout)) {
      const [, url] = line.match(/^Kotra is listening on (\S+)/) ?? [];
      if (!url) continue;
      this.url = url;
      this.#process.stdout.resume();
      return;
    }
    assert.fail('the server ended without listening');
  }

  async stop() {
    if (this.#process?.kill('SIGTERM')) await once(this.#process, 'exit');
  }

  async restart(settings) {
    this.settings = settings;
    await this.stop();
    await this.start();
  }

  async remove() {
    await this.stop();
    await rm(this.#folder, { recursive: true, force: true });
  }

  /** A GET, or with a body a POST, to set a scene or to see what the server made of one. */
  async call(session, path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`${this.url}/v1${path}`, {
      method,
      headers: { 'Content-Type': 'application/json', ...(session && { Authorization: `Bearer ${session.token}` }) },
      body: JSON.stringify(body),
    });
    const reply = response.status === 204 ? {} : await response.json();
    assert.ok(response.ok, `${path}: ${reply.detail}`);
    return reply;
  }

  signUp(name) {
    return this.call(undefined, '/players', { name });
  }

  /** The match that a page shows, as the server has it. */
  async matchOn(page) {
    const { session } = await page.evaluate(() => JSON.parse(localStorage.kotra));
    return this.call(session, `/matches/${page.url().match(/[0-9a-f-]{36}/)[0]}?after=0`);
  }
}

export const server = new Server();
export const plainHttpUrl = () => server.url.replace('127.0.0.1', PLAIN_HOST);
const browsers = new Map();
let errors = [];
let expected = [];

async function browserNamed(program) {
  const options = { executablePath: pathOf(program), args: CHROMIUM_FLAGS, chromiumSandbox: process.getuid() !== 0 };
  if (!browsers.has(program)) browsers.set(program, chromium.launch(options));
  return browsers.get(program);
}

const launched = () => Promise.all(browsers.values());

before(() => server.start());

afterEach(async () => {
  const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
  const contexts = (await launched()).flatMap((browser) => browser.contexts());
  await Promise.all(contexts.map((context) => context.close()));
  [errors, expected] = [[], []];
  assert.deepEqual(unexpected, []);
});

after(async () => {
  for (const browser of await launched()) await browser.close();
  await server.remove();
});

/** Chromium itself logs every failed request, so a test that causes one on purpose must name it. */
export function expectFailedRequest(cause) {
  expected.push(new RegExp(`^Failed to load resource: .*(${cause.source})`));
}

/** A page adds its entropy unasked and expects to be refused if, say, the test has ended the match meanwhile. */
const isLateEntropy = (message) =>
  /\/entropy\b/.test(message.location().url) && message.text().includes('status of 409');

/** In the page, before any script of its own. */
function storeOnce({ origin, saved }) {
  if (location.origin === origin) localStorage.kotra ??= saved;
}

/**
 * Opens an address in a browser profile of its own. Animation and the guard against a second tap are off, unless `pace`
 * and `tapGuard` say otherwise. With `bundled: false` it loads each module from the server, as a player's browser does.
 * Only with `serviceWorkers: 'allow'` does it keep a copy of them. Only the `whole` browser shows notices, but it
 * builds a window for each visit, which is slow.
 */
export async function visit(address, options = {}) {
  const { session, pace = 'instant', tapGuard = false, theme, bundled = true, whole, ...device } = options;
  const browser = await browserNamed(whole ? 'chromium' : 'chromium-headless-shell');
  const { href, origin } = new URL(address, server.url);
  const context = await browser.newContext({ locale: 'en-GB', serviceWorkers: 'block', ...device });
  await context.addInitScript(storeOnce, { origin, saved: JSON.stringify({ session, pace, tapGuard, theme }) });
  if (bundled)
    await context.route('**/web/main.js', (route) => route.fulfill({ body: BUNDLE, contentType: 'text/javascript' }));
  const page = await context.newPage();
  page.on('console', (message) => {
    if (message.type() === 'error' && !isLateEntropy(message)) errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(href);
  return page;
}

/** An analysis gives way to all else on the machine, so beside other checks it can take minutes. */
export async function visitPatiently(address, options) {
  const page = await visit(address, options);
  page.setDefaultTimeout(600_000);
  return page;
}

/** Starts one of tests/peers for the length of a test. `next` waits for the next thing that it was sent. */
export async function startPeer(context, ...command) {
  const peer = spawn(command[0], command.slice(1), { stdio: ['pipe', 'pipe', 'inherit'] });
  context.after(() => peer.kill());
  const lines = createInterface(peer.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  return { port: (await next()).port, next };
}
