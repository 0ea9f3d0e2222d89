// Settings that belong to this browser.
import { PACES } from '../board/motion.js';
import { t, word } from '../core/i18n.js';
import { save, saved } from '../core/storage.js';
import { checkbox, segments } from '../core/widgets.js';

/**
 * @param {'pace' | 'theme'} name
 * @param {string[]} values
 * @param {string} usual
 */
function setting(name, values, usual) {
  const element = segments(
    t(name),
    name,
    values.map((value) => [value, word(name, value)]),
    saved[name] ?? usual,
  );
  element.addEventListener('change', ({ target }) => {
    save({ [name]: /** @type {HTMLInputElement} */ (target).value });
    document.documentElement.dataset.theme = saved.theme ?? 'auto';
  });
  return element;
}

export const paceSetting = () => setting('pace', Object.keys(PACES), 'normal');

export const themeSetting = () => setting('theme', ['auto', 'light', 'dark'], 'auto');

export const tapGuardSetting = () =>
  checkbox(t('tapGuard'), {
    checked: saved.tapGuard ?? true,
    onchange: ({ target }) => save({ tapGuard: target.checked }),
  });
