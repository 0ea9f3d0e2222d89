// A stand-in for Firebase Cloud Messaging, which checks each request against the discovery document that
// KOTRA_FCM_DISCOVERY names. It leaves a service account's key in the folder that is its argument.
// A registration token chooses its first answer by its name.
import assert from 'node:assert/strict';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { jwtVerify } from 'jose';
import { reply, say, serve } from './serve.js';

const { schemas, resources } = JSON.parse(readFileSync(process.env.KOTRA_FCM_DISCOVERY));
const SEND = resources.projects.resources.messages.methods.send;
const ACCOUNT = { type: 'service_account', project_id: 'club', client_email: 'kotra@club.example' };
const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const fcmError = (errorCode) => ({ '@type': 'type.googleapis.com/google.firebase.fcm.v1.FcmError', errorCode });
const refusals = new Map([
  ['unregistered', [404, [fcmError('UNREGISTERED')]]],
  ['malformed', [400, [fcmError('INVALID_ARGUMENT')]]],
  ['bad-message', [400, [fcmError('INVALID_ARGUMENT')]]],
  ['other-project', [403, [fcmError('SENDER_ID_MISMATCH')]]],
  ['busy', [429, [fcmError('QUOTA_EXCEEDED')], { 'retry-after': '2' }]],
  ['revoked-access', [401, []]],
]);
const WORDS = { malformed: 'The registration token is not a valid FCM registration token' };
const granted = [];
let tokenUri;

function check(value, schema, place) {
  if (schema.$ref) return check(value, schemas[schema.$ref], place);
  assert.ok(!schema.readOnly, `${place} is for output only`);
  if (schema.type === 'any') return;
  assert.equal(value === null ? 'null' : typeof value, schema.type, place);
  if (schema.enum) assert.ok(schema.enum.includes(value), place);
  if (schema.format === 'google-duration') assert.match(value, /^\d+(\.\d{1,9})?s$/, place);
  for (const [name, field] of schema.type === 'object' ? Object.entries(value) : []) {
    const known = schema.properties?.[name] ?? schema.additionalProperties;
    assert.ok(known, `${place} has no field ${name}`);
    check(field, known, `${place}.${name}`);
  }
}

async function grant(request, response) {
  const form = new URLSearchParams(await text(request));
  assert.equal(form.get('grant_type'), 'urn:ietf:params:oauth:grant-type:jwt-bearer');
  const expected = { issuer: ACCOUNT.client_email, audience: tokenUri, algorithms: ['RS256'] };
  const { payload } = await jwtVerify(form.get('assertion'), publicKey, expected);
  assert.ok(SEND.scopes.includes(payload.scope) && payload.exp - payload.iat <= 3600);
  granted.push(randomUUID());
  reply(response, 200, { access_token: granted.at(-1), expires_in: 3599, token_type: 'Bearer' });
}

async function send(request, response) {
  assert.equal(request.method, SEND.httpMethod);
  assert.equal(request.url, `/${SEND.flatPath.replace('{projectsId}', ACCOUNT.project_id)}`);
  assert.ok(granted.includes(request.headers.authorization.replace('Bearer ', '')));
  const body = await json(request);
  check(body, SEND.request, 'request');
  const [status, details, headers] = refusals.get(body.message.token) ?? [200];
  refusals.delete(body.message.token);
  say({ ...body.message, status, grants: granted.length, at: Date.now() });
  reply(
    response,
    status,
    details
      ? { error: { code: status, message: WORDS[body.message.token] ?? 'No', details } }
      : { name: 'projects/club/messages/1' },
    headers,
  );
}

await serve({
  prepare(origin) {
    tokenUri = `${origin}/token`;
    const key = { private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }), token_uri: tokenUri };
    writeFileSync(join(process.argv[2], 'account.json'), JSON.stringify({ ...ACCOUNT, ...key }));
  },
  handle: (request, response) => (request.url === '/token' ? grant : send)(request, response),
});
