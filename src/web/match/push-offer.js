// Asks once whether to push, when that first becomes useful: in a match whose opponent may answer days later.
/** @import {Match} from '../types.js' */
import { other } from '../board/geometry.js';
import { h } from '../core/dom.js';
import { t } from '../core/i18n.js';
import { isLive } from '../core/inbox.js';
import { toast } from '../core/notices.js';
import { mayAskToPush, notePushAnswer, turnPushOn } from '../core/push.js';
import { button, closeDialog, dialog, form, openedDialog } from '../core/widgets.js';
import { registration } from '../core/worker.js';
import { isOver, ownSide } from './words.js';

/**
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export async function offerPush(match, signal) {
  const side = ownSide(match);
  const hasSatDown = side && (match.game || side === match.creator);
  if (!hasSatDown || isOver(match) || isLive(match) || match[other(side)].bot || !mayAskToPush()) return;
  await registration();
  if (signal.aborted || openedDialog()) return;
  const accept = async () => {
    await turnPushOn();
    closeDialog();
    toast(t('push.isOn'));
  };
  notePushAnswer(false);
  dialog(
    t('push.offer'),
    form(t('push.turnOn'), accept, h('p', {}, t('push.offer.help'))),
    button(t('push.notNow'), closeDialog),
  );
}
