// An OpenID provider, and an app that signs in to it by the authorization code flow.
import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { SignJWT, UnsecuredJWT } from 'jose';
import Provider from 'oidc-provider';
import { say, serve } from './serve.js';

const APP = 'https://app.example/back';
const SECRET = 'a secret';
const CLIENTS = ['ios', 'android', 'other'];
const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
let issuer, provider, key, kid;

// Its advice for production would be taken for a line of this peer's.
console.info = console.warn = () => {};

/** Signs with a new key from now on, and withdraws the old one. */
function rotate() {
  [key, kid] = [newKey(), randomUUID()];
  provider = new Provider(issuer, {
    clients: CLIENTS.map((client_id) => ({ client_id, client_secret: SECRET, redirect_uris: [APP] })),
    jwks: { keys: [{ ...key.export({ format: 'jwk' }), kid }] },
    features: { devInteractions: { enabled: false } },
    claims: { openid: ['sub', 'email', 'email_verified'] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: 'asa@example.org', email_verified: true }),
    }),
  });
}

/** The user's part: they are whoever the app hinted at, and they consent. */
async function interact(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: params.login_hint, clientId: params.client_id });
  grant.addOIDCScope('openid');
  const result = { login: { accountId: params.login_hint }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

async function signIn({ user, client: client_id = 'ios', nonce }) {
  const [code_verifier, cookies] = [randomUUID() + randomUUID(), []];
  const challenge = createHash('sha256').update(code_verifier).digest('base64url');
  const proof = { code_challenge: challenge, code_challenge_method: 'S256', ...(nonce && { nonce }) };
  const query = { client_id, response_type: 'code', scope: 'openid', redirect_uri: APP, login_hint: user, ...proof };
  let url = new URL(`${issuer}/auth?${new URLSearchParams(query)}`);
  while (url.origin === issuer) {
    const { headers } = await fetch(url, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
    cookies.push(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
    url = new URL(headers.get('location') ?? APP, issuer);
  }
  const code = url.searchParams.get('code');
  const body = new URLSearchParams({ grant_type: 'authorization_code', code, code_verifier, redirect_uri: APP });
  const headers = { authorization: `Basic ${btoa(`${client_id}:${encodeURIComponent(SECRET)}`)}` };
  const { id_token } = await (await fetch(`${issuer}/token`, { method: 'POST', headers, body })).json();
  return { id_token };
}

/** A token that the provider would never give. A claim of `null` is left out. */
async function forge({ claims, signer = 'provider' }) {
  const usual = { iss: issuer, sub: 'forged', aud: 'ios', exp: Math.floor(Date.now() / 1000) + 600 };
  const payload = Object.fromEntries(Object.entries({ ...usual, ...claims }).filter(([, value]) => value !== null));
  const sign = (alg, secret) => new SignJWT(payload).setProtectedHeader({ alg, kid }).sign(secret);
  const signers = {
    provider: () => sign('RS256', key),
    stranger: () => sign('RS256', newKey()),
    modulus: () => sign('HS256', Buffer.from(key.export({ format: 'jwk' }).n, 'base64url')),
    nobody: () => new UnsecuredJWT(payload).encode(),
  };
  return { id_token: await signers[signer]() };
}

await serve({
  prepare(origin) {
    issuer = origin;
    rotate();
  },
  controls: { rotate, forge, 'sign-in': signIn },
  handle(request, response) {
    if (request.url === '/jwks') say({ fetched: 'keys' });
    return (request.url.startsWith('/interaction/') ? interact : provider.callback())(request, response);
  },
});
