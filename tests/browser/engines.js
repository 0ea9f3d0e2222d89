// Firefox and WebKit, as Debian builds them. Playwright drives only its own builds of these, so Firefox is driven over
// WebDriver BiDi and WebKit over plain WebDriver. Each gives the same few things: go, run, clickAt and close.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import puppeteer from 'puppeteer-core';
import { eventually } from './player.js';
import { pathOf } from './support.js';

export async function firefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: pathOf('firefox-esr'),
    defaultViewport: { width: 1100, height: 800 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  return {
    go: (url) => page.goto(url),
    run: (script, ...values) => page.evaluate(script, ...values),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}

/** WebKitWebDriver cannot be asked to choose a port, and to say which. */
async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** WebKitGTK has no headless mode, so it gets a screen of its own. */
async function virtualScreen() {
  const flags = ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'];
  const process = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  for await (const number of createInterface(process.stdout)) return { process, display: `:${number}` };
  assert.fail('Xvfb ended without making a screen');
}

export async function webkit() {
  const [screen, port] = [await virtualScreen(), await freePort()];
  const env = { ...process.env, DISPLAY: screen.display };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });
  const stop = () => [driver, screen.process].forEach((each) => each.kill());
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}`);
    return value;
  };
  const openSession = async () => {
    await eventually(() => ask('GET', '/status').catch(() => undefined));
    return `/session/${(await ask('POST', '/session', { capabilities: {} })).sessionId}`;
  };
  const session = await openSession().catch((error) => {
    stop();
    throw error;
  });
  return {
    go: (url) => ask('POST', `${session}/url`, { url }),
    run: (script, ...args) =>
      ask('POST', `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    clickAt({ x, y }) {
      const click = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [{ type: 'pointerMove', x, y, duration: 0 }, ...click];
      return ask('POST', `${session}/actions`, { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    close: () => ask('DELETE', session).finally(stop),
  };
}
