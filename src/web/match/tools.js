// The small buttons beside a live match's title.
/** @import {LiveMatch} from './live.js' */
import { h, svg } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { variantTitle } from '../core/variants.js';
import { button, dialog } from '../core/widgets.js';
import { rulesOf } from '../pages/rules.js';
import { correspondent, openChat } from './chat.js';
import { openMenu } from './menu.js';
import { shortcut } from './shortcuts.js';

const BUBBLE = 'M5 3h14a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3h-8l-5 4v-4H5a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z';

/** @type {(face: Node | string, label: string, action: () => unknown, more?: object) => HTMLButtonElement} */
const tool = (face, label, action, more) => button(face, action, { 'aria-label': label, title: label, ...more });

/** @param {LiveMatch} live */
export function tools(live) {
  const { variant } = live.match;
  return [
    correspondent(live.match) && messagesTool(live),
    tool('?', t('nav.rules'), () => dialog(variantTitle(variant), rulesOf(variant))),
    tool('⋯', t('menu'), () => openMenu(live), shortcut('M')),
  ];
}

/** @param {LiveMatch} live */
function messagesTool(live) {
  const { unread_messages: unread } = live.match;
  const icon = svg('svg', { class: 'icon', viewBox: '0 0 24 24' }, svg('path', { d: BUBBLE }));
  const element = tool(icon, unread ? t('messages.unread', { n: unread }) : t('messages'), () => openChat(live));
  if (unread) element.append(h('span', { class: 'badge' }, unread));
  return element;
}
