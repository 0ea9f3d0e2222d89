// What the replay and the analysis share in stepping through a match.

/**
 * @param {(way: number) => unknown} step Given 1 for the right arrow, and -1 for the left.
 * @param {AbortSignal} signal
 */
export function onArrowKeys(step, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const { key, altKey, metaKey, target } = event;
    const way = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const taken = altKey || metaKey || (target instanceof Element && target.closest('input[type=range], dialog'));
    if (!way || taken) return;
    event.preventDefault();
    step(way);
  };
  addEventListener('keydown', listener, { signal });
}

/**
 * Marks one line of a list as the present one, and brings it to the list's middle.
 * @param {HTMLElement} list
 * @param {number} index With -1, no line is marked.
 */
export function markLine(list, index) {
  const line = list.children[index];
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  if (!(line instanceof HTMLElement)) return;
  line.setAttribute('aria-current', 'step');
  // A list has no height until it is on the page.
  requestAnimationFrame(() => (list.scrollTop = line.offsetTop - list.clientHeight / 2));
}
