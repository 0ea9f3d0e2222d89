// The page's side of the service worker. Browsers have one only over HTTPS and on localhost.

const SCRIPT = '/service-worker.js';

/** @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;
let hasNewerVersion = false;

/** Whether a reload would bring a newer board. */
export const isOutdated = () => hasNewerVersion;

/** It never settles if the worker cannot start. */
export const registration = () => workers?.ready ?? new Promise(() => {});

/** @param {{token: string, offers: string[]}} departure */
export const tellOfDeparture = (departure) => workers?.controller?.postMessage(departure);

/** @returns {string} The one address of a script that the Content-Security-Policy lets the page name. */
function scriptAddress() {
  const { trustedTypes } = /** @type {any} */ (window);
  return trustedTypes?.createPolicy('service-worker', { createScriptURL: () => SCRIPT }).createScriptURL('') ?? SCRIPT;
}

/** Without the worker the board only needs its link, so a failure is no news to the player. */
const ignore = () => {};

export function startWorker() {
  if (!workers) return;
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener('controllerchange', () => ([hasNewerVersion, hadWorker] = [hadWorker, true]));
  workers.addEventListener('message', ({ data }) => (location.hash = data.open));
  workers.register(scriptAddress()).catch(ignore);
  // An installed app is brought back far more often than it is started.
  document.addEventListener('visibilitychange', async () => {
    if (!document.hidden) (await registration()).update().catch(ignore);
  });
}
