// How long things take to move, by the player's preference.
import { sleep } from '../core/dom.js';
import { saved } from '../core/storage.js';

/** @type {Record<string, number>} */
export const PACES = { calm: 1.6, normal: 1, quick: 0.5, instant: 0 };

const factor = () => (document.hidden ? 0 : (PACES[saved.pace ?? 'normal'] ?? 1));

/**
 * Time for the player to take something in. It is kept even where motion is unwanted.
 * @param {number} ms
 */
export async function pause(ms) {
  if (factor()) await sleep(ms * factor());
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} ms
 */
export function animate(element, frames, ms) {
  if (!factor() || !element.isConnected || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  element.animate(frames, { duration: ms * factor(), easing: 'cubic-bezier(0.3, 0, 0.2, 1)' });
}
