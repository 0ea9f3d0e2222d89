// Keeps current what has no stream of its own.

/**
 * Runs a task at intervals while the tab is shown, and at once when it is shown again. Two runs never overlap.
 * @param {() => Promise<unknown>} task
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export function poll(task, everyMs, signal) {
  signal.throwIfAborted();
  let isRunning = false;
  const run = async () => {
    if (document.hidden || isRunning) return;
    isRunning = true;
    try {
      await task();
    } finally {
      isRunning = false;
    }
  };
  const timer = setInterval(run, everyMs);
  signal.addEventListener('abort', () => clearInterval(timer));
  document.addEventListener('visibilitychange', run, { signal });
}
