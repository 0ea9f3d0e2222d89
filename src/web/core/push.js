// Pushes to this browser.
/** @import {Api, List} from '../types.js' */
import { Problem, get, post, send } from './api.js';
import { language } from './i18n.js';
import { me } from './session.js';
import { save, saved } from './storage.js';
import { registration } from './worker.js';

/** The player's own, once they have been asked. A browser may be shared. */
const answer = () => saved.push?.[me()?.id ?? ''];

/** @param {boolean} isWanted */
export const notePushAnswer = (isWanted) => save({ push: { ...saved.push, [me()?.id ?? '']: isWanted } });

/** On an iPhone, only a board that is on the Home Screen can. */
export const canPush = () => isSecureContext && 'PushManager' in window && 'Notification' in window;

export const isPushOn = () => canPush() && Boolean(answer()) && Notification.permission === 'granted';

export const mayAskToPush = () => canPush() && answer() === undefined && Notification.permission !== 'denied';

async function registerDevice() {
  /** @type {[ServiceWorkerRegistration, Api['ServerInfo']]} */
  const [{ pushManager }, server] = await Promise.all([registration(), get('/server')]);
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: server.web_push_key })
    .catch(() => Promise.reject(new Problem({ code: 'unavailable' }, '/me/devices')));
  const { endpoint, keys } = subscription.toJSON();
  await post('/me/devices', { kind: 'web_push', endpoint, p256dh: keys?.p256dh, auth: keys?.auth });
}

/** Browsers ask for permission only in answer to a press. */
export async function turnPushOn() {
  if ((await Notification.requestPermission()) !== 'granted') throw new Problem({ code: 'forbidden' }, '/me/devices');
  await registerDevice();
  notePushAnswer(true);
  await send('PATCH', '/me', { body: { language: language() } });
}

export async function turnPushOff() {
  /** @type {List<Api['Device']>} */
  const { items } = await get('/me/devices');
  const own = items.filter(({ token_id }) => token_id === saved.session?.token_id);
  await Promise.all(own.map(({ id }) => send('DELETE', `/me/devices/${id}`)));
  notePushAnswer(false);
  await (await (await registration()).pushManager.getSubscription())?.unsubscribe();
}

/** A browser may change its subscription, and a device goes with the token that registered it. */
export function renewPush() {
  // The player did not ask for this, and it is done again at each start.
  if (isPushOn()) registerDevice().catch(() => {});
}

/** @param {string} id Of a match or a tournament that is now on the screen. */
export async function clearNotice(id) {
  if (!isPushOn()) return;
  const notices = await (await registration()).getNotifications({ tag: id.replaceAll('-', '') });
  for (const notice of notices) notice.close();
}
