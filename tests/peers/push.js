// A push service and its browsers: it checks VAPID with jose, and decrypts with http_ece.
import assert from 'node:assert/strict';
import { createECDH, randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';
import { importJWK, jwtVerify } from 'jose';
import { reply, say, serve } from './serve.js';

const DAY_SECONDS = 86400;
const subscriptions = new Map();
let origin;

/** `answers` are for its first pushes, each a status with any headers, or `hang`. The rest are accepted. */
function subscribe({ key, answers = [] }) {
  const [browser, auth, path] = [createECDH('prime256v1'), randomBytes(16), `/push/${randomBytes(8).toString('hex')}`];
  browser.generateKeys();
  subscriptions.set(path, { key, answers, browser, auth });
  const p256dh = browser.getPublicKey('base64url');
  return { kind: 'web_push', endpoint: origin + path, p256dh, auth: auth.toString('base64url') };
}

async function checkVapid(authorization, key) {
  const [, token, givenKey] = authorization.match(/^vapid t=([\w.-]+), ?k=([\w-]+)$/);
  assert.equal(givenKey, key);
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const publicKey = await importJWK({ kty: 'EC', crv: 'P-256', x, y }, 'ES256');
  const { payload } = await jwtVerify(token, publicKey, { audience: origin, requiredClaims: ['exp', 'sub'] });
  assert.ok(payload.exp <= Date.now() / 1000 + DAY_SECONDS);
  return payload;
}

async function handle(request, response) {
  const { key, answers, browser, auth } = subscriptions.get(request.url);
  const [{ headers }, body] = [request, await buffer(request)];
  const { sub } = await checkVapid(headers.authorization, key);
  assert.equal(headers['content-encoding'], 'aes128gcm');
  assert.match(headers.topic, /^[\w-]{1,32}$/);
  const [recordSize, headerLength] = [body.readUInt32BE(16), 21 + body[20]];
  assert.ok(body.length <= 4096 && recordSize > body.length - headerLength);
  const payload = JSON.parse(ece.decrypt(body, { version: 'aes128gcm', privateKey: browser, authSecret: auth }));
  const { status = 201, hang, ...answerHeaders } = answers.shift() ?? {};
  const { ttl, topic, urgency } = headers;
  say({ endpoint: origin + request.url, ttl: Number(ttl), topic, urgency, sub, payload, status, hang, at: Date.now() });
  if (!hang) reply(response, status, {}, answerHeaders);
}

await serve({ prepare: (own) => (origin = own), controls: { subscribe }, handle });
