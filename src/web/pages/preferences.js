// Settings that belong to this browser, and the language.
import { PACES } from '../board/motion.js';
import { send } from '../core/api.js';
import { LANGUAGES, language, t, word } from '../core/i18n.js';
import { reopenPage } from '../core/navigation.js';
import { me } from '../core/session.js';
import { save, saved } from '../core/storage.js';
import { checkbox, segments } from '../core/widgets.js';

/**
 * @param {'pace' | 'theme'} name
 * @param {string[]} values
 * @param {string} usual
 */
function setting(name, values, usual) {
  const keep = (/** @type {string} */ value) => {
    save({ [name]: value });
    document.documentElement.dataset.theme = saved.theme ?? 'auto';
  };
  return segments(
    t(name),
    name,
    values.map((value) => [value, word(name, value)]),
    saved[name] ?? usual,
    keep,
  );
}

export const paceSetting = () => setting('pace', Object.keys(PACES), 'normal');

export const themeSetting = () => setting('theme', ['auto', 'light', 'dark'], 'auto');

export const tapGuardSetting = () =>
  checkbox(t('tapGuard'), {
    checked: saved.tapGuard ?? true,
    onchange: ({ target }) => save({ tapGuard: target.checked }),
  });

/** @param {string} code Letters and pushes follow it too. */
export function switchLanguage(code) {
  save({ language: code });
  // The board changes its language with or without a link, and for a suspended player too.
  if (me()) send('PATCH', '/me', { body: { language: code } }).catch(() => {});
  reopenPage();
}

export const languageSetting = () =>
  segments(t('language'), 'language', Object.entries(LANGUAGES), language(), switchLanguage);
