// The less common things to do in a match: automation, speed, giving time, resigning and forfeiting.
/** @import {LiveMatch} from './live.js' */
import { h } from '../core/dom.js';
import { span, t } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { button, checkbox, closeDialog, dangerButton, dialog } from '../core/widgets.js';
import { paceSetting } from '../pages/preferences.js';
import { rulesOf } from '../pages/rules.js';
import { isPassAndPlay, levelName } from './words.js';

/** @param {LiveMatch} live */
export function tools(live) {
  const { variant } = live.match;
  return [
    button('?', () => dialog(variantTitle(variant), rulesOf(variant)), {
      'aria-label': t('nav.rules'),
      title: t('nav.rules'),
    }),
    button('⋯', () => openMenu(live), { 'aria-label': t('menu'), title: t('menu') }),
  ];
}

/** @param {LiveMatch} live */
function openMenu(live) {
  const { match } = live;
  const may = (/** @type {string} */ command) => match.status === 'playing' && match.actions.includes(command);
  /** @type {(label: string, command: string, body?: object) => Node} */
  const sender = (label, command, body) =>
    button(label, () => {
      closeDialog();
      return command === 'resign' ? live.play(command, body) : live.send(command, body);
    });
  const automation = (/** @type {'auto_roll' | 'auto_forced'} */ name) =>
    checkbox(t(name), {
      checked: match.you && match[match.you][name],
      onchange: (event) => live.send('automation', { [name]: event.target.checked }),
    });
  const resignations = () =>
    dialog(
      t('resign'),
      h('p', {}, t('resign.help')),
      (live.match.resignation_levels ?? []).map(({ level, points }) =>
        sender(t('resign.level', { level: levelName(match, level), n: points }), 'resign', { level }),
      ),
    );
  const gift = (match.clock?.delay_seconds ?? 0) < 3600 ? 60 : 86400;
  dialog(
    t('menu'),
    paceSetting(),
    may('automation') && [match.dice_source === 'server' && automation('auto_roll'), automation('auto_forced')],
    may('give-time') &&
      !isPassAndPlay(match) &&
      sender(t('giveTime', { time: span(gift) }), 'give-time', { seconds: gift }),
    match.game && h('a', { class: 'button', href: `#/replay/${match.id}` }, t('replay')),
    may('resign') && button(t('resign'), resignations),
    may('cancel') && sender(t('abandon'), 'cancel'),
    may('forfeit') && dangerButton(t('forfeit'), t('forfeit.warning'), () => live.send('forfeit')),
    h('p', { class: 'muted keys' }, t('keys')),
  );
}
