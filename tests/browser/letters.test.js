// The links in letters, which a real mail server receives.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, sees } from './player.js';
import { SMALL_PHONE, expectFailedRequest, server, startPeer, visit } from './support.js';

/** Has the server send its mail to a new mail server. It gives a function that waits for the links of the next letter. */
async function startMail(context) {
  const folder = await mkdtemp(join(tmpdir(), 'kotra-mail-'));
  const { port, next } = await startPeer(context, 'python3', 'tests/peers/smtp.py', folder);
  context.after(() => rm(folder, { recursive: true }));
  await server.restart({
    SSL_CERT_FILE: join(folder, 'certificate.pem'),
    KOTRA_SMTP_URL: `smtp://kotra%40club.example:p%40ss%3Aw%2Frd@127.0.0.1:${port}`,
    KOTRA_MAIL_FROM: 'kotra@club.example',
    KOTRA_PUBLIC_URL: server.url,
  });
  return async () => (await next()).text.match(/^http\S+/gm);
}

test('a player confirms an address, gets back in by it, and stops its notices', async (context) => {
  const nextLinks = await startMail(context);
  const session = await server.signUp('Ása');
  await server.call(session, '/me', { password: 'soon forgotten' }, 'PATCH');
  const account = await visit('/#/account', { session });
  await account.getByLabel('E-mail address').fill('asa@example.org');
  await account.getByLabel('Current password').last().fill('soon forgotten');
  await button(account, 'Save the address').click();
  await sees(account, 'Open the link that was sent to');
  const [confirmation, stop] = await nextLinks();
  const confirming = await visit(confirmation, SMALL_PHONE);
  await button(confirming, 'Confirm the address').waitFor();
  assert.equal((await server.call(session, '/me')).email, undefined);
  await button(confirming, 'Confirm the address').click();
  await sees(confirming, 'The address is confirmed');

  const stopping = await visit(stop);
  await button(stopping, 'Stop the notices').click();
  await sees(stopping, 'The notices are stopped');
  assert.deepEqual((await server.call(session, '/me')).notices.mail, []);
  await account.reload();
  await account.getByLabel('Challenges').check();
  await button(account, 'Save the choice').click();
  await sees(account, 'Saved');
  assert.deepEqual((await server.call(session, '/me')).notices.mail, ['challenge.received']);
  await account.close();

  const lockedOut = await visit('/#/account', SMALL_PHONE);
  await button(lockedOut, 'Forgot your password?').click();
  await lockedOut.getByLabel('E-mail address').fill('asa@example.org');
  await button(lockedOut, 'Send the link').click();
  const [recovery] = await nextLinks();
  const choosePassword = async (page) => {
    await page.getByLabel('New password').fill('correct horse');
    await button(page, 'Save the password').click();
  };
  const recovering = await visit(recovery, { session: await server.signUp('passer-by') });
  await sees(recovering, 'If the link is for another account, the guest is lost');
  await choosePassword(recovering);
  await recovering.getByRole('link', { name: 'Ása' }).waitFor();
  await sees(recovering, 'Your other devices are signed out');
  await server.call(undefined, '/tokens', { name: 'Ása', password: 'correct horse' });

  expectFailedRequest(/status of 401/);
  const late = await visit(recovery);
  await choosePassword(late);
  await sees(late, 'This link has been used, or is too old');
});
